"""The points on a project's timeline, and how they are drawn in text."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from grammar.values import spoken, written
from guide.models import Citation, Figure
from guide.present.card import Line, short_label
from guide.rules.formulas import day_part

SCALE_WIDTH = 36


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

    def line(self, number: int | None) -> Line:
        sentences = [*self.said, *([f"Counted as {self.working}."] if self.working else [])]
        return Line(
            text=self.title + (f" ({self.status})" if self.status else ""),
            lead=f"({number}) {spoken(self.when)}" if self.when else self.stage,
            detail=" ".join(sentences).replace(".m..", ".m."),
            sources="; ".join(dict.fromkeys(map(short_label, self.citations))),
            cites=tuple(citation.id for citation in self.citations),
        )


class Timeline(NamedTuple):
    today: date
    remarks: tuple[Line, ...]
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

    def numbered(self) -> list[tuple[int | None, Milestone]]:
        numbers = iter(range(1, len(self.milestones) + 1))
        return [(next(numbers) if one.when else None, one) for one in self.milestones]

    def scale(self) -> list[tuple[int, int | None]]:
        """Each dated milestone's place along the scale, with its number. Today has no number."""
        days: list[tuple[date, int | None]] = [(self.today, None)]
        days += [(day_part(one.when), number) for number, one in self.numbered() if one.when]
        days.sort(key=lambda pair: pair[0])
        first, span = days[0][0], max((days[-1][0] - days[0][0]).days, 1)
        # Every mark gets a place of its own, and the time between marks shares out the rest.
        return [
            (at + round((day - first).days / span * (SCALE_WIDTH - len(days))), number)
            for at, (day, number) in enumerate(days)
        ]

    def lines(self) -> tuple[Line, ...]:
        drawn = [Line(_drawn(self.scale()), drawing=True)] if self.dated else []
        return (*self.remarks, *drawn, *(one.line(number) for number, one in self.numbered()))


def _drawn(scale: Sequence[tuple[int, int | None]]) -> str:
    marks = {place: f"({number})" if number else "[today]" for place, number in scale}
    return "".join(marks.get(place, "─") for place in range(max(marks) + 1)) + "─►"
