"""A case: all that an answer is computed from."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import NamedTuple

from grammar.values import UNKNOWN, Quantity, Value, spoken
from guide.rules.formulas import day_part
from knowledge.vocabulary import ceilings, floors, vocabulary


class Case(NamedTuple):
    place: str | None
    topic: str | None
    facts: Mapping[str, Value]
    today: date
    doubted: frozenset[str] = frozenset()
    """Facts that were stated but could not be read. Their usual value is never assumed."""

    @property
    def file_stem(self) -> str:
        return "-".join(filter(None, (self.today.isoformat(), self.place, self.topic))).replace("_", "-")


def contradiction(name: str, value: Value, facts: Mapping[str, Value]) -> tuple[str, str] | None:
    """The fact that this value cannot stand beside, and the reason."""
    if isinstance(value, Quantity):
        pairs = [(name, other) for other in ceilings(name)] + [(other, name) for other in floors(name)]
    elif isinstance(value, date):
        every = vocabulary().facts.values()
        pairs = [(f.not_before, f.name) for f in every if f.not_before and name in (f.name, f.not_before)]
    else:
        return None
    for lesser, greater in pairs:
        other = greater if lesser == name else lesser
        if facts.get(other, UNKNOWN) != UNKNOWN:
            low, high = (value, facts[other]) if lesser == name else (facts[other], value)
            if reason := _out_of_order(lesser, low, greater, high):
                return other, reason[0].upper() + reason[1:]
    return None


def _out_of_order(lesser: str, low: Value, greater: str, high: Value) -> str | None:
    def named(name: str, value: Value) -> str:
        return f"{vocabulary().facts[name].noun} ({spoken(value)})"

    if isinstance(low, Quantity) and isinstance(high, Quantity) and low.amount > high.amount:
        return f"{named(lesser, low)} cannot be more than {named(greater, high)}."
    if isinstance(low, date) and isinstance(high, date):
        timed = isinstance(low, datetime) and isinstance(high, datetime)
        if high < low if timed else day_part(high) < day_part(low):
            return f"{named(greater, high)} cannot come before {named(lesser, low)}."
    return None
