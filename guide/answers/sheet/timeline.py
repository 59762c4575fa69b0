"""Works a project's dates back from its planned start, by the place's own deadline rules."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from grammar.values import UNKNOWN, Value, moment, spoken, spoken_days
from guide.answers.sheet.milestones import Milestone, Timeline
from guide.answers.sheet.permits import Need, Permits, consult, points_elsewhere
from guide.models import Answer, Citation, Figure, Finding, FindingRole
from guide.rules.calendar import Calendar, Closure
from guide.rules.formulas import Sheet, Worked, day_part
from knowledge.project_sheet import Query, StateNotice, Step, plan

LONGEST_REVIEW = 1500
"""How many days back the search for the day to apply goes."""

_STAGES = {"start": "before", "during": "during", "finish": "after", "after": "after", "issue": "after"}


def _remark(text: str, role: FindingRole = "note") -> Finding:
    return Finding(text=text, role=role, kind="guide")


class _Wary(Calendar):
    """Takes each doubtful day as closed. That lengthens a review, and so gives the earlier day to apply."""

    def closure(self, day: date) -> Closure | None:
        found = super().closure(day)
        return found and found._replace(certain=True)


class Planner:
    def __init__(self, permits: Permits) -> None:
        self._permits = permits
        self._law = permits.law
        self._case = permits.case
        self._schedule, self._say = plan().timeline, plan().say
        self._start, self._finish = self._given(self._schedule.start), self._given(self._schedule.finish)
        self._local = permits.need_of(permits.needs).possible
        self.assumed: dict[str, str] = {}
        """What the steps of the timeline took as usual."""

    def facts_needed(self) -> Iterator[str]:
        """The planned dates that would put something on the timeline."""
        if self._local or self._state_notices():
            yield self._schedule.start
        counted_on = (one for step in self._steps("finish", "issue") for one in self._step(step, self._start))
        if self._start and any(one.when for one in counted_on):
            yield self._schedule.finish

    def timeline(self) -> Timeline:
        self.assumed = {}
        notices = [one for step in self._steps("start") for one in self._step(step, self._start)]
        review = self._review(notices)
        issued = review[-1].when if review and review[-1].when else self._start
        days = {"finish": self._finish, "issue": issued}
        later = [
            one
            for step in self._steps("during", "finish", "after", "issue")
            for one in self._step(step, days.get(step.on))
        ]
        local = [*review, *notices, *later]
        state = [self._state_notice(notice) for notice in self._state_notices()]
        if not local and not state:
            return Timeline(self._case.today, (_remark(self._say.no_dates),), ())
        own = [
            Milestone(name, title, day, planned=True)
            for name, title, day in (
                (self._schedule.start, self._say.start, self._start),
                (self._schedule.finish, self._say.finish, self._finish),
            )
            if day
        ]
        too_late = any(one.when and one.when < self._case.today for one in [*review[:1], *state])
        ordered = sorted([*review, *state, *notices, *own, *later], key=self._position)
        return Timeline(
            self._case.today, tuple(self._remarks(bool(local), too_late)), tuple(ordered), too_late
        )

    def _remarks(self, local: bool, too_late: bool) -> Iterator[Finding]:
        if too_late:
            yield _remark(f"{self._say.too_late} {self._say.too_late_advice}", "warning")
        if not self._start:
            yield _remark(self._say.no_start)
        elif day_part(self._start) < self._case.today:
            yield _remark(self._say.start_passed, "warning")
        if not local:
            yield _remark(self._say.no_local_dates)

    def _position(self, milestone: Milestone) -> tuple[date, int]:
        if milestone.when:
            return day_part(milestone.when), 0
        stages, start = plan().stages, day_part(self._start or self._case.today)
        days = {stages["before"]: date.min, stages["during"]: start}
        return days.get(milestone.stage, date.max), 1

    def _given(self, name: str) -> date | None:
        value = self._case.facts.get(name)
        return value if isinstance(value, date) else None

    def _steps(self, *days: str) -> list[Step]:
        return [step for step in self._schedule.step if self._local and step.on in days]

    def _facts(self, day: date | None) -> dict[str, Value]:
        carried = {name: value for name, value in self._case.facts.items() if name in self._schedule.carried}
        return carried | {self._schedule.counted_from: day or UNKNOWN}

    def _ask(self, query: Query, day: date | None) -> Answer:
        return consult(self._case._replace(facts=self._facts(day)), query, interview=False)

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

    def _milestone(
        self, name: str, title: str, said: Iterable[Finding], more: Iterable[str] = ()
    ) -> Milestone:
        said = list(said)
        cites = dict.fromkeys(cite for finding in said for cite in finding.cites)
        need = self._permits.need_behind(cites)
        return Milestone(
            name,
            title if need == Need.YES else self._say.if_needed.format(title=title),
            said=(*(finding.text for finding in said), *more),
            citations=tuple(map(self._citation, filter(self._is_wanted, cites))),
            unsettled=need == Need.UNKNOWN,
        )

    def _is_wanted(self, provision: str) -> bool:
        return self._permits.need_behind([provision]).possible

    def _citation(self, provision: str) -> Citation:
        return self._law.citations.cite(provision)

    def _step(self, step: Step, day: date | None) -> Iterator[Milestone]:
        """A milestone for each date that the step gives, and one in words for whatever else it says."""
        answer = self._ask(step, day)
        said = self._said(answer, step.notes)
        told: set[Finding] = set()
        for figure in answer.figures:
            own = [finding for finding in said if set(finding.cites) & set(figure.cites)]
            if day and own and figure.days_left is not None:
                told.update(own)
                self.assumed |= answer.assumed
                yield self._dated(step, day, answer, figure, own)
        if rest := [finding for finding in said if finding not in told]:
            yield self._milestone("", step.title, rest)._replace(stage=plan().stages[_STAGES[step.on]])

    def _dated(self, step: Step, day: date, answer: Answer, figure: Figure, said: list[Finding]) -> Milestone:
        when = moment(str(answer.values[figure.name]))
        more = [
            finding.text
            for finding in answer.findings
            if finding.kind == "guide" and finding.role == "note" and not points_elsewhere(self._law, finding)
        ]
        name, title = figure.name, figure.label
        if step.on == "finish":
            name, title = f"finish_{name}", step.title
            more.append(self._say.finish_caution)
        elif step.on == "issue":
            title = self._say.if_issued.format(title=title, date=spoken(day))
            if self._finish and day_part(when) < day_part(self._finish):
                more.append(self._say.ends_too_soon)
            more.append(self._say.issue_caution)
        return self._milestone(name, title, said, more)._replace(
            when=when, status=self._status(when), working=figure.working or ""
        )

    def _review(self, notices: list[Milestone]) -> list[Milestone]:
        """The days to apply and to hear back. The notices are a permit holder's, so they come after."""
        review, say = self._schedule.review, self._say
        if not self._local or not (said := self._said(self._ask(review, None), notes=True)):
            return []
        in_words = [self._milestone("", say.review, said)._replace(stage=plan().stages["before"])]
        if not self._start:
            return in_words
        eve = day_part(self._start) - timedelta(1)
        wanted = min([eve, *(day_part(one.when) for one in notices if one.when)])

        def in_time(days_back: int) -> bool:
            due = self._answer_due(wanted - timedelta(days_back)).value
            return isinstance(due, date) and day_part(due) <= wanted

        days_back = bisect_left(range(LONGEST_REVIEW), True, key=in_time)
        last_day = self._law.calendar.last_open_day(wanted - timedelta(days_back))
        due = self._answer_due(last_day)
        if days_back == LONGEST_REVIEW or not isinstance(due.value, date):
            return in_words
        reason = say.for_start if wanted == eve else say.for_notice
        more = [say.apply_why.format(date=spoken(wanted), reason=reason)]
        if due.value != self._answer_due(last_day, self._law.calendar).value:
            more.append(say.doubtful_days)
        if last_day < self._case.today:
            more.append(
                say.if_applied_today.format(date=spoken(self._answer_due(self._case.today).value or ""))
            )
        rule = [finding for finding in said if finding.role != "note"]
        notes = [finding for finding in said if finding.role == "note"]
        return [
            self._milestone("apply_by", say.apply, rule, more)._replace(
                when=last_day, status=self._status(last_day), working=due.working
            ),
            self._milestone(review.value, say.decision, notes or rule)._replace(
                when=due.value, working=due.working
            ),
        ]

    def _answer_due(self, received: date, calendar: Calendar | None = None) -> Worked:
        review, law = self._schedule.review, self._law
        facts = self._facts(received) | review.facts
        leaf = law.tree(review.topic).walk(facts, interview=False)
        grants = () if isinstance(leaf, str) else leaf.ruling.grants
        layers = law.pack.layers
        wary = _Wary(layers.holidays, (), law.office.closed_days if law.office else ())
        return Sheet(grants, facts, calendar or wary).values.get(review.value, Worked(None, ""))

    def _state_notices(self) -> list[StateNotice]:
        return [notice for notice in self._schedule.state_notice if self._calling_for(notice)]

    def _calling_for(self, notice: StateNotice) -> list[Finding]:
        found = self._permits.state_findings()
        return [one for one in found if one.role != "background" and notice.source in one.cites]

    def _state_notice(self, notice: StateNotice) -> Milestone:
        """The local office's closed days are not the state's, so they play no part here."""
        due = Sheet((), self._case.facts, _Wary(self._law.pack.layers.holidays)).work(notice.due)
        sure = self._permits.surely_holds(notice.finding)
        milestone = Milestone(
            "state_apply_by",
            notice.title if sure else self._say.if_needed.format(title=notice.title),
            stage=plan().stages["before"],
            said=tuple(finding.text for finding in self._calling_for(notice)),
            citations=(self._citation(notice.source),),
            unsettled=not sure,
        )
        if not isinstance(due.value, date):
            return milestone
        return milestone._replace(
            when=due.value,
            status=self._status(due.value),
            said=(*milestone.said, notice.caution),
            working=due.working,
        )

    def _status(self, when: date) -> str:
        left = (day_part(when) - self._case.today).days
        days = spoken_days(abs(left))
        return "today" if not left else f"in {days}" if left > 0 else f"passed {days} ago"
