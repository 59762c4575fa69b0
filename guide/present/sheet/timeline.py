"""A project's timeline as lines: in short for the summary, and in full for the detail."""

from collections.abc import Iterator, Sequence
from datetime import date

from grammar.translation import _
from guide.answers.sheet.milestones import Milestone, Timeline
from guide.models import Citation
from guide.present.card import Line, sources
from guide.rules.formulas import day_part

SCALE_WIDTH = 36


def applying_lines(timeline: Timeline) -> Iterator[Line]:
    """The days by which applications are due, which head the sheet."""
    for one in timeline.dated:
        if one.application:
            lead = (
                _("If the permit is needed, apply to the {office} by")
                if one.conditional
                else _("Apply to the {office} by")
            )
            text = f"{one.timing} ({one.status(timeline.today)})"
            yield _cited(Line(text, lead.format(office=one.to_whom), dated=True), one.citations[:1])


def remark_lines(timeline: Timeline) -> list[Line]:
    return [Line(one.text, _("Caution") if one.role == "warning" else "") for one in timeline.remarks]


def timeline_lines(timeline: Timeline) -> tuple[Line, ...]:
    # Each number is drawn three characters wide, and the whole must fit a narrow pane.
    drawn = (
        [Line(_drawn(scale(timeline, SCALE_WIDTH - 2 * len(timeline.dated))), drawing=True)]
        if timeline.dated
        else []
    )
    rows = [
        short_line(one)._replace(lead=f"({number}) {one.timing}") if number else short_line(one)
        for number, one in numbered(timeline)
    ]
    return (*remark_lines(timeline), *drawn, *rows)


def short_line(milestone: Milestone) -> Line:
    return _cited(Line(addressed(milestone), milestone.timing, milestone.warning), milestone.citations[:1])


def addressed(milestone: Milestone) -> str:
    """What is due, and to whom."""
    if not milestone.to_whom:
        return milestone.title
    return _("{task}, to the {office}").format(task=milestone.title, office=milestone.to_whom)


def explaining_lines(timeline: Timeline) -> Iterator[Line]:
    for one in timeline.milestones:
        if not one.planned:
            status = one.status(timeline.today)
            text = f"{one.title} ({status})" if status else one.title
            yield _cited(Line(text, one.timing, " ".join(explanation(one))), one.citations)


def explanation(milestone: Milestone) -> list[str]:
    counted = _("Counted as {working}.").format(working=milestone.working.removesuffix("."))
    return list(filter(None, (*milestone.said, milestone.warning, milestone.working and counted)))


def _cited(line: Line, citations: Sequence[Citation]) -> Line:
    return line._replace(sources=sources(citations), cites=tuple(citation.id for citation in citations))


def numbered(timeline: Timeline) -> list[tuple[int | None, Milestone]]:
    numbers = iter(range(1, len(timeline.milestones) + 1))
    return [(next(numbers) if one.day else None, one) for one in timeline.milestones]


def scale(timeline: Timeline, width: int = SCALE_WIDTH) -> list[tuple[int, int | None]]:
    """Each dated milestone's place along the scale, with its number. Today has no number."""
    days: list[tuple[date, int | None]] = [(timeline.today, None)]
    days += [(day_part(one.day), number) for number, one in numbered(timeline) if one.day]
    days.sort(key=lambda pair: pair[0])
    first, span = days[0][0], max((days[-1][0] - days[0][0]).days, 1)
    # Every mark gets a place of its own, and the time between marks shares out the rest.
    return [
        (at + round((day - first).days / span * max(width - len(days), 0)), number)
        for at, (day, number) in enumerate(days)
    ]


def _drawn(scale: Sequence[tuple[int, int | None]]) -> str:
    today = _("today")
    marks = {place: f"({number})" if number else f"[{today}]" for place, number in scale}
    return "".join(marks.get(place, "─") for place in range(max(marks) + 1)) + "─►"
