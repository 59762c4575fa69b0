"""Deadlines as events for a calendar."""

import json
from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from grammar.values import moment
from guide.answers.sheet.milestones import Milestone
from guide.errors import Refusal
from guide.models import Answer
from guide.present.card import fact_rows
from guide.present.handout import Handout
from guide.present.text import citations_text, paragraphs


class CalendarEvent(NamedTuple):
    key: str
    """Any text that tells it from every other event, and is the same when the file is made again."""
    when: date
    """A day, or a moment: one with no time zone is read as the importer's own time."""
    summary: str
    description: str = ""


def handout_events(handout: Handout) -> list[CalendarEvent]:
    return [
        CalendarEvent(
            _key(handout, one),
            one.when,
            f"{one.title.removesuffix(' by')}{_due(one)} ({handout.place})",
            _description(handout.answer, one),
        )
        for one in _milestones(handout)
        if one.when
    ]


def _milestones(handout: Handout) -> list[Milestone]:
    answer, timeline = handout.answer, handout.timeline
    if not (found := timeline.deadlines() if timeline else list(_deadlines(answer))):
        waiting = bool(timeline.milestones) if timeline else _waits_for_a_fact(answer)
        cause = (
            "The dates depend on something that is not known yet" if waiting else "This answer has no dates"
        )
        raise Refusal(f"{cause}, so there is nothing to put in a calendar.")
    return found


def _waits_for_a_fact(answer: Answer) -> bool:
    return answer.verdict == "depends" and bool(answer.figures or any(one.figures for one in answer.branches))


def _deadlines(answer: Answer) -> Iterator[Milestone]:
    """Only the answer's own dates. Those of its branches hang on a fact that is not known."""
    for figure in answer.figures:
        if figure.days_left is not None:
            said = [
                finding.text
                for finding in answer.findings
                if finding.role == "warning"
                or (finding.role == "note" and finding.kind == "guide")
                or (finding.role in ("reason", "note") and set(finding.cites) & set(figure.cites))
            ]
            yield Milestone(
                figure.name,
                figure.label,
                moment(str(answer.values[figure.name])),
                said=(*said, *answer.next_steps),
                working=figure.working or "",
                citations=tuple(citation for citation in answer.citations if citation.id in figure.cites),
            )


def _due(milestone: Milestone) -> str:
    if not milestone.title.endswith(" by"):
        return ""
    return " by this time" if isinstance(milestone.when, datetime) else " by this day"


def _key(handout: Handout, milestone: Milestone) -> str:
    """The same on whatever day the file is made, and different for any other facts."""
    answer = handout.answer
    case = [answer.id, answer.place, handout.title, answer.facts | answer.assumed, milestone.name]
    return json.dumps(case, sort_keys=True)


def _description(answer: Answer, milestone: Milestone) -> str:
    rows = fact_rows(answer)
    given = "; ".join(f"{row.label}: {row.value}" for row in rows if not row.assumed)
    assumed = "; ".join(row.clause for row in rows if row.assumed)
    return paragraphs(
        "\n".join(milestone.said),
        milestone.working and f"Counted as {milestone.working}",
        citations_text(milestone.citations),
        given and f"Facts given: {given}",
        assumed and f"Assumed: {assumed}",
        f"Whom to ask: the {answer.office}. {answer.contact or ''}".strip(),
        answer.notice or "",
    )
