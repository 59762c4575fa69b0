"""What a message was read as. Nothing after the reader looks at the words again."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from grammar.values import Unreadable, Value
from guide.language.doubts import Doubt
from guide.models import DangerKind, Role
from knowledge.script import Lead


class Context(NamedTuple):
    """What the reader is told of the conversation so far."""

    topic: str | None = None
    facts: Mapping[str, Value] = MappingProxyType({})
    """The latest last."""
    asked: str | None = None
    """The fact that the guide has just asked for."""
    place_known: bool = False
    also_reads: frozenset[str] = frozenset()
    """Facts that the case in hand can use beyond its topic's own, as a project sheet does."""
    standards: tuple[str, ...] = ()
    """The names of the values in the answer in hand."""


@dataclass(frozen=True)
class Stated:
    facts: dict[str, Value] = field(default_factory=dict)
    doubts: dict[str, Doubt] = field(default_factory=dict)
    """Why each fact that was spoken of could not be taken."""
    earliest: set[str] = field(default_factory=set)
    """The dates that were taken as the earliest of several. Each is still to be asked."""

    def __bool__(self) -> bool:
        return bool(self.facts or self.doubts)

    def doubt(self, name: str, reason: str, *likely: str) -> None:
        self.facts.pop(name, None)
        self.doubts[name] = Doubt(reason, likely)


class Inquiry(NamedTuple):
    """One question in a message, or a clock that its story starts."""

    topic: str
    stated: Stated
    rivals: tuple[str, ...] = ()
    """The other topics that it could as well be."""
    asked: bool = True
    clauses: tuple[int, ...] = ()
    chance: float = 1.0


@dataclass(frozen=True)
class Reading:
    language: str | None = None
    role: Role | None = None
    danger: DangerKind | None = None
    calm: bool = False
    """Whether the story rules an emergency out."""
    place: str | None = None
    foreign_place: str | None = None
    """A municipality that we do not hold, as typed."""
    place_doubt: str = ""
    inquiries: tuple[Inquiry, ...] = ()
    stated: Stated = field(default_factory=Stated)
    """What a later turn says of the case in hand."""
    proposed: Mapping[str, Value] = field(default_factory=dict)
    reply: Value | Unreadable | None = None
    """The words as a reply to the fact that was asked, or why they are none."""
    replies_first: bool = False
    """Whether that reply comes before a question of its own."""
    asks: bool = False
    """Whether any clause is worded as a question."""
    points_back: bool = False
    only_states: bool = False
    """Whether every word of a later turn goes to state facts of the case in hand."""
    brief: bool = False
    """Whether a later turn is too short, or leans too much on the last, to be a case of its own."""
    lead: Lead | None = None
    again: bool = False
    """Whether it asks what the answer in hand already tells: "by when?" after a deadline."""
    returning: bool = False
    """Whether it asks for an answer once more: "what was that date?"."""
    mentioned: frozenset[str] = frozenset()
    """The subjects that it speaks of then, however faintly."""
    going_back: bool = False
    """Whether that answer is plainly not the one in hand: "back to the notice"."""
    sections: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    """The numbers that could be sections, though nothing says so."""
    wants_next: bool = False
    outside: str | None = None
    """The subject of a question that is not about stormwater; empty if it has no name here."""
    referrals: tuple[str, ...] = ()
    """Matters for the office that no ordinance decides, such as a clogged drain."""
    unrouted: bool = False
    """Whether it asks about stormwater, though no topic fits."""
    likely: tuple[str, ...] = ()
    """The topics that the message as a whole comes nearest to."""
    wants_sheet: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(one.topic for one in self.inquiries)
