"""The points on a project's timeline."""

from datetime import date
from typing import NamedTuple

from grammar.values import spoken, written
from guide.models import Citation, Figure, Finding
from guide.rules.formulas import day_part


class Milestone(NamedTuple):
    name: str
    title: str
    when: date | None = None
    stage: str = ""
    """Stands in for a date that cannot be given."""
    status: str = ""
    said: tuple[str, ...] = ()
    working: str = ""
    citations: tuple[Citation, ...] = ()
    unsettled: bool = False
    """Whether it applies at all turns on a fact that is not known."""
    planned: bool = False
    """One of the builder's own dates, which is no deadline."""

    def figure(self, today: date) -> Figure:
        return Figure(
            name=self.name,
            label=self.title,
            text=spoken(self.when) if self.when else self.stage,
            working=self.working or None,
            days_left=(day_part(self.when) - today).days if self.when else None,
            status=self.status or None,
            cites=tuple(citation.id for citation in self.citations),
        )


class Timeline(NamedTuple):
    today: date
    remarks: tuple[Finding, ...]
    milestones: tuple[Milestone, ...]
    too_late: bool = False

    @property
    def dated(self) -> list[Milestone]:
        return [one for one in self.milestones if one.when]

    def deadlines(self) -> list[Milestone]:
        """The dates that rest on nothing unknown, less the builder's own."""
        return [one for one in self.dated if not one.unsettled and not one.planned]

    def values(self) -> dict[str, str]:
        return {one.name: written(one.when) for one in self.deadlines() if one.when}
