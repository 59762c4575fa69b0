"""The branches of an answer that depends on what is not known, each with its figures."""

from collections.abc import Iterator, Sequence
from datetime import date

from grammar.prose import listed, with_periods
from grammar.translation import _
from grammar.values import spoken
from guide.answers.figures import Figures
from guide.answers.headlines import named, usual_headline
from guide.answers.phrasing import Phrasing
from guide.answers.ranges import Ranges
from guide.models import Branch, FinalVerdict, Finding
from guide.rules.rulings import Ruling, forks
from knowledge.vocabulary import vocabulary

_MOST_REASONS = 3


def branches(phrasing: Phrasing) -> Iterator[Branch]:
    return _forked(phrasing) if phrasing.leaf.ruling.verdict == "depends" else _awaiting_a_fact(phrasing)


def _forked(phrasing: Phrasing) -> Iterator[Branch]:
    book, leaf = phrasing.book, phrasing.leaf
    shared = {rule.id for rule in leaf.ruling.rules}
    for clauses, worlds in forks(book, leaf.worlds):
        ruling = phrasing.ruling(worlds)
        figures = phrasing.figures(ruling.grants)
        own = tuple(rule for rule in ruling.rules if rule.id not in shared)
        reasons: list[Finding] = []
        if 0 < len(own) <= _MOST_REASONS:
            reasons += phrasing.reasons(ruling._replace(rules=own, either_way=False), figures)
        elif ruling.deciding:
            reasons.append(phrasing.law.finding(_("These provisions decide it."), ruling.deciding, "reason"))
        missing = [name for name in leaf.missing if book.matters(name, worlds)]
        when = _("If {clauses}").format(clauses=listed(clauses))
        branch = _branch(phrasing, when, ruling, figures, missing, reasons)
        ranges = Ranges(book, worlds, phrasing.figures).each(figures)
        by_name = {figure.name: figure for figure in (*branch.figures, *ranges)}
        yield branch.model_copy(update={"figures": tuple(by_name.values())})


def _awaiting_a_fact(phrasing: Phrasing) -> Iterator[Branch]:
    """Only a formula waits for a fact. A date that another date bounds gets a branch for that bound."""
    facts, leaf = vocabulary().facts, phrasing.leaf
    for name in leaf.missing:
        later = (phrasing.case.facts.get(one.name) for one in facts.values() if one.not_before == name)
        bounds = [
            (_("If {thing} is {day}, the earliest it can be"), phrasing.earliest.get(name)),
            (_("If {thing} is {day}, the latest it can be"), next(filter(None, later), None)),
        ]
        for clause, day in bounds:
            if isinstance(day, date):
                when = clause.format(thing=_(facts[name].noun), day=spoken(day))
                figures = phrasing.figures(leaf.ruling.grants, **{name: day})
                missing = [one for one in leaf.missing if one != name]
                yield _branch(phrasing, when, leaf.ruling, figures, missing, ())
    headline = usual_headline(phrasing.book.topic, leaf.ruling.verdict, leaf.ruling.gap)
    yield Branch(
        when=_("Once you know {unknown}").format(unknown=named(leaf.missing)),
        verdict=leaf.ruling.verdict,
        headline=_("{verdict}, and I can work out the figures.").format(verdict=headline),
    )


def _branch(
    phrasing: Phrasing,
    when: str,
    ruling: Ruling,
    figures: Figures,
    missing: Sequence[str],
    reasons: Sequence[Finding],
) -> Branch:
    verdict: FinalVerdict = next(iter(ruling.possible)) if len(ruling.possible) == 1 else "depends"
    return Branch(
        when=when,
        verdict=verdict,
        headline=with_periods(phrasing.headline(ruling, figures, missing)),
        values=figures.values,
        figures=figures.shown,
        findings=(*reasons, *(Finding(text=caution, kind="guide") for caution in figures.cautions())),
    )
