"""A case: all that an answer is computed from."""

from collections.abc import Mapping
from datetime import date, datetime
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from grammar.expressions import truth
from grammar.prose import capitalized
from grammar.translation import _
from grammar.values import UNKNOWN, Quantity, Value, spoken
from guide.models import DangerKind, Role
from guide.rules.cells import quick
from guide.rules.formulas import day_part
from knowledge.vocabulary import ceilings, floors, vocabulary

SHEET = "project"
"""What a menu, an address or a stored file calls the project sheet, where it would name a topic."""


class Case(NamedTuple):
    place: str | None
    topic: str | None
    facts: Mapping[str, Value]
    today: date
    doubted: frozenset[str] = frozenset()
    """Facts that were stated but could not be read. Their usual value is never assumed."""
    proposed: Mapping[str, Value] = MappingProxyType({})
    """The design's own figures, by value name, to be held against the answer's."""
    sheet: bool = False
    """Whether the whole project sheet is wanted. The topic is then the permit, with which the sheet opens."""
    draft: bool = False
    """Whether a new town's unconfirmed proposals may answer."""
    role: Role = "self"
    danger: DangerKind | None = None
    calm: bool = False
    """Whether the story rules an emergency out."""

    def about(self, matter: str | None) -> "Case":
        """The same facts, turned to a topic, to `SHEET`, or to nothing yet."""
        return self._replace(topic="permit" if matter == SHEET else matter, sheet=matter == SHEET)

    def with_implied(self, interview: bool = False) -> "Case":
        """With what follows from the stated facts. An interview asks before it takes a partial answer."""
        words = vocabulary()
        implied = {name: "yes" for name, cause in words.implied.items() if truth(cause, self.facts)}
        narrowed = {
            fact.name: choice
            for fact in words.facts.values()
            for clue, choice in fact.narrowed_by.items()
            if self.facts.get(clue) == "yes"
            and self.facts.get(fact.name, None if interview else UNKNOWN) == UNKNOWN
        }
        return self._replace(facts={**implied, **self.facts, **narrowed})

    @property
    def matter(self) -> str | None:
        """The name that `about` takes back."""
        return SHEET if self.sheet else self.topic

    @property
    def title(self) -> str:
        return matter_title(self.matter) if self.matter else ""

    @property
    def file_stem(self) -> str:
        return "-".join(filter(None, (self.today.isoformat(), self.place, self.matter))).replace("_", "-")


def matters() -> set[str]:
    """All that a case can be about."""
    return {SHEET, *vocabulary().topics}


def matter_title(matter: str) -> str:
    return _("A builder's project sheet") if matter == SHEET else _(vocabulary().topics[matter].title)


def contradiction(name: str, value: Value, facts: Mapping[str, Value]) -> tuple[str, str] | None:
    """The fact that this value cannot stand beside, and the reason."""
    for lesser, greater in _ordered_pairs(name):
        other = greater if lesser == name else lesser
        if other in facts:
            low, high = (value, facts[other]) if lesser == name else (facts[other], value)
            if sentence := _out_of_order(low, high):
                nouns = {one: _(vocabulary().facts[one].noun) for one in (lesser, greater)}
                reason = sentence.format(
                    lesser=f"{nouns[lesser]} ({spoken(low)})", greater=f"{nouns[greater]} ({spoken(high)})"
                )
                return other, capitalized(reason)
    return None


@cache
def _ordered_pairs(name: str) -> list[tuple[str, str]]:
    """This fact with each that bounds it or that it bounds, the lesser or earlier first."""
    every = vocabulary().facts.values()
    dates = [(f.not_before, f.name) for f in every if f.not_before and name in (f.name, f.not_before)]
    return [*((name, other) for other in ceilings(name)), *((other, name) for other in floors(name)), *dates]


def _out_of_order(low: Value, high: Value) -> str | None:
    if isinstance(low, Quantity) and isinstance(high, Quantity) and quick(low.amount) > quick(high.amount):
        return _("{lesser} cannot be more than {greater}.")
    if isinstance(low, date) and isinstance(high, date):
        timed = isinstance(low, datetime) and isinstance(high, datetime)
        if high < low if timed else day_part(high) < day_part(low):
            return _("{greater} cannot come before {lesser}.")
    return None
