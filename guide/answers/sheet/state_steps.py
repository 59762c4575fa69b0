"""The state's own points on a project's timeline."""

from datetime import date

from grammar.translation import _
from guide.answers.respond import respond
from guide.answers.sheet.milestones import Milestone, Stage
from guide.answers.sheet.permits import Permits, narrowed, of_higher_law
from guide.models import Finding
from guide.rules.calendar import Calendar, Closure
from guide.rules.formulas import Sheet
from knowledge.project_sheet import StateStep, plan


class WaryCalendar(Calendar):
    """Takes each doubtful day as closed. That lengthens a review, and so gives the earlier day to apply."""

    def closure(self, day: date) -> Closure | None:
        found = super().closure(day)
        return found and found._replace(certain=True)


def state_notices(permits: Permits) -> list[Milestone]:
    """What is due before the start. The local office's closed days play no part in the state's count."""
    counter = Sheet((), permits.case.facts, WaryCalendar(permits.law.pack.layers.holidays))
    found = []
    for notice in plan().timeline.state_notice:
        if milestone := _milestone(permits, notice, permits.state_findings(), Stage.BEFORE):
            milestone = milestone._replace(name="state_apply_by", to_whom=_(notice.to_whom), application=True)
            due = counter.work(notice.due)
            if isinstance(due.value, date):
                said = (*milestone.said, _(notice.caution))
                milestone = milestone._replace(when=due.value, said=said, working=due.working)
            found.append(milestone)
    return found


def state_duties(permits: Permits) -> list[Milestone]:
    """What the state's permit asks while the work goes on."""
    found = []
    for duty in plan().timeline.state_duty:
        answer = respond(narrowed(permits.case, duty.told_by), interview=False)
        found.append(_milestone(permits, duty, of_higher_law(answer), Stage.DURING))
    return [one for one in found if one]


def _milestone(permits: Permits, step: StateStep, findings: list[Finding], stage: Stage) -> Milestone | None:
    said = tuple(one.text for one in findings if one.role != "background" and step.source in one.cites)
    if not said:
        return None
    unsure = not permits.surely_holds(step.finding)
    cited = (permits.law.citations.cite(step.source),)
    return Milestone(
        "", _(step.task), stage, said=said, citations=cited, conditional=unsure, unsettled=unsure
    )
