"""What an attachment means for a place: the wording, the numbers, the new sections and the rules in doubt."""

from dataclasses import dataclass, field
from typing import NamedTuple

from grammar.expressions import Condition
from guide.models import Citation
from knowledge.rules import Rule
from knowledge.schema import Outline


class DoubtedRule(NamedTuple):
    rule: Rule
    provisions: tuple[str, ...]


class DoubtedNote(NamedTuple):
    """A finding or a checklist."""

    id: str
    cite: tuple[str, ...]


class Bearing(NamedTuple):
    """The answers that a new section may touch."""

    section: str
    topic: str
    when: Condition


@dataclass
class Official:
    outline: Outline
    """Ours, with the numbers that are confirmed."""
    has_text: bool = False
    wording: dict[str, str] = field(default_factory=dict)
    changed: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    extra: dict[str, Citation] = field(default_factory=dict)
    states: dict[str, str] = field(default_factory=dict)
    """For each rule that a change touches and each new section, reviewed or not, a hash of the changes."""
    doubted: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each rule that awaits review, the provisions that have changed under it."""
    doubted_rules: list[DoubtedRule] = field(default_factory=list)
    doubted_notes: list[DoubtedNote] = field(default_factory=list)
    bearings: list[Bearing] = field(default_factory=list)
    """Of the new sections that nobody has reviewed."""
