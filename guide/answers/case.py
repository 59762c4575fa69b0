"""A case: all that an answer is computed from."""

from collections.abc import Mapping
from datetime import date, datetime
from types import MappingProxyType
from typing import NamedTuple

from grammar.expressions import truth
from grammar.translation import _
from grammar.values import UNKNOWN, Quantity, Value, spoken
from guide.models import DangerKind, Role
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

    def with_implied(self) -> "Case":
        """With the facts that were not stated, but that follow from those that were."""
        implied = {name: "yes" for name, cause in vocabulary().implied.items() if truth(cause, self.facts)}
        return self._replace(facts={**implied, **self.facts}) if implied else self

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
    return _("A builder's project sheet") if matter == SHEET else vocabulary().topics[matter].title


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
    facts = vocabulary().facts

    def filled(sentence: str) -> str:
        return sentence.format(
            lesser=f"{_(facts[lesser].noun)} ({spoken(low)})",
            greater=f"{_(facts[greater].noun)} ({spoken(high)})",
        )

    if isinstance(low, Quantity) and isinstance(high, Quantity) and low.amount > high.amount:
        return filled(_("{lesser} cannot be more than {greater}."))
    if isinstance(low, date) and isinstance(high, date):
        timed = isinstance(low, datetime) and isinstance(high, datetime)
        if high < low if timed else day_part(high) < day_part(low):
            return filled(_("{greater} cannot come before {lesser}."))
    return None
