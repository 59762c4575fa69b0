"""A verdict with the formulas of its values, and when one is stricter than another."""

from collections.abc import Iterable
from datetime import date, datetime, time
from typing import Any, NamedTuple

from grammar.expressions import Formula, names_in
from grammar.values import Quantity, Value
from knowledge.vocabulary import STRICTNESS, Verdict, vocabulary


class Outcome(NamedTuple):
    verdict: Verdict | None
    """None where no rule decides."""
    values: frozenset[tuple[str, Formula]]

    @property
    def inputs(self) -> frozenset[str]:
        return frozenset(name for _, formula in self.values for name in names_in(formula))

    def formulas(self, name: str) -> frozenset[Formula]:
        return frozenset(formula for value, formula in self.values if value == name)


def strictness(verdict: Verdict | None) -> int:
    return STRICTNESS[verdict or "not_covered"]


def rank(name: str, value: Value) -> Any:
    """Orders one name's values from low to high."""
    if isinstance(value, str):
        return list(vocabulary().values[name].words).index(value)
    if isinstance(value, date):
        return value if isinstance(value, datetime) else datetime.combine(value, time.max)
    return value.amount


def strictest(name: str, values: Iterable[Value]) -> Value:
    pick = min if vocabulary().values[name].stricter == "lower" else max
    return pick(values, key=lambda value: rank(name, value))


def merged(values: frozenset[tuple[str, Formula]]) -> frozenset[tuple[str, Formula]]:
    """Of the constants given for one name, only the strictest is kept."""
    constants: dict[str, list[Value]] = {}
    for name, formula in values:
        if isinstance(formula, Quantity | str) and vocabulary().values[name].stricter:
            constants.setdefault(name, []).append(formula)
    return values - {
        (name, one) for name, given in constants.items() for one in given if one != strictest(name, given)
    }


def may_be_stricter(other: Outcome, outcome: Outcome) -> bool:
    """False only where `other` surely asks no more of the person than `outcome` does."""
    if strictness(other.verdict) != strictness(outcome.verdict):
        return strictness(other.verdict) > strictness(outcome.verdict)
    return not all(_no_stricter(name, formula, outcome) for name, formula in other.values - outcome.values)


def _no_stricter(name: str, formula: Formula, outcome: Outcome) -> bool:
    if not isinstance(formula, Quantity | str) or not vocabulary().values[name].stricter:
        return False
    constants = (one for one in outcome.formulas(name) if isinstance(one, Quantity | str))
    return any(strictest(name, [one, formula]) == one for one in constants)
