"""The facts that a message states, each amount and date tied to the words beside it."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import NamedTuple

from grammar.values import Unreadable, Value
from guide.language.figures import suits, traits, value_of
from guide.language.replies import read_reply
from guide.language.sentence import Sentence, Statement, strongest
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
    sentence: Sentence, wanted: Collection[str], today: date, known: Mapping[str, Value]
) -> Stated:
    stated = Stated({}, {})
    claims: list[_Claim] = []
    alike: dict[str, str] = {}
    for order, (name, fact) in enumerate(vocabulary().facts.items()):
        if name not in wanted:
            continue
        statements = sentence.statements(name)
        alike.update(
            (name, one.value) for one in statements if one.value in vocabulary().facts and not fact.options
        )
        _settle(
            fact, [one for one in statements if one.value not in (STATED, alike.get(name))], today, stated
        )
        claims += [
            _Claim(-one.rank, one.at[-1] - one.at[0] + 1 - len(one.at), order, position, name)
            for one in statements
            if one.value == STATED and not (known and _is_bare(one) and _latest(sentence, one.at[0], known))
            for position in one.at
            if position in sentence.figures and suits(fact, sentence.figures[position])
        ]
    used: set[int] = set()
    context = {f"{name}={value}" for name, value in {**known, **stated.facts}.items()}
    for claim in sorted(claims):
        needs = traits(vocabulary().facts[claim.fact]).only_with
        if needs and context.isdisjoint(needs):
            continue
        if claim.position not in used and claim.fact not in (*stated.facts, *stated.doubts):
            used.add(claim.position)
            _take(sentence, claim.position, claim.fact, stated)
    for name, other in alike.items():
        if value := stated.facts.get(other) or known.get(other):
            stated.facts.setdefault(name, value)
    _correct(sentence, used, {name: value for name, value in known.items() if name in wanted}, stated)
    return stated


def _is_bare(statement: Statement) -> bool:
    """Whether it is a figure alone, with no word to say what it measures."""
    return len(statement.at) == 1


def _settle(fact: Fact, statements: list[Statement], today: date, stated: Stated) -> None:
    values = strongest(statements)
    if len(values) > 1 and fact.choices:
        values = [value for value in values if value != DOUBT]
    if DOUBT in values:
        if traits(fact).doubt:
            stated.doubts[fact.name] = traits(fact).doubt
    elif len(values) > 1:
        stated.doubts[fact.name] = f"That could be “{fact.shown(values[0])}” or “{fact.shown(values[1])}”."
    elif values:
        stated.facts[fact.name] = read_reply(fact, values[0], today)


def _take(sentence: Sentence, position: int, name: str, stated: Stated) -> None:
    if position in sentence.covered("inexact"):
        stated.doubts[name] = "That gives a limit or a range, and I need the figure itself."
        return
    try:
        stated.facts[name] = value_of(vocabulary().facts[name], sentence.figures[position])
    except Unreadable as fault:
        stated.doubts[name] = str(fault)


def _latest(sentence: Sentence, position: int, known: Mapping[str, Value]) -> str | None:
    """The fact given last that the figure could be a new value for."""
    facts, figure = vocabulary().facts, sentence.figures[position]
    bare_number = sentence.words[position].text == "#number"
    for name in reversed(list(known)):
        fact = facts.get(name)
        if fact and suits(fact, figure) and not fact.options and fact.kind != "text":
            if not bare_number or (fact.kind in ("count", "money") and sentence.marked("same_case")):
                return name
    return None


def _correct(sentence: Sentence, used: set[int], known: Mapping[str, Value], stated: Stated) -> None:
    """A figure that no words claim corrects an earlier answer: "actually it's 2 acres"."""
    for position in sentence.figures:
        if position not in used and sentence.denier((position,)) is None:
            name = _latest(sentence, position, known)
            if name and name not in (*stated.facts, *stated.doubts):
                _take(sentence, position, name, stated)
