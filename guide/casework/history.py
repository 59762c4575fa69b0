"""A saved case's history, and the dates that each step of it sets running under the place's own rules."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import cache
from typing import NamedTuple

from grammar.values import UNKNOWN, Value, moment
from guide.answers.case import SHEET, Case
from guide.answers.respond import respond
from guide.answers.sheet.project import project_sheet
from guide.casework.records import Particulars, Stored
from guide.casework.recount import Recount
from guide.errors import Refusal
from guide.models import Answer, Citation, Figure, Values
from guide.present.card import short_label
from guide.rules.formulas import Worked, day_part
from knowledge.casework import EventKind, Whose, casework, event_kinds
from knowledge.vocabulary import vocabulary

DEADLINE = "deadline"
SPILL = "spill"
SET_BY_THE_OFFICE = "set by the office"
_UNCLEAR = "The text leaves it unclear whether this date applies"
_PROJECTED = "Projected from the planned dates of the work"


class Step(NamedTuple):
    """One thing that happened: an event that was recorded, or one that the saved question told of."""

    event: str
    on: date | None
    case: Case | None
    """What to ask the rules. None for a record of the office's own."""


class Clock(NamedTuple):
    value: str
    label: str
    when: date
    whose: Whose
    section: str
    doubt: str = ""
    """What the date rests on that is not known. It is then the earliest that it can be."""
    working: str = ""


class Entry(NamedTuple):
    step: Step
    clocks: tuple[Clock, ...]
    ended: Mapping[str, Step]
    """By value, the later step that stopped the clock."""

    @property
    def running(self) -> list[Clock]:
        return [clock for clock in self.clocks if clock.value not in self.ended]


class Timekeeper:
    """Works out histories as of one day. Cases with the same facts share the work."""

    def __init__(self, today: date) -> None:
        self.today = today
        self.kinds = event_kinds()
        self._clocks: dict[object, tuple[Clock, ...]] = {}
        self._models: dict[object, tuple[tuple[Clock, ...], Recount]] = {}
        self._recorded = cache(self._step_of)
        words = vocabulary()
        self._ruled = words.facts["event"].choices
        # What is known of the matter carries over to a later event. What was said of another event does not.
        of_an_event = {name for name, fact in words.facts.items() if "event" in (name, *fact.belongs_to)}
        self._lasting = [name for name in words.topics[DEADLINE].facts if name not in of_an_event]

    def kind(self, event: str) -> EventKind:
        return self.kinds.get(event) or EventKind(label=event.replace("_", " ").capitalize())

    def steps(self, stored: Stored) -> list[Step]:
        """In the order of their dates."""
        told = {(step.event, step.on): step for one in (*stored.also, stored) for step in self._told(one)}
        lasting = tuple((name, text) for name, text in stored.facts.items() if name in self._lasting)
        recorded = [self._recorded(stored.place, lasting, one.event, one.on) for one in stored.events]
        steps = [*told.values(), *(step for step in recorded if (step.event, step.on) not in told)]
        steps.sort(key=lambda step: day_part(step.on) if step.on else date.min)
        for at, step in enumerate(steps):
            if step.event in self.kinds and (fact := self.kinds[step.event].gives) and step.on:
                self._supply(steps, at, fact, step.on)
        return steps

    def history(self, stored: Stored) -> list[Entry]:
        steps = self.steps(stored)
        return [Entry(step, self.clocks(step), self._ended(steps, at)) for at, step in enumerate(steps)]

    def running(self, steps: list[Step]) -> Iterator[Clock]:
        """The same as the history's, counting only the dates that have not ended."""
        for at, step in enumerate(steps):
            clocks, recount = self._model(step)
            ended = self._ended(steps, at) if clocks else {}
            if not (left := [clock for clock in clocks if clock.value not in ended]):
                continue
            if recount and recount.complete and step.case:
                worked = recount.worked(step.case.facts)
                yield from (_recounted(clock, worked[clock.value]) for clock in left)
            else:
                yield from (clock for clock in self.clocks(step) if clock.value not in ended)

    def starts_a_clock(self, step: Step) -> bool:
        return bool(self._model(step)[0])

    def _model(self, step: Step) -> tuple[tuple[Clock, ...], Recount | None]:
        """The clocks of the first step that was like this one in all but its days."""
        if not (case := step.case) or case.topic != DEADLINE or "notified_date" in case.facts:
            return self.clocks(step), None
        shape = [(name, type(one) if isinstance(one, date) else one) for name, one in case.facts.items()]
        key = (case.place, *shape, case.doubted)
        if key not in self._models:
            self._models[key] = self.clocks(step), Recount(case)
        return self._models[key]

    def _ended(self, steps: list[Step], at: int) -> dict[str, Step]:
        later = reversed(steps[self._start(steps, at) + 1 :])
        return {value: step for step in later for value in self.kind(step.event).ends}

    def _start(self, steps: list[Step], at: int) -> int:
        """A date set by the office lies ahead, and runs from the notice or the appeal that it was set for."""
        if steps[at].case:
            return at
        follows = self.kind(steps[at].event).follows
        return max((before for before in range(at) if steps[before].event in follows), default=-1)

    def clocks(self, step: Step) -> tuple[Clock, ...]:
        if not (case := step.case):
            due = self.kind(step.event).due
            return (
                (Clock(due.value, due.label, step.on, due.whose, SET_BY_THE_OFFICE),)
                if due and step.on
                else ()
            )
        key = (case.place, case.matter, *case.facts.items(), case.doubted)
        if key not in self._clocks:
            found = _projected(case) if case.sheet else clocks_of(respond(case, interview=False))
            self._clocks[key] = tuple(found)
        return self._clocks[key]

    def _told(self, asked: Particulars) -> Iterator[Step]:
        """A question about the fine still holds the notice that led to it."""
        matter = DEADLINE if about_enforcement(asked.topic) else asked.topic
        event = asked.facts.get("event") if matter == DEADLINE else matter
        if asked.place and matter in (DEADLINE, SPILL, SHEET) and event and event != UNKNOWN:
            case = asked.as_case(self.today).about(matter)
            on = case.facts.get("event_date")
            yield Step(event, on if isinstance(on, date) else None, case)

    def _step_of(
        self, place: str | None, lasting: tuple[tuple[str, str], ...], event: str, written: str
    ) -> Step:
        try:
            on = moment(written)
        except ValueError:
            raise Refusal(f"The date {written} of {event} is no day of the calendar.") from None
        if not place or event not in self._ruled:
            return Step(event, on, None)
        facts: dict[str, Value] = {"event": event, "event_date": on}
        if lasting:
            facts |= Particulars(place=None, topic=None, facts=dict(lasting)).as_case(self.today).facts
        return Step(event, on, Case(place, DEADLINE, facts, self.today))

    def _supply(self, steps: list[Step], at: int, fact: str, value: date) -> None:
        """To the last step before it that can use the fact."""
        follows = self.kinds[steps[at].event].follows or (SPILL,)
        for before in reversed(range(at)):
            if (case := steps[before].case) and steps[before].event in follows:
                known = case._replace(facts={**case.facts, fact: value}, doubted=case.doubted - {fact})
                steps[before] = steps[before]._replace(case=known)
                return


def about_enforcement(topic: str | None) -> bool:
    """Whether it asks about a notice or what follows from one, and not about the act itself."""
    topics = vocabulary().topics
    return topic in topics and topics[topic].group == topics[DEADLINE].group


def clocks_of(answer: Answer) -> Iterator[Clock]:
    """The answer's dates. One that turns on something unknown is given at its earliest, with that doubt."""
    sure = {figure.name for figure in answer.figures if figure.days_left is not None} & answer.values.keys()
    for figure in answer.figures:
        if figure.name in sure and not _done(answer, figure.name):
            yield _clock(answer, figure, answer.values, _doubt(answer, figure.name))
    possible = [
        _clock(answer, figure, branch.values, branch.when)
        for branch in answer.branches
        for figure in branch.figures
        if figure.days_left is not None and figure.name not in sure and not _done(answer, figure.name)
    ]
    possible.sort(key=lambda clock: clock.when.isoformat(), reverse=True)
    yield from {clock.value: clock for clock in possible}.values()


def _recounted(clock: Clock, worked: Worked) -> Clock:
    assert isinstance(worked.value, date)
    return clock._replace(when=worked.value, working=worked.working if clock.working else "")


def _doubt(answer: Answer, value: str) -> str:
    if answer.verdict == "unclear":
        return _UNCLEAR
    words = vocabulary()
    dates = (name for name in answer.assumed if words.facts[name].kind == "date")
    if guessed := [name for name in dates if name != words.values[value].met_by]:
        noun = casework().nouns.get(guessed[0]) or words.facts[guessed[0]].noun
        return f"At the earliest, since {noun} is not recorded"
    return ""


def _done(answer: Answer, value: str) -> bool:
    done = answer.facts.get(vocabulary().values[value].met_by or "", "")
    return done[:1].isdigit() and done[:10] <= str(answer.today)


def _clock(answer: Answer, figure: Figure, values: Values, doubt: str) -> Clock:
    return Clock(
        value=figure.name,
        label=figure.label,
        when=moment(str(values[figure.name])),
        whose=_whose(figure.name),
        section=_sections(one for one in answer.citations if one.id in figure.cites),
        doubt=doubt,
        working=figure.working or "",
    )


def _projected(case: Case) -> Iterator[Clock]:
    for one in project_sheet(case).timeline.deadlines():
        if one.day:
            yield Clock(one.name, one.title, one.day, _whose(one.name), _sections(one.citations), _PROJECTED)


def _whose(value: str) -> Whose:
    declared = vocabulary().values.get(value)
    return "office" if declared and declared.duty == "office" else "theirs"


def _sections(citations: Iterable[Citation]) -> str:
    return "; ".join(dict.fromkeys(map(short_label, citations)))
