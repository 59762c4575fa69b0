"""What a place's folder holds: who it is, the outline of its text, and its checklists."""

from datetime import date
from typing import Annotated, Literal, Self, TypeAlias
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, model_validator

from grammar.translation import N_, _
from knowledge.files import Record
from knowledge.rules import When

Basis: TypeAlias = Literal["confirmed", "printed", "cross_referenced", "counted", "estimated", "unnumbered"]

_DIVISIONS = (
    N_("Chapter {number}"),
    N_("Subchapter {number}"),
    N_("Article {number}"),
    N_("Division {number}"),
    N_("Part {number}"),
    N_("Title {number}"),
)


class OtherLaw(Record):
    """A local chapter that we do not hold."""

    name: str
    topics: tuple[str, ...] = Field(description="The topics whose answers should mention it.")
    when: When | None = Field(default=None, description="Leaves it out where the facts make this false.")
    address: str | None = None


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone; write one such as America/Chicago") from None


class Place(Record):
    """place.toml"""

    format: Literal[1]
    name: str = Field(description="The everyday name, without Village or Town.")
    government: str = Field(description="The full name, such as Village of Example.")
    state: str = Field(description="The state's two-letter code.")
    zone: Annotated[str, AfterValidator(_zone)] | None = Field(
        default=None, description="Its time zone, such as America/Chicago. By default, its state's."
    )
    aliases: tuple[str, ...] = ()
    chapter: str = Field(description="The chapter held, such as Chapter 12.")
    covers: str = Field(description="In a few words, what that chapter is about.")
    text_date: date | None = Field(
        default=None, description="The latest adoption or amendment that the text shows."
    )
    address: str | None = Field(default=None, description="Where this very version is published.")
    office: str = Field(description="Whom to ask, as it reads after 'the'.")
    contact: str | None = None
    layers: tuple[str, ...] = Field(
        default=(), description="The shared federal, state and county layers that apply."
    )
    strict: bool = Field(default=False, description="`guide check` counts its cautions as faults.")
    limits: tuple[str, ...] = Field(default=(), description="What is missing from our copy, or unconfirmed.")
    other_law: tuple[OtherLaw, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.name}, {self.state}"

    @property
    def spoken_chapter(self) -> str:
        """No catalog holds a new town's chapter, so its kind is translated and its number kept."""
        number = self.chapter.rpartition(" ")[2]
        for division in _DIVISIONS:
            if (
                division.format(number=number).casefold() == self.chapter.casefold()
                and _(division) != division
            ):
                return _(division).format(number=number)
        return _(self.chapter)


class Section(Record):
    heading: str
    number: str | None = None
    basis: Basis
    article: str | None = None
    evidence: str | None = Field(default=None, description="How a counted or estimated number is known.")


class Provision(Record):
    ref: str | None = Field(
        default=None, description="The number down to the subsection, with no section sign."
    )
    basis: Basis | None = Field(default=None, description="Only where it is weaker than the section's.")
    lines: tuple[int, int]
    title: str
    summary: str
    words: tuple[str, ...] = Field(default=(), description="Everyday words that search should find it by.")
    defines: tuple[str, ...] = ()
    idle: (
        Literal["purpose", "findings", "history", "lead-in", "administration", "lost-text", "search-only"]
        | None
    ) = Field(default=None, description="Why it decides nothing, where no rule cites it.")


def section_id(provision: str) -> str:
    return provision.partition("/")[0]


class Outline(Record):
    """outline.toml"""

    format: Literal[1]
    section: dict[str, Section]
    provision: dict[str, Provision]

    def section_of(self, provision: str) -> Section:
        return self.section[section_id(provision)]

    @model_validator(mode="after")
    def _every_provision_has_a_section(self) -> Self:
        for name in self.provision:
            if section_id(name) not in self.section:
                raise ValueError(f"provision {name!r} belongs to no section")
        return self


class Item(Record):
    say: str
    cite: tuple[str, ...] = Field(min_length=1)


class Checklist(Record):
    title: str
    items: tuple[Item, ...]
    reviewed: bool = True


class Checklists(Record):
    """checklists.toml"""

    format: Literal[1]
    checklist: dict[str, Checklist] = {}


class Source(Record):
    """Law or advice from outside the ordinance."""

    ref: str = Field(description="A citation with no section sign, or the name of whoever gives the advice.")
    level: Literal["federal", "state", "local", "advice"]
    basis: Literal["printed", "secondary"] = Field(
        description="Read in its own text, or in an account of it."
    )
    title: str
    summary: str
    address: str | None = None


class Holiday(Record):
    """On a fixed `day` of the month, or on the first `weekday` from that day on."""

    name: str
    month: int = Field(ge=1, le=12)
    day: int = Field(ge=1, le=31)
    weekday: Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"] | None = (
        None
    )
    even_years_only: bool = False
    closes_offices: bool = Field(default=False, description="True where every office is taken as closed.")


class Layer(Record):
    """layer.toml"""

    format: Literal[1]
    source: dict[str, Source] = {}
    holiday: tuple[Holiday, ...] = ()
    zones: dict[str, tuple[str, ...]] = Field(default={}, description="The time zones of each state.")
