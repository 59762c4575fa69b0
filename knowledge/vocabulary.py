"""The names that every place shares: facts, values, topics and verdicts."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from grammar.cache import cached
from grammar.expressions import Condition
from grammar.rule_language import parse_condition, parse_formula
from grammar.translation import N_, _
from grammar.values import UNKNOWN, Measure, Quantity, Value, spoken, written
from knowledge.files import CODE, DATA, DataError, Record, files_in, home, load

Verdict: TypeAlias = Literal[
    "prohibited",
    "permit_required",
    "unclear",
    "applies",
    "not_covered",
    "allowed",
    "no_permit_required",
    "does_not_apply",
]

STRICTNESS: dict[Verdict, int] = {
    "prohibited": 5,
    "permit_required": 4,
    "unclear": 3,
    "applies": 2,
    "not_covered": 1,
    "allowed": 0,
    "no_permit_required": 0,
    "does_not_apply": 0,
}


class Fact(Record):
    """Something that the guide may ask."""

    name: str = ""
    kind: Literal["choice", "yes_no", "date", "text"] | Measure
    label: str
    question: str
    why: str
    asked_as: dict[str, str] = {}
    """Other wordings of the question, by topic or by the choice made for the topic's subject."""
    example: str = ""
    noun: str = ""
    """How a sentence names any but a yes/no fact: "the ground disturbed"."""
    clause: str = "it is {}"
    """How a sentence states a choice."""
    yes: str = ""
    no: str = ""
    choices: dict[str, str] = {}
    hints: dict[str, str] = {}
    partial: dict[str, tuple[str, ...]] = {}
    """The choices that only narrow it down, each with the choices that it leaves open."""
    narrowed_by: dict[str, str] = {}
    """By a yes/no fact, the partial choice that a yes makes of this one while it is not known."""
    later: tuple[str, ...] = ()
    """The choices added since the first release, for which an older place has no rule."""
    implied_by: str | None = None
    """A condition on other facts that makes it yes, unless it is stated."""
    adverse: tuple[str, ...] = ()
    """The choices that are acts of the office against someone. Each starts a clock, and can be contested."""
    usual: str | None = None
    """A value, or the name of another fact whose value this one usually shares."""
    usually: str = ""
    """How a sentence states the usual value, where the general wording would read badly."""
    usual_outranks: tuple[str, ...] = ()
    """The choices that a reader takes for milder, on hearing "allowed, even if" of the usual one."""
    least: int = 0
    at_most: str | None = None
    """The name of a fact that this one cannot exceed."""
    not_before: str | None = None
    belongs_to: tuple[str, ...] = ()
    """The facts (or `place`) that it is said of. It is forgotten when the talk turns to another."""

    @property
    def options(self) -> dict[str, str]:
        """The choices by name, with their labels; empty for an amount, a date or a text."""
        return {"yes": N_("yes"), "no": N_("no")} if self.kind == "yes_no" else self.choices

    def shown(self, value: Value) -> str:
        """A value as it stands beside the fact's label."""
        if isinstance(value, str):
            if value == UNKNOWN:
                return _("not known")
            return _(self.options[value]) if value in self.options else value
        return spoken(value)

    def stated(self, value: Value) -> str:
        """A value as a clause: "the chlorine is gone"."""
        if value == UNKNOWN:
            return _("“{label}” is not known").format(label=_(self.label))
        if value in ("yes", "no") and self.kind == "yes_no":
            return _(self.yes if value == "yes" else self.no)
        if self.usually and written(value) == self.usual:
            return _(self.usually)
        shown = self.shown(value)
        if self.choices:
            return _(self.clause).format(shown)
        return _("{thing} is {amount}").format(thing=_(self.noun), amount=shown)


class ValueKind(Record):
    """A named value that an answer may give."""

    kind: Literal["word", "date"] | Measure
    label: str
    unit: str = ""
    """What a count counts."""
    words: dict[str, str] = {}
    """A word's choices with their labels, the laxest first."""
    stricter: Literal["higher", "lower"] | None = None
    """Which of two that both bind stands. For a date, lower is earlier."""
    duty: Literal["yours", "office", "none"] = "yours"
    """Who must act by a date."""
    met_by: str | None = None
    """The fact that says when that was done."""
    if_short: str = ""
    """What to say of a proposed {figure} that does not reach it, where "fails" would be wrong."""


class Topic(Record):
    title: str
    group: str
    subject: str | None = None
    """What the question is about. It is asked wherever the rules tell its choices apart."""
    facts: tuple[str, ...] = ()
    """In the order of asking."""
    headlines: dict[Verdict, str] = {}
    safe_course: str
    answered_from: Literal["rules", "definitions"] = "rules"
    measured: bool = False
    """What applies comes with a figure, and the strictest figure leads where it depends."""
    shows_fees: bool = False


class Term(Record):
    """A word's everyday meaning, which is no place's legal definition."""

    also: tuple[str, ...] = ()
    means: str


class _File(Record):
    fact: dict[str, Fact] = {}
    value: dict[str, ValueKind] = {}
    topic: dict[str, Topic] = {}
    groups: dict[str, str] = {}
    term: dict[str, Term] = {}


class _AddedFile(_File):
    """facts/*.toml in the user's folder."""

    format: Literal[1]
    choice: dict[str, dict[str, str]] = {}
    """Further choices for a fact, with their labels."""


class Vocabulary(NamedTuple):
    facts: dict[str, Fact]
    values: dict[str, ValueKind]
    topics: dict[str, Topic]
    groups: dict[str, str]
    glossary: dict[str, Term]
    usual: dict[str, Value]
    """Each usual value that is a constant."""
    follows: dict[str, str]
    """Each fact whose usual value is another fact's."""
    added_choices: dict[str, list[str]]
    """By fact, the choices that the user's folder adds."""
    added_topics: list[str]
    set_aside: list[str]
    """Why each of the user's files that cannot be used was left out."""
    implied: dict[str, Condition]


SOURCES = (*CODE, DATA / "facts")


def vocabulary_sources() -> list[Path]:
    """What to watch, for anything that is cached and rests on the vocabulary."""
    return [*SOURCES, home() / "facts"]


@cache
def vocabulary() -> Vocabulary:
    return cached("vocabulary", vocabulary_sources(), _read)


def _read() -> Vocabulary:
    words = Vocabulary({}, {}, {}, {}, {}, {}, {}, {}, [], [], {})
    for path in [DATA / "topics.toml", *sorted((DATA / "facts").glob("*.toml"))]:
        _take(words, load(_File, path))
    words.implied.update({n: parse_condition(f.implied_by) for n, f in words.facts.items() if f.implied_by})
    for path in files_in(home(), "facts/*.toml"):
        try:
            _take_added(words, path)
        except DataError as error:  # A slip there must not cost every answer.
            words.set_aside.append(str(error))
    for name, fact in words.facts.items():
        if fact.usual in words.facts and not fact.options:
            words.follows[name] = fact.usual
        elif fact.usual:
            amount = None if fact.options else parse_formula(fact.usual)
            words.usual[name] = amount if isinstance(amount, Quantity) else fact.usual
    return words


def _take(words: Vocabulary, file: _File) -> None:
    words.facts.update({name: fact.model_copy(update={"name": name}) for name, fact in file.fact.items()})
    words.values.update(file.value)
    words.topics.update(file.topic)
    words.groups.update(file.groups)
    words.glossary.update(file.term)


def _take_added(words: Vocabulary, path: Path) -> None:
    file = load(_AddedFile, path)
    if fault := next(_faults(file, words), None):
        raise DataError(f"{path}: {fault}")
    _take(words, file)
    words.added_topics.extend(file.topic)
    for name, choices in file.choice.items():
        fact = words.facts[name]
        words.facts[name] = fact.model_copy(update={"choices": fact.choices | choices})
        words.added_choices.setdefault(name, []).extend(choices)


def _faults(file: _AddedFile, words: Vocabulary) -> Iterator[str]:
    """A user's file may add names, and may change none."""
    facts = words.facts | file.fact
    for added, known in (
        ([*file.fact, *file.value], [*words.facts, *words.values]),
        (list(file.topic), list(words.topics)),
        *(
            (list(choices), list(facts[name].choices))
            for name, choices in file.choice.items()
            if name in facts
        ),
    ):
        yield from (f"{name!r} is taken" for name in added if name in known)
        yield from (
            f"{name!r} must be small letters, digits and underscores"
            for name in added
            if not re.fullmatch("[a-z][a-z0-9_]*", name)
        )
    for name in file.choice:
        if name not in facts or not facts[name].choices:
            yield f"choice: {name!r} is not a fact with choices"
    for name, fact in file.fact.items():
        if (fact.kind == "choice") != bool(fact.choices):
            yield f"fact {name}: `choices` go with the kind choice, and only with it"
        if not (fact.yes and fact.no if fact.kind == "yes_no" else fact.noun):
            yield f"fact {name}: a yes_no fact needs `yes` and `no`, and any other needs `noun`"
        if fact.usual and not _can_be_usual(fact, facts):
            yield f"fact {name}: {fact.usual!r} cannot be its usual value"
        bounds = filter(None, (fact.at_most, fact.not_before))
        yield from (
            f"fact {name}: {one!r} is not an earlier fact" for one in bounds if one not in words.facts
        )
    for name, topic in file.topic.items():
        if topic.group not in words.groups | file.groups:
            yield f"topic {name}: the group must be one of {', '.join(words.groups)}"
        asked = filter(None, (topic.subject, *topic.facts))
        yield from (f"topic {name}: {one!r} is not a fact" for one in asked if one not in facts)


def _can_be_usual(fact: Fact, facts: dict[str, Fact]) -> bool:
    if fact.options or fact.usual in facts:
        return fact.usual in (fact.options or facts)
    try:
        amount = parse_formula(fact.usual or "")
    except ValueError:
        return False
    return isinstance(amount, Quantity) and amount.kind == fact.kind


@cache
def ceilings(fact: str) -> tuple[str, ...]:
    """Every fact that this one cannot exceed, directly or through another."""
    above = vocabulary().facts[fact].at_most
    return (above, *ceilings(above)) if above else ()


@cache
def floors(fact: str) -> tuple[str, ...]:
    return tuple(name for name in vocabulary().facts if fact in ceilings(name))
