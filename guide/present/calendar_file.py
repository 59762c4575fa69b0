"""An answer's deadlines as an iCalendar file."""

import json
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256

from icalendar import Alarm, Calendar, Event

from grammar.values import moment
from guide.answers.sheet.milestones import Milestone
from guide.errors import Refusal
from guide.models import Answer
from guide.present.card import fact_rows
from guide.present.handout import Handout
from guide.present.text import citations_text, paragraphs, printable

# An all-day event begins at midnight, so these ring at 9 a.m.: a week before, and the day before.
_BEFORE_A_DAY = (timedelta(days=6, hours=15), timedelta(hours=15))
_BEFORE_A_TIME = (timedelta(days=1), timedelta(hours=2))


def as_calendar(handout: Handout) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Stormwater Guide//Deadlines//EN")
    calendar.add("version", "2.0")
    for milestone in _milestones(handout):
        if milestone.when:
            calendar.add_component(_event(handout, milestone, milestone.when))
    return bytes(calendar.to_ical())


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


def _event(handout: Handout, milestone: Milestone, when: date) -> Event:
    event = Event()
    summary = printable(f"{milestone.title.removesuffix(' by')}{_due(milestone)} ({handout.place})")
    event.add("uid", _uid(handout, milestone))
    event.add("dtstamp", datetime.now(UTC).replace(microsecond=0))
    event.add("summary", summary)
    event.add("description", printable(_description(handout.answer, milestone)))
    event.add("transp", "TRANSPARENT")
    event.add("dtstart", when)
    if not isinstance(when, datetime):
        event.add("dtend", when + timedelta(1))
    for ahead in _BEFORE_A_TIME if isinstance(when, datetime) else _BEFORE_A_DAY:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", -ahead)
        event.add_component(alarm)
    return event


def _due(milestone: Milestone) -> str:
    if not milestone.title.endswith(" by"):
        return ""
    return " by this time" if isinstance(milestone.when, datetime) else " by this day"


def _uid(handout: Handout, milestone: Milestone) -> str:
    """The same on whatever day the file is made, and different for any other facts."""
    answer = handout.answer
    case = [answer.id, answer.place, handout.title, answer.facts | answer.assumed, milestone.name]
    return f"{sha256(json.dumps(case, sort_keys=True).encode()).hexdigest()[:32]}@stormwater-guide"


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
