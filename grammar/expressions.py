"""What a rule's conditions and formulas are, once parsed."""

import operator
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from grammar.values import UNKNOWN, Quantity, Value

_COMPARE = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


@dataclass(frozen=True)
class OneOf:
    fact: str
    choices: frozenset[str]

    def passes(self, value: Value) -> bool:
        return value in self.choices


@dataclass(frozen=True)
class Comparison:
    fact: str
    sign: str
    threshold: Quantity

    def passes(self, value: Value) -> bool:
        return isinstance(value, Quantity) and bool(_COMPARE[self.sign](value.amount, self.threshold.amount))


@dataclass(frozen=True)
class Logic:
    """`all` or `any` of its parts, or `not` its one part. `all` of nothing always holds."""

    connective: Literal["all", "any", "not"]
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class Call:
    """A function or an arithmetic sign, applied to its arguments."""

    function: str
    arguments: tuple["Formula", ...]


@dataclass(frozen=True)
class Offset:
    """A period after a date, or before it where `count` is negative."""

    count: int
    unit: Literal["day", "business day", "hour"]
    start: "Formula"


@dataclass(frozen=True)
class Name:
    """A fact, or another of the answer's values."""

    name: str


Test: TypeAlias = OneOf | Comparison
Condition: TypeAlias = Test | Logic
Formula: TypeAlias = Quantity | str | Name | Call | Offset

ALWAYS = Logic("all", ())


def tests_in(condition: Condition) -> Iterator[Test]:
    if isinstance(condition, Logic):
        for part in condition.parts:
            yield from tests_in(part)
    else:
        yield condition


def parts_of(formula: Formula) -> Iterator[Formula]:
    """The formula itself, and everything inside it."""
    yield formula
    if isinstance(formula, Offset):
        yield from parts_of(formula.start)
    elif isinstance(formula, Call):
        for argument in formula.arguments:
            yield from parts_of(argument)


def names_in(formula: Formula) -> frozenset[str]:
    return frozenset(part.name for part in parts_of(formula) if isinstance(part, Name))


def truth(condition: Condition, facts: Mapping[str, Value]) -> bool | None:
    """True, false, or None where a fact that is not known could turn it either way."""
    if not isinstance(condition, Logic):
        value = facts.get(condition.fact, UNKNOWN)
        return None if value == UNKNOWN else condition.passes(value)
    truths = [truth(part, facts) for part in condition.parts]
    if condition.connective == "not":
        return None if truths[0] is None else not truths[0]
    settling = condition.connective == "any"
    if settling in truths:
        return settling
    return None if None in truths else not settling
