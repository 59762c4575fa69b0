"""The dates of an answer or a sheet, as events for a calendar.

Every date that is shown gets an event. One that holds only on some condition says so in its title.
"""

import json
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

from grammar.translation import _
from grammar.values import moment
from guide.answers.case import Case
from guide.answers.sheet.milestones import Milestone
from guide.errors import Refusal
from guide.law.library import open_law
from guide.models import Answer, Figure, Finding, Values
from guide.present.card import fact_rows
from guide.present.handout import Handout, answer_handout
from guide.present.sheet.timeline import addressed, explanation
from guide.present.text import citations_text, paragraphs
from knowledge.project_sheet import plan
from knowledge.vocabulary import vocabulary


class CalendarEvent(NamedTuple):
    key: str
    """Any text that tells it from every other event, and is the same when the file is made again."""
    when: date
    """A day, or a moment: one with no time zone is read as the importer's own time."""
    summary: str
    description: str = ""


def handout_events(handout: Handout) -> list[CalendarEvent]:
    answer, timeline = handout.answer, handout.timeline
    milestones = timeline.deadlines() if timeline else list(_deadlines(answer))
    others = [answer_handout(other) for other in answer.also if other.verdict and other.has_dates]
    if not (milestones or others):
        if timeline.milestones if timeline else answer.missing and answer.figures:
            raise Refusal(
                _(
                    "The dates depend on something that is not known yet, "
                    "so there is nothing to put in a calendar."
                )
            )
        raise Refusal(_("This answer has no dates, so there is nothing to put in a calendar."))
    own = [_event(handout, one, one.day) for one in milestones if one.day]
    return own + [event for other in others for event in handout_events(other)]


def awaited_date(case: Case, answer: Answer) -> str | None:
    """Where there is nothing for a calendar, the date that would put something there."""
    wanted = [plan().timeline.start] if case.sheet else answer.missing
    lacking = (name for name in wanted if not isinstance(case.facts.get(name), date))
    dates = (name for name in lacking if vocabulary().facts[name].kind == "date")
    return None if answer.has_dates else next(dates, None)


def _deadlines(answer: Answer) -> Iterator[Milestone]:
    for figure in answer.figures:
        if figure.days_left is not None:
            yield _milestone(answer, figure, answer.values, answer.findings)
    for branch in answer.branches:
        for figure in branch.figures:
            if figure.days_left is not None and branch.values[figure.name] != answer.values.get(figure.name):
                milestone = _milestone(answer, figure, branch.values, (*answer.findings, *branch.findings))
                yield milestone._replace(
                    name=f"{figure.name} {branch.when}", task=f"{branch.when}: {milestone.task}"
                )


def _milestone(answer: Answer, figure: Figure, values: Values, findings: Sequence[Finding]) -> Milestone:
    said = [
        finding.text
        for finding in findings
        if finding.role == "warning"
        or (finding.role == "note" and finding.kind == "guide")
        or (finding.role in ("reason", "note") and set(finding.cites) & set(figure.cites))
    ]
    return Milestone(
        figure.name,
        f"{figure.label} {figure.text}",
        moment(str(values[figure.name])),
        said=(*said, *answer.next_steps),
        working=figure.working or "",
        citations=tuple(citation for citation in answer.citations if citation.id in figure.cites),
    )


def _event(handout: Handout, milestone: Milestone, when: date) -> CalendarEvent:
    answer = handout.answer
    if isinstance(when, datetime):
        when = when.replace(tzinfo=open_law(answer.place or "").zone)
    case = [answer.id, answer.place, handout.title, answer.facts | answer.assumed, milestone.name]
    due = _("Last day: {task} ({place})") if milestone.to_whom else "{task} ({place})"
    summary = due.format(task=addressed(milestone), place=handout.place)
    return CalendarEvent(json.dumps(case, sort_keys=True), when, summary, _description(answer, milestone))


def _description(answer: Answer, milestone: Milestone) -> str:
    rows = fact_rows(answer)
    given = "; ".join(f"{row.label}: {row.value}" for row in rows if not row.assumed)
    assumed = "; ".join(row.clause for row in rows if row.assumed)
    office = _("Whom to ask: the {office}.").format(office=answer.office)
    return paragraphs(
        "\n".join(explanation(milestone)),
        citations_text(milestone.citations),
        given and _("Facts given: {facts}").format(facts=given),
        assumed and _("Assumed: {facts}").format(facts=assumed),
        f"{office} {answer.contact or ''}".strip(),
        answer.notice or "",
    )
