"""The facts that a message states, each amount and date tied to the words beside it."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from grammar.amounts import Amount
from grammar.values import Unreadable, Value
from guide.language.figures import NEEDED, ONLY_A_PART, is_constant, root, suits, traits, value_of
from guide.language.mixtures import mixture
from guide.language.replies import read_reply
from guide.language.sentence import Figure, Sentence, Statement, strongest
from knowledge.lexicon import DOUBT, STATED
from knowledge.vocabulary import Fact, vocabulary


class Stated(NamedTuple):
    facts: dict[str, Value]
    doubts: dict[str, str]


class _Claim(NamedTuple):
    """A fact's claim on a figure. The least is the best: the highest rank, then the nearest words."""

    weakness: int
    distance: int
    order: int
    position: int
    fact: str


def read_stated(
    sentence: Sentence, wanted: Collection[str], today: date, known: Mapping[str, Value], later: bool = False
) -> Stated:
    """What the sentence says of the wanted facts. `known` holds the earlier answers, the latest last."""
    facts = vocabulary().facts
    said = {name: sentence.statements(name) for name in facts if name in wanted}
    stated = Stated({}, {})
    supposing = bool(later and sentence.marked("supposing"))
    for name, statements in said.items():
        constants = [one for one in statements if is_constant(facts[name], one.value)]
        if traits(facts[name]).licenses and not supposing:
            constants = [one for one in constants if one.value != "yes" or sentence.asserts(name, one.at)]
        if constants:
            _settle(facts[name], sentence, constants, today, stated)
    earlier = [facts[name] for name in reversed(list(known)) if name in said]
    context = None if later and not known else {**known, **stated.facts}
    aside = {
        (root(facts[name]), position)
        for name in said
        if _is_in_play(facts[name], context)
        for position in sentence.set_aside(name)
    }
    claims = [
        claim
        for claim in _claims(sentence, said, context, earlier)
        if (root(facts[claim.fact]), claim.position) not in aside
        and claim.fact not in (*stated.facts, *stated.doubts)
    ]
    _share_out(sentence, claims, stated)
    _check_order(stated)
    for name, statements in said.items():
        # "Called it in the same day" gives one fact the value of another.
        other = next((one.value for one in statements if one.value == facts[name].usual in facts), None)
        if other and not facts[name].options and (value := stated.facts.get(other) or known.get(other)):
            stated.facts.setdefault(name, value)
    return stated


def _share_out(sentence: Sentence, claims: list[_Claim], stated: Stated) -> None:
    """Each figure goes to its best claim. A fact that is left with a second figure is in doubt."""
    totals = sentence.covered("total")
    claims = sorted(claims, key=lambda one: (one.weakness, one.position not in totals, one))
    won: dict[str, _Claim] = {}
    owners: dict[int, _Claim] = {}
    for claim in claims:
        if claim.position not in owners and claim.fact not in won:
            won[claim.fact] = owners[claim.position] = claim
    for name, claim in won.items():
        _take(sentence, claim.position, name, stated)
    for name, claim in won.items():
        is_date = vocabulary().facts[name].kind == "date"
        rivals = [one for one in claims if one.fact == name and _is_a_rival(sentence, one, claim, owners)]
        if is_date and rivals:
            # The other date is no surer as the value of a fact that only got it for want of better.
            for doubted in (name, *(owners[one.position].fact for one in rivals if one.position in owners)):
                _doubt(doubted, "That has more than one date. I need just one.", stated)
        elif not is_date and claim.position not in totals and _is_a_part(sentence, claim, owners, rivals):
            _doubt(name, ONLY_A_PART, stated)


def _is_a_rival(sentence: Sentence, other: _Claim, claim: _Claim, owners: Mapping[int, _Claim]) -> bool:
    figure, owner = sentence.figures[other.position], owners.get(other.position)
    if figure == sentence.figures[claim.position] or (owner and owner.weakness <= other.weakness):
        return False
    if other.position in sentence.covered("inexact") or (
        isinstance(figure, Amount) and figure.kind == "number"
    ):
        return False
    # A list of areas names the fact only once: "clearing 0.5 acres in front, 0.7 acres in back".
    listed = isinstance(figure, Amount) and figure.kind == "area" and other.position > claim.position
    return listed or other.weakness == claim.weakness


def _is_a_part(sentence: Sentence, claim: _Claim, owners: Mapping[int, _Claim], rivals: list[_Claim]) -> bool:
    """Whether the figure is multiplied, or is added to one that no other fact accounts for."""
    sums = [one.at for one in sentence.matches("marker", "summed") if claim.position in one.at]
    unowned = any(at in sentence.figures and at not in owners for words in sums for at in words)
    return bool(rivals) or unowned or claim.position in sentence.covered("partial")


def _check_order(stated: Stated) -> None:
    """A notice cannot be dated after it came, so such a date was some other day."""
    days = {name: value.toordinal() for name, value in stated.facts.items() if isinstance(value, date)}
    for name, day in days.items():
        first = vocabulary().facts[name].not_before
        if first and days.get(first, day) > day:
            _doubt(first, "Those two dates seem to be out of order.", stated)


def _doubt(name: str, reason: str, stated: Stated) -> None:
    stated.facts.pop(name, None)
    stated.doubts[name] = reason


def _claims(
    sentence: Sentence,
    said: dict[str, list[Statement]],
    context: Mapping[str, Value] | None,
    earlier: list[Fact],
) -> Iterator[_Claim]:
    """A figure with no word to say what it measures can only correct the latest answer of its kind."""
    latest = {
        position: name
        for position, figure in sentence.figures.items()
        if (name := next((fact.name for fact in earlier if _could_replace(fact, figure)), None))
    }
    for order, (name, statements) in enumerate(said.items()):
        fact = vocabulary().facts[name]
        if not _is_in_play(fact, context):
            continue
        for value, rank, at in statements:
            if value == STATED and (len(at) > 1 or at[0] not in latest):
                for position in sentence.figures.keys() & at:
                    if suits(fact, sentence.figures[position]):
                        yield _Claim(-rank, at[-1] - at[0] + 1 - len(at), order, position, name)
    if sentence.marked("supposing") and sentence.unexplained(sentence.covered("same_case") | set(latest)):
        # "What if they come back on the 20th" supposes an act, and not another date for the event.
        latest = {at: name for at, name in latest.items() if vocabulary().facts[name].kind != "date"}
    if latest and (sentence.marked("same_case") or not sentence.unexplained(set(latest))):
        yield from (
            _Claim(0, 0, 0, at, name) for at, name in latest.items() if sentence.denier((at,)) is None
        )


def _is_in_play(fact: Fact, context: Mapping[str, Value] | None) -> bool:
    """Whether the facts beside it give it a use. With no context, any might."""
    needs = traits(fact).only_with
    return not needs or context is None or any(f"{name}={one}" in needs for name, one in context.items())


def _could_replace(fact: Fact, figure: Figure) -> bool:
    return fact.kind in NEEDED and suits(fact, figure)


def _settle(fact: Fact, sentence: Sentence, statements: list[Statement], today: date, stated: Stated) -> None:
    values = strongest(statements)
    if len(values) > 1 and fact.choices:
        values = [value for value in values if value != DOUBT]
    if DOUBT in values:
        if traits(fact).doubt:
            stated.doubts[fact.name] = traits(fact).doubt
    elif len(values) > 1:
        stated.doubts[fact.name] = f"That could be “{fact.shown(values[0])}” or “{fact.shown(values[1])}”."
    elif mixed := mixture(fact, values[0], sentence, statements):
        stated.doubts[fact.name] = mixed
    else:
        stated.facts[fact.name] = read_reply(fact, values[0], today)


def _take(sentence: Sentence, position: int, name: str, stated: Stated) -> None:
    if position in sentence.covered("inexact"):
        stated.doubts[name] = "That gives a limit or a range, and I need the figure itself."
        return
    try:
        stated.facts[name] = value_of(vocabulary().facts[name], sentence.figures[position])
    except Unreadable as fault:
        stated.doubts[name] = str(fault)
