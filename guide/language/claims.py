"""Ties each amount and date to the fact whose words stand beside it."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from grammar.amounts import Amount
from grammar.translation import _
from grammar.values import Quantity, Unreadable, Value
from guide.language.figures import NEEDED, ONLY_A_PART, root, suits, traits, value_of
from guide.language.passage import Figure, Passage, Statement
from guide.language.reading import Stated
from knowledge.lexicon import STATED
from knowledge.vocabulary import Fact, vocabulary


class _Claim(NamedTuple):
    """A fact's claim on a figure. The least is the best: the highest rank, then the nearest words."""

    weakness: int
    distance: int
    order: int
    position: int
    fact: str


def share_figures(
    passage: Passage, wanted: Collection[str], stated: Stated, earlier_facts: Mapping[str, Value] | None
) -> None:
    """`earlier_facts`, the latest last, make it a later turn, in which a bare figure is a correction."""
    facts, known, later = vocabulary().facts, earlier_facts or {}, earlier_facts is not None
    said = {name: passage.statements(name) for name in wanted if not facts[name].options}
    earlier = [facts[name] for name in reversed(list(known)) if name in said]
    context = None if later and not known else {**known, **stated.facts}
    aside = {
        (root(facts[name]), position)
        for name in said
        if _is_in_play(facts[name], context)
        for position in passage.set_aside(name)
    }
    claims = [
        claim
        for claim in _claims(passage, said, context, earlier)
        if (root(facts[claim.fact]), claim.position) not in aside
        and claim.fact not in (*stated.facts, *stated.doubts)
    ]
    _share_out(passage, claims, stated)
    _check_order(stated)
    for name, statements in said.items():
        # "Called it in the same day" gives one fact the value of another.
        other = next((one.value for one in statements if one.value == facts[name].usual in facts), None)
        if other and not facts[name].options and (value := stated.facts.get(other) or known.get(other)):
            stated.facts.setdefault(name, value)


def proposals(passage: Passage) -> dict[str, Value]:
    """The figures of a person's own design, by the name of the value that each is to be held against."""
    found: dict[str, Value] = {}
    for name in passage.names("proposed") if passage.marked("proposing") else ():
        for position in (at for match in passage.matches("proposed", name) for at in match.at):
            figure, kind = passage.figures.get(position), vocabulary().values[name].kind
            if isinstance(figure, Amount) and not figure.fault and kind not in ("word", "date"):
                found[name] = Quantity(kind, figure.size)
    return found


def _share_out(passage: Passage, claims: list[_Claim], stated: Stated) -> None:
    """Each figure goes to its best claim. A fact that is left with a second figure is in doubt."""
    totals = passage.covered("total")
    claims = sorted(claims, key=lambda one: (one.weakness, one.position not in totals, one))
    won: dict[str, _Claim] = {}
    owners: dict[int, _Claim] = {}
    for claim in claims:
        if claim.position not in owners and claim.fact not in won:
            won[claim.fact] = owners[claim.position] = claim
    for name, claim in won.items():
        _take(passage, claim.position, name, stated)
    for name, claim in won.items():
        is_date = vocabulary().facts[name].kind == "date"
        rivals = [one for one in claims if one.fact == name and _is_a_rival(passage, one, claim, owners)]
        if is_date and rivals:
            days = [passage.figures[one.position] for one in (claim, *rivals)]
            # The other date is no surer as the value of a fact that only got it for want of better.
            for other in (owners[one.position].fact for one in rivals if one.position in owners):
                stated.facts.pop(other, None)
            if (
                all(isinstance(day, date) for day in days)
                and stated.facts.get("event") in vocabulary().facts["event"].adverse
            ):
                stated.facts[name] = min((day for day in days if isinstance(day, date)), key=date.toordinal)
                stated.earliest.add(name)
            else:
                stated.doubt(name, _("That has more than one date. I need just one."))
        elif not is_date and claim.position not in totals and _is_a_part(passage, claim, owners, rivals):
            stated.doubt(name, _(ONLY_A_PART))


def _is_a_rival(passage: Passage, other: _Claim, claim: _Claim, owners: Mapping[int, _Claim]) -> bool:
    figure, owner = passage.figures[other.position], owners.get(other.position)
    if figure == passage.figures[claim.position] or (owner and owner.weakness <= other.weakness):
        return False
    if other.position in passage.covered("inexact") or (
        isinstance(figure, Amount) and figure.kind == "number"
    ):
        return False
    # A list of areas names the fact only once: "clearing 0.5 acres in front, 0.7 acres in back".
    listed = isinstance(figure, Amount) and figure.kind == "area" and other.position > claim.position
    return listed or other.weakness == claim.weakness


def _is_a_part(passage: Passage, claim: _Claim, owners: Mapping[int, _Claim], rivals: list[_Claim]) -> bool:
    """Whether the figure is multiplied, or is added to one that no other fact accounts for."""
    sums = [one.at for one in passage.matches("marker", "summed") if claim.position in one.at]
    unowned = any(at in passage.figures and at not in owners for words in sums for at in words)
    return bool(rivals) or unowned or claim.position in passage.covered("partial")


def _check_order(stated: Stated) -> None:
    """A notice cannot be dated after it came, so such a date was some other day."""
    days = {name: value.toordinal() for name, value in stated.facts.items() if isinstance(value, date)}
    for name, day in days.items():
        first = vocabulary().facts[name].not_before
        if first and days.get(first, day) > day:
            stated.doubt(first, _("Those two dates seem to be out of order."))


def _claims(
    passage: Passage,
    said: dict[str, list[Statement]],
    context: Mapping[str, Value] | None,
    earlier: list[Fact],
) -> Iterator[_Claim]:
    """A figure with no word to say what it measures can only correct the latest answer of its kind."""
    latest = {
        position: name
        for position, figure in passage.figures.items()
        if (name := next((fact.name for fact in earlier if _could_replace(fact, figure)), None))
    }
    for order, (name, statements) in enumerate(said.items()):
        fact = vocabulary().facts[name]
        if not _is_in_play(fact, context):
            continue
        for value, rank, at in statements:
            if value == STATED and (len(at) > 1 or at[0] not in latest):
                for position in passage.figures.keys() & at:
                    if suits(fact, passage.figures[position]):
                        yield _Claim(-rank, at[-1] - at[0] + 1 - len(at), order, position, name)
    if passage.marked("supposing") and passage.unexplained(passage.covered("same_case") | set(latest)):
        # "What if they come back on the 20th" supposes an act, and not another date for the event.
        latest = {at: name for at, name in latest.items() if vocabulary().facts[name].kind != "date"}
    if latest and (passage.marked("same_case") or not passage.unexplained(set(latest))):
        yield from (_Claim(0, 0, 0, at, name) for at, name in latest.items() if passage.denier((at,)) is None)


def _is_in_play(fact: Fact, context: Mapping[str, Value] | None) -> bool:
    """Whether the facts beside it give it a use. With no context, any might."""
    needs = traits(fact).only_with
    return not needs or context is None or any(f"{name}={one}" in needs for name, one in context.items())


def _could_replace(fact: Fact, figure: Figure) -> bool:
    return fact.kind in NEEDED and suits(fact, figure)


def _take(passage: Passage, position: int, name: str, stated: Stated) -> None:
    if position in passage.covered("inexact"):
        stated.doubt(name, _("That gives a limit or a range, and I need the figure itself."))
        return
    try:
        stated.facts[name] = value_of(vocabulary().facts[name], passage.figures[position])
    except Unreadable as fault:
        stated.doubt(name, str(fault))
