"""What a clerk adds to a saved case: notes, events, a label, and its closing."""

from datetime import date
from typing import Any, NamedTuple

from grammar.values import Unreadable, spoken, written
from guide.answers.case import Case
from guide.casework.history import Timekeeper
from guide.casework.records import Event, Note, Stored
from guide.casework.saved import SavedCase, amend, answered, checked_label
from guide.errors import Refusal
from guide.language.replies import read_reply
from guide.present.text import printable
from guide.rules.formulas import day_part
from knowledge.vocabulary import vocabulary

LONGEST_NOTE = 6000


class Change(NamedTuple):
    """All of it is recorded, or none."""

    notes: tuple[str, ...] = ()
    event: tuple[str, date] | None = None
    strike: str | None = None
    """An event whose last record was a mistake."""
    label: str | None = None
    closed: bool | None = None


def read_day(text: str, today: date) -> date:
    day = read_reply(vocabulary().facts["event_date"], text, today)
    if not isinstance(day, date):
        raise Unreadable("An event needs its date, such as March 9 or 2027-03-09.")
    return day


def record(saved: SavedCase, change: Change, today: date) -> SavedCase:
    return amend(saved.path, lambda now: _changed(now.stored, change, Timekeeper(today)))


def replace_facts(saved: SavedCase, case: Case, waiting: tuple[Case, ...]) -> SavedCase:
    """Its day, label, notes and events stay, and a note keeps the answer that it had."""

    def changes(now: SavedCase) -> dict[str, Any]:
        old, keeper = now.stored, Timekeeper(case.today)
        fields = answered(case._replace(today=old.today), waiting) | (
            {"role": "witness"} if old.is_complaint else {}
        )
        kept = {step.event for step in keeper.steps(Stored.model_validate(old.model_dump() | fields))}
        if lost := [step.event for step in keeper.steps(old) if step.event not in kept]:
            raise Refusal(
                f"That would drop “{keeper.kind(lost[0]).label}” and its dates from {now.title}. "
                "Record what happened next as an event, or save this under another label."
            )
        facts = ", ".join(f"{name} = {text}" for name, text in old.facts.items())
        note = (
            f"The facts were replaced. They were: {facts or 'none'}. The answer was: {old.headline or 'none'}"
        )
        return fields | _changed(old, Change(notes=(note,)), keeper)

    return amend(saved.path, changes)


def _changed(stored: Stored, change: Change, keeper: Timekeeper) -> dict[str, Any]:
    notes, closed_on = list(map(_checked_note, change.notes)), stored.closed_on
    if change.strike:
        stored, struck = _without(stored, change.strike)
        notes.append(f"Struck from the record: {keeper.kind(struck.event).label}, {struck.on}.")
    if change.event:
        if closed_on and change.closed is None:
            raise Refusal("The case is closed, so no date would run. Reopen it first.")
        name = change.event[0]
        if keeper.kind(name).due and any(event.event == name for event in stored.events):
            stored, moved = _without(stored, name)
            notes.append(f"{keeper.kind(name).label} was {moved.on} until it was set again.")
        stored = _with(stored, *change.event, keeper)
    if change.closed is not None:
        closed_on = (closed_on or keeper.today) if change.closed else None
    every_note = (*stored.notes, *(Note(on=keeper.today, text=text) for text in notes))
    return {
        "label": stored.label if change.label is None else checked_label(change.label),
        "closed_on": closed_on and closed_on.isoformat(),
        "notes": [note.model_dump(mode="json") for note in every_note],
        "events": [event.model_dump() for event in stored.events],
    }


def _checked_note(text: str) -> str:
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A note may have {LONGEST_NOTE:,} characters at most. Split it in two.")
    if not (note := printable(text).strip()):
        raise Refusal("The note is empty.")
    return note


def _with(stored: Stored, name: str, on: date, keeper: Timekeeper) -> Stored:
    kind = keeper.kind(name)
    before = [step for step in keeper.steps(stored) if step.event in kind.follows and step.on]
    if before and (first := before[0].on) and day_part(on) < day_part(first):
        earlier = keeper.kind(before[0].event).label
        raise Refusal(f"{spoken(on)} is too early: it must follow “{earlier}”, of {spoken(first)}.")
    event = Event(event=name, on=written(on))
    return stored if event in stored.events else stored.model_copy(update={"events": (*stored.events, event)})


def _without(stored: Stored, name: str) -> tuple[Stored, Event]:
    if not (found := [event for event in stored.events if event.event == name]):
        raise Refusal(f"No {name} has been recorded on this case.")
    kept = tuple(event for event in stored.events if event != found[-1])
    return stored.model_copy(update={"events": kept}), found[-1]
