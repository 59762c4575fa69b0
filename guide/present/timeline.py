"""A project's timeline as lines of a card, with a scale drawn in characters."""

from collections.abc import Sequence
from datetime import date

from grammar.values import spoken
from guide.answers.sheet.milestones import Milestone, Timeline
from guide.present.card import Line, short_label
from guide.rules.formulas import day_part

SCALE_WIDTH = 36


def remark_lines(timeline: Timeline) -> list[Line]:
    return [Line(one.text, "Caution" if one.role == "warning" else "") for one in timeline.remarks]


def milestone_line(milestone: Milestone, number: int | None) -> Line:
    sentences = [*milestone.said, *([f"Counted as {milestone.working}."] if milestone.working else [])]
    return Line(
        text=milestone.title + (f" ({milestone.status})" if milestone.status else ""),
        lead=f"({number}) {spoken(milestone.when)}" if milestone.when else milestone.stage,
        detail=" ".join(sentences).replace(".m..", ".m."),
        sources="; ".join(dict.fromkeys(map(short_label, milestone.citations))),
        cites=tuple(citation.id for citation in milestone.citations),
    )


def numbered(timeline: Timeline) -> list[tuple[int | None, Milestone]]:
    numbers = iter(range(1, len(timeline.milestones) + 1))
    return [(next(numbers) if one.when else None, one) for one in timeline.milestones]


def scale(timeline: Timeline) -> list[tuple[int, int | None]]:
    """Each dated milestone's place along the scale, with its number. Today has no number."""
    days: list[tuple[date, int | None]] = [(timeline.today, None)]
    days += [(day_part(one.when), number) for number, one in numbered(timeline) if one.when]
    days.sort(key=lambda pair: pair[0])
    first, span = days[0][0], max((days[-1][0] - days[0][0]).days, 1)
    # Every mark gets a place of its own, and the time between marks shares out the rest.
    return [
        (at + round((day - first).days / span * (SCALE_WIDTH - len(days))), number)
        for at, (day, number) in enumerate(days)
    ]


def timeline_lines(timeline: Timeline) -> tuple[Line, ...]:
    drawn = [Line(_drawn(scale(timeline)), drawing=True)] if timeline.dated else []
    return (
        *remark_lines(timeline),
        *drawn,
        *(milestone_line(one, number) for number, one in numbered(timeline)),
    )


def _drawn(scale: Sequence[tuple[int, int | None]]) -> str:
    marks = {place: f"({number})" if number else "[today]" for place, number in scale}
    return "".join(marks.get(place, "─") for place in range(max(marks) + 1)) + "─►"
