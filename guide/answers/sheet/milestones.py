"""The points on a project's timeline."""

from datetime import date
from enum import Enum
from typing import NamedTuple

from grammar.translation import N_, _, ngettext
from grammar.values import spoken, written
from guide.models import Citation, Figure, Finding
from guide.rules.formulas import day_part


class Stage(Enum):
    """Stands in for a date that cannot be given."""

    BEFORE = N_("Before work")
    DURING = N_("During work")
    AFTER = N_("After work")


class Milestone(NamedTuple):
    name: str
    task: str
    when: date | Stage
    to_whom: str = ""
    """Who must get it, where the builder has something to send or tell."""
    said: tuple[str, ...] = ()
    working: str = ""
    citations: tuple[Citation, ...] = ()
    conditional: bool = False
    """It holds only if a permit is needed, which is not certain."""
    unsettled: bool = False
    """That doubt comes of a fact that is not known, so the date is not one of the answer's values."""
    planned: bool = False
    """One of the builder's own dates, which is no deadline."""
    application: bool = False
    warning: str = ""

    @property
    def title(self) -> str:
        return _("{task} (if the permit is needed)").format(task=self.task) if self.conditional else self.task

    @property
    def day(self) -> date | None:
        return self.when if isinstance(self.when, date) else None

    @property
    def timing(self) -> str:
        return spoken(self.when) if isinstance(self.when, date) else _(self.when.value)

    def days_left(self, today: date) -> int | None:
        return (day_part(self.day) - today).days if self.day else None

    def status(self, today: date) -> str:
        left = self.days_left(today)
        if left is None or self.planned:
            return ""
        if left < 0:
            return ngettext("passed {days:,} day ago", "passed {days:,} days ago", -left).format(days=-left)
        return ngettext("in {days:,} day", "in {days:,} days", left).format(days=left) if left else _("today")

    def figure(self, today: date) -> Figure:
        return Figure(
            name=self.name,
            label=self.title,
            text=self.timing,
            working=self.working or None,
            days_left=self.days_left(today),
            status=self.status(today) or None,
            cites=tuple(citation.id for citation in self.citations),
        )


class Timeline(NamedTuple):
    today: date
    remarks: tuple[Finding, ...]
    milestones: tuple[Milestone, ...]
    assumed: dict[str, str]
    """What its steps took as usual."""
    too_late: bool = False

    @property
    def dated(self) -> list[Milestone]:
        return [one for one in self.milestones if one.day]

    def deadlines(self) -> list[Milestone]:
        """Every date but the builder's own."""
        return [one for one in self.dated if not one.planned]

    def values(self) -> dict[str, str]:
        return {one.name: written(one.day) for one in self.deadlines() if one.day and not one.unsettled}
