"""Ties each figure to the fact whose words stand beside it. An event's dates are left to dating.py."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from grammar.amounts import Amount
from grammar.translation import _
from grammar.values import Quantity, Unreadable, Value
from guide.language.figures import NEEDED, ONLY_A_PART, root, suits, value_of
from guide.language.passage import Figure, Passage, Statement
from guide.language.reading import Stated
from knowledge.lexicon import SAYS, STATED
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
    facts, known = vocabulary().facts, earlier_facts or {}
    said = {name: passage.statements(name) for name in wanted if not facts[name].options}
    aside = {(root(facts[name]), position) for name in said for position in passage.set_aside(name)}
    claims = [
        claim
        for claim in _claims(passage, said, known)
        if (root(facts[claim.fact]), claim.position) not in aside
        and claim.fact not in (*stated.facts, *stated.doubts)
    ]
    _share_out(passage, claims, stated)
    for name, statements in said.items():
        # "All of it disturbed" gives one fact the value of another.
        for other in (one.value for one in statements if one.value in facts and name not in stated.doubts):
            if value := stated.facts.get(other) or known.get(other):
                stated.facts.setdefault(name, value)


def proposals(passage: Passage, standards: Sequence[str] = ()) -> dict[str, Value]:
    """The figures of a person's own design, by the name of the value that each is to be held against.

    A figure that names no value goes to the first of its kind among the `standards` just given.
    """
    if not passage.marked("proposing", *["same_case"] * bool(standards)):
        return {}
    values = vocabulary().values
    owners = {
        at: name
        for name in passage.names("proposed")
        for one in passage.matches("proposed", name)
        for at in one.at
    }
    found: dict[str, Value] = {}
    for at, figure in passage.figures.items():
        if isinstance(figure, Amount) and not figure.fault and passage.denier((at,)) is None:
            alike = (name for name in standards if values[name].kind == figure.kind and values[name].stricter)
            name = owners.get(at) or (next(alike, None) if len(passage.figures) == 1 else None)
            if name and (kind := values[name].kind) not in ("word", "date"):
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
        rivals = [one for one in claims if one.fact == name and _is_a_rival(passage, one, claim, owners)]
        if not isinstance(passage.figures[claim.position], Amount):
            if rivals:
                stated.doubt(name, _("That has more than one date. I need just one."))
        elif claim.position not in totals and _is_a_part(passage, claim, owners, rivals):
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
    return (listed and _is_loose(passage, other.position, claim.fact, {})) or other.weakness == claim.weakness


def _is_a_part(passage: Passage, claim: _Claim, owners: Mapping[int, _Claim], rivals: list[_Claim]) -> bool:
    """Whether the figure is multiplied, or is added to one that no other fact accounts for."""
    sums = [one.at for one in passage.matches("marker", "summed") if claim.position in one.at]
    unowned = any(_is_loose(passage, at, claim.fact, owners) for words in sums for at in words)
    return bool(rivals) or unowned or claim.position in passage.covered("partial")


def _is_loose(passage: Passage, position: int, name: str, owners: Mapping[int, _Claim]) -> bool:
    """Whether it is a figure that no other fact has words for, wanted here or not."""
    others = (one for one in passage.found if one.meaning.kind == "fact" and one.meaning.name != name)
    spoken_for = any(position in at and len(at) > 1 and cue.rank >= SAYS for cue, at in others)
    return position in passage.figures and position not in owners and not spoken_for


def _claims(
    passage: Passage,
    said: dict[str, list[Statement]],
    known: Mapping[str, Value],
) -> Iterator[_Claim]:
    """A figure with no word to say what it measures can only correct the latest answer of its kind."""
    earlier = [vocabulary().facts[name] for name in reversed([*known]) if name in said]
    latest = {
        position: name
        for position, figure in passage.figures.items()
        if (name := next((fact.name for fact in earlier if _could_replace(fact, figure)), None))
    }
    for order, (name, statements) in enumerate(said.items()):
        fact = vocabulary().facts[name]
        for value, rank, at in statements:
            if value == STATED and (len(at) > 1 or at[0] not in latest):
                for position in passage.figures.keys() & at:
                    if suits(fact, passage.figures[position]):
                        yield _Claim(-rank, at[-1] - at[0] + 1 - len(at), order, position, name)
    # "1.2 million is the whole job, the pond is 96,000" quotes the old figure in order to replace it.
    quoted = {at for at, name in latest.items() if _is_the_same(passage.figures[at], known[name])}
    if passage.marked("same_case") or quoted or (latest and not passage.unexplained(set(latest))):
        fresh = (at for at in latest if at not in quoted and passage.denier((at,)) is None)
        yield from (_Claim(0, 0, 0, at, latest[at]) for at in fresh)


def _is_the_same(figure: Figure, value: Value) -> bool:
    return isinstance(figure, Amount) and isinstance(value, Quantity) and figure.size == value.amount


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
