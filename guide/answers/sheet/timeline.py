"""Works a project's dates back from its planned start and on to its close-out, by the place's own rules."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from grammar.translation import _
from grammar.values import UNKNOWN, Value, moment, spoken
from guide.answers.notes import OtherLawNote
from guide.answers.respond import respond
from guide.answers.sheet.milestones import Milestone, Stage, Timeline
from guide.answers.sheet.permits import Need, Permits, narrowed
from guide.answers.sheet.state_steps import WaryCalendar, state_duties, state_notices
from guide.models import Answer, Figure, Finding, FindingRole
from guide.rules.calendar import Calendar
from guide.rules.formulas import Sheet, Worked, day_part
from knowledge.project_sheet import Query, Step, plan

LONGEST_REVIEW = 1500
"""How many days back the search for the day to apply goes."""

_STAGES = {"start": Stage.BEFORE, "during": Stage.DURING}


class Planner:
    def __init__(self, permits: Permits) -> None:
        self._permits = permits
        self._law = permits.law
        self._case = permits.case
        self._schedule = plan().timeline
        self._start, self._finish = self._given(self._schedule.start), self._given(self._schedule.finish)
        self._local = permits.need_of(permits.needs).possible
        self._assumed: dict[str, str] = {}

    def facts_needed(self) -> Iterator[str]:
        """The planned dates that would put something on the timeline."""
        if self._local or state_notices(self._permits):
            yield self._schedule.start
        counted_on = (one for step in self._steps("finish", "issue") for one in self._step(step, self._start))
        if self._start and any(one.day for one in counted_on):
            yield self._schedule.finish

    def timeline(self) -> Timeline:
        self._assumed = {}
        today = self._case.today
        notices = [one for step in self._steps("start") for one in self._step(step, self._start)]
        review = self._review(notices)
        days = {"finish": self._finish, "issue": (review and review[-1].day) or self._start}
        later = [
            one
            for step in self._steps("during", "finish", "after", "issue")
            for one in self._step(step, days.get(step.on))
        ]
        local, state = [*review, *notices, *later], state_notices(self._permits)
        if not local and not state:
            text = _(
                "The text that we hold gives no dates for this project. "
                "Ask the office how long to allow for any approval."
            )
            return Timeline(today, (_remark(text),), (), {})
        own = [
            Milestone(name, task, day, planned=True)
            for name, task, day in (
                (self._schedule.start, _("Break ground"), self._start),
                (self._schedule.finish, _("Finish the work"), self._finish),
            )
            if day
        ]
        too_late = any(one.day and one.day < today for one in [*review[:1], *state])
        every = [*review, *state, *notices, *own, *later, *state_duties(self._permits)]
        remarks = tuple(self._remarks(bool(local), too_late))
        return Timeline(today, remarks, tuple(sorted(every, key=self._position)), self._assumed, too_late)

    def _remarks(self, local: bool, too_late: bool) -> Iterator[Finding]:
        if too_late:
            text = _(
                "The date to apply by has already passed. "
                "If you have not applied, do so now and plan on a later start."
            )
            yield _remark(text, "warning")
        if not self._start:
            yield _remark(_("No date can be worked out until the planned start is known."))
        elif day_part(self._start) < self._case.today:
            text = _(
                "The planned start has passed. "
                "If you began without a permit that you need, stop and call the office."
            )
            yield _remark(text, "warning")
        if not local:
            text = _(
                "The text that we hold gives no local dates for this project. "
                "Ask the office how long to allow for any approval."
            )
            yield _remark(text)

    def _position(self, milestone: Milestone) -> tuple[date, int]:
        if isinstance(milestone.when, date):
            return day_part(milestone.when), 0
        days = {Stage.BEFORE: date.min, Stage.DURING: day_part(self._start or self._case.today)}
        return days.get(milestone.when, date.max), 1

    def _given(self, name: str) -> date | None:
        value = self._case.facts.get(name)
        return value if isinstance(value, date) else None

    def _steps(self, *days: str) -> list[Step]:
        return [
            step
            for step in self._schedule.step
            if step.on in days and self._permits.need_of(step.permits or self._permits.needs).possible
        ]

    def _facts(self, day: date | None) -> dict[str, Value]:
        carried = {name: value for name, value in self._case.facts.items() if name in self._schedule.carried}
        return carried | {self._schedule.counted_from: day or UNKNOWN}

    def _ask(self, query: Query, day: date | None) -> Answer:
        return respond(narrowed(self._case._replace(facts=self._facts(day)), query), interview=False)

    def _said(self, answer: Answer, notes: bool) -> list[Finding]:
        """What the local rules say of the permits that may be needed."""
        if answer.verdict == "not_covered":
            return []
        local = {citation.id for citation in answer.citations if citation.level == "local"}
        roles = ("warning", "reason", "note") if notes else ("warning", "reason")
        every = [*answer.findings, *(one for branch in answer.branches for one in branch.findings)]
        return [
            finding
            for finding in dict.fromkeys(every)
            if finding.role in roles
            and local.intersection(finding.cites)
            and self._permits.need_behind(finding.cites).possible
        ]

    def _cited(self, bare: Milestone, said: Iterable[Finding], permits: tuple[str, ...] = ()) -> Milestone:
        """The milestone, with the rules behind it and what they say."""
        said = list(said)
        cites = dict.fromkeys(cite for finding in said for cite in finding.cites)
        need = self._permits.need_of(permits) if permits else self._permits.need_behind(cites)
        wanted = [cite for cite in cites if self._permits.need_behind([cite]).possible]
        return bare._replace(
            task=bare.task.replace("{permit}", self._permits.name_behind(cites)),
            said=(*(finding.text for finding in said), *bare.said),
            citations=tuple(map(self._law.citations.cite, wanted)),
            conditional=need != Need.YES,
            unsettled=need == Need.UNKNOWN,
        )

    def _step(self, step: Step, day: date | None) -> Iterator[Milestone]:
        """A milestone for each date that the step gives, and one in words for whatever else it says."""
        answer = self._ask(step, day)
        said = self._said(answer, step.notes)
        told: set[Finding] = set()
        for figure in answer.figures:
            own = [finding for finding in said if set(finding.cites) & set(figure.cites)]
            if day and own and figure.days_left is not None:
                told.update(own)
                self._assumed |= answer.assumed
                yield self._cited(self._dated(step, day, answer, figure), own, step.permits)
        if rest := [finding for finding in said if finding not in told]:
            bare = Milestone("", _(step.task), _STAGES.get(step.on, Stage.AFTER), _addressee(step, answer))
            yield self._cited(bare, rest, step.permits)

    def _dated(self, step: Step, day: date, answer: Answer, figure: Figure) -> Milestone:
        when = moment(str(answer.values[figure.name]))
        name, task, warning = figure.name, _(step.tasks.get(figure.name, step.task)), ""
        said = [
            finding.text
            for finding in answer.findings
            if finding.kind == "guide" and finding.role == "note" and not isinstance(finding, OtherLawNote)
        ]
        if step.on == "finish":
            name = f"finish_{name}"
            said.append(
                _("If that part of the work is done before your planned finish, count from the earlier day.")
            )
        elif step.on == "issue":
            task = _("{task}, if issued {day}").format(task=task, day=spoken(day))
            said.append(
                _("Count again from the date on your permit: one that is issued earlier ends earlier.")
            )
            if self._finish and day_part(when) < day_part(self._finish):
                warning = _("As planned, it runs out before the work is finished.")
        working = figure.working or ""
        return Milestone(name, task, when, _addressee(step, answer), tuple(said), working, warning=warning)

    def _review(self, notices: list[Milestone]) -> list[Milestone]:
        """The days to apply and to hear back. The notices are a permit holder's, so they come after."""
        review = self._schedule.review
        answer = self._ask(review, None)
        if not self._local or not (said := self._said(answer, notes=True)):
            return []
        applying = Milestone(
            "apply_by", _("Hand in the application"), Stage.BEFORE, answer.office or "", application=True
        )
        if not self._start:
            return [self._cited(applying, said)]
        eve = day_part(self._start) - timedelta(1)
        wanted = min([eve, *(day_part(one.day) for one in notices if one.day)])

        def in_time(days_back: int) -> bool:
            due = self._answer_due(wanted - timedelta(days_back)).value
            return isinstance(due, date) and day_part(due) <= wanted

        days_back = bisect_left(range(LONGEST_REVIEW), True, key=in_time)
        last_day = self._law.calendar.last_open_day(wanted - timedelta(days_back))
        due = self._answer_due(last_day)
        if days_back == LONGEST_REVIEW or not isinstance(due.value, date):
            return [self._cited(applying, said)]
        applying = applying._replace(when=last_day, said=tuple(self._why_that_day(last_day, wanted, eve)))
        hearing_back = Milestone(
            review.value, _("The office's answer is due, if you apply on that last day"), due.value
        )
        rule = [finding for finding in said if finding.role != "note"]
        notes = [finding for finding in said if finding.role == "note"]
        return [
            self._cited(applying._replace(working=due.working), rule),
            self._cited(hearing_back._replace(working=due.working), notes or rule),
        ]

    def _why_that_day(self, last_day: date, wanted: date, eve: date) -> Iterator[str]:
        before_the_start = _(
            "This is the last day on which the office can receive a complete application and owe its answer "
            "by {day}, the day before you start."
        )
        before_a_notice = _(
            "This is the last day on which the office can receive a complete application and owe its answer "
            "by {day}, when your first notice is due."
        )
        yield (before_the_start if wanted == eve else before_a_notice).format(day=spoken(wanted))
        yield _("It leaves no time for corrections, so apply earlier if you can.")
        if self._answer_due(last_day).value != self._answer_due(last_day, self._law.calendar).value:
            yield _("Holidays on which the office may close are not counted, which gives the earlier day.")
        if last_day < self._case.today:
            answered = spoken(self._answer_due(self._case.today).value or "")
            yield _("An application received today would be due its answer by {day}.").format(day=answered)

    def _answer_due(self, received: date, calendar: Calendar | None = None) -> Worked:
        review, law = self._schedule.review, self._law
        facts = self._facts(received) | review.facts
        leaf = law.tree(review.topic).walk(facts, interview=False)
        grants = () if isinstance(leaf, str) else leaf.ruling.grants
        wary = WaryCalendar(law.pack.layers.holidays, (), law.office.closed_days if law.office else ())
        return Sheet(grants, facts, calendar or wary).values.get(review.value, Worked(None, ""))


def _remark(text: str, role: FindingRole = "note") -> Finding:
    return Finding(text=text, role=role, kind="guide")


def _addressee(step: Step, answer: Answer) -> str:
    return (answer.office or "") if step.to_office else ""
