"""The figures that an answer can still come to while a fact is not known, the strictest first."""

from collections.abc import Callable, Iterator

from grammar.prose import listed
from grammar.translation import _
from guide.answers.figures import Figures, figure_text, for_json
from guide.models import Figure
from guide.rules.formulas import Worked
from guide.rules.outcomes import rank
from guide.rules.rulebook import Grant, Rulebook
from guide.rules.space import Worlds
from knowledge.vocabulary import vocabulary


class Ranges:
    """`work` gives the figures of some grants on the case's facts."""

    def __init__(self, book: Rulebook, worlds: Worlds, work: Callable[[tuple[Grant, ...]], Figures]) -> None:
        self._outcomes = book.outcomes_in(worlds)
        self._grants = [grant for grant in book.grants if grant.worlds & worlds]
        self._possible: dict[str, list[Worked]] = {}
        for outcome in self._outcomes:
            own = tuple(grant for grant in self._grants if (grant.name, grant.formula) in outcome.values)
            for name, worked in work(own).worked.items():
                self._possible.setdefault(name, []).append(worked)

    def each(self, sure: Figures) -> Iterator[Figure]:
        """For each value that is not sure, all that it can be."""
        for name in self._possible:
            if name not in sure.worked or sure.worked[name].cap:
                texts = dict.fromkeys(_at_most(name, one) for one in self._strictest_first(name))
                yield self._figure(name, listed(list(texts), "or"), None)

    def strictest(self, sure: Figures) -> Iterator[Figure]:
        """What to go by meanwhile. There is none where a branch could ask for more than any figure shows."""
        if any(
            outcome.verdict in ("prohibited", "unclear", "not_covered", None)
            or (outcome.verdict == "applies" and not outcome.values)
            for outcome in self._outcomes
        ):
            return
        status = _("the strictest case")
        for name in self._possible:
            declared, first = vocabulary().values[name], self._strictest_first(name)[0]
            value = first.cap if first.value is None and declared.stricter == "higher" else first.value
            if (
                name not in sure.values
                and declared.stricter
                and declared.kind != "date"
                and value is not None
            ):
                figure = self._figure(name, figure_text(name, first._replace(value=value)), status)
                yield figure.model_copy(update={"strictest": for_json(value)})

    def _strictest_first(self, name: str) -> list[Worked]:
        """One that cannot be worked out, and has no cap, may be the strictest of all."""
        bounds = [(one, one.cap if one.value is None else one.value) for one in self._possible[name]]
        ranked = [(rank(name, bound), one) for one, bound in bounds if bound is not None]
        ranked.sort(key=lambda pair: pair[0], reverse=vocabulary().values[name].stricter != "lower")
        return [*(one for one, bound in bounds if bound is None), *(one for _rank, one in ranked)]

    def _figure(self, name: str, text: str, status: str | None) -> Figure:
        cites = dict.fromkeys(grant.rule.cite[0] for grant in self._grants if grant.name == name)
        label = _(vocabulary().values[name].label)
        return Figure(name=name, label=label, text=text, status=status, cites=tuple(cites))


def _at_most(name: str, worked: Worked) -> str:
    if worked.value is None and worked.cap is not None:
        return _("up to {amount}").format(amount=figure_text(name, worked._replace(value=worked.cap)))
    return figure_text(name, worked)
