"""Saved cases, what is due and the tally, as plain text for staff."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from grammar.prose import listed
from grammar.values import spoken
from guide.answers.case import SHEET, matter_title, matters
from guide.casework.due import SIDES, Docket, Due, due
from guide.casework.history import Clock, Entry, Timekeeper
from guide.casework.records import Stored
from guide.casework.saved import Reopened, SavedCase
from guide.casework.tally import Tally, count_labels
from guide.law.library import places
from guide.present.card import fact_row
from guide.present.text import paragraphs
from guide.rules.formulas import day_part
from knowledge.vocabulary import vocabulary

NOTHING_DUE = "Nothing is due."
HOW_TO_TICK = "Say “missing” and the numbers of those that are, as in “missing 2, 5-7”."
_MOST_FACTS = 3
_MOST_UNDATED = 5
_LONGEST_NOTE_SHOWN = 80


def matching(cases: Iterable[SavedCase], words: str) -> list[SavedCase]:
    """Those that hold every word, in what their listing shows or in any fact, note or event."""
    wanted = words.casefold().replace("_", " ").split()

    def holds(saved: SavedCase) -> bool:
        stored = saved.stored
        texts = (
            *stored.facts.values(),
            *(one.text for one in stored.notes),
            *(e.event for e in stored.events),
        )
        shown = (saved_text(saved), stored.place or "", stored.topic or "")
        text = " ".join((*shown, *texts)).casefold().replace("_", " ")
        return all(word in text for word in wanted)

    return [saved for saved in cases if not wanted or holds(saved)]


def saved_json(saved: SavedCase) -> dict[str, Any]:
    stored = saved.stored
    return {
        "name": saved.name,
        "label": stored.label,
        "place": stored.place,
        "topic": stored.topic,
        "status": stored.status,
        "complaint": stored.is_complaint,
        "saved_on": stored.today.isoformat(),
        "headline": stored.headline,
    }


def saved_text(saved: SavedCase) -> str:
    stored = saved.stored
    lines = [_heading(saved), f"  {_about(stored)}", f"  {stored.headline or 'Not finished.'}"]
    if stored.events:
        last = max(reversed(stored.events), key=lambda event: event.on[:10])
        lines.append(f"  Last event: {last.event.replace('_', ' ')}, {last.on}")
    if stored.notes:
        note = " ".join(stored.notes[-1].text.split())
        lines.append(f"  Last note: {note[:_LONGEST_NOTE_SHOWN]}{'…' * (len(note) > _LONGEST_NOTE_SHOWN)}")
    return "\n".join(lines)


def _heading(saved: SavedCase) -> str:
    stored = saved.stored
    place = places()[stored.place].name if stored.place in places() else stored.place
    status = f"{stored.status} complaint" if stored.is_complaint else stored.status
    return " · ".join(filter(None, (stored.label, saved.name, place, status)))


def _about(stored: Stored) -> str:
    """The question with its first facts, read no further than listing them needs."""
    facts = vocabulary().facts
    title = matter_title(stored.topic) if stored.topic and stored.topic in matters() else stored.topic or ""
    told = [
        f"{facts[name].label}: {facts[name].shown(text)}"
        for name, text in stored.facts.items()
        if name in facts
    ]
    return " · ".join([title, *told[:_MOST_FACTS]])


def case_text(saved: SavedCase, today: date) -> str:
    stored, keeper = saved.stored, Timekeeper(today)
    case = stored.reopened(saved.path, today).case
    rows = [fact_row(name, value) for name, value in case.facts.items()]
    opening = [
        _heading(saved),
        f"Saved {spoken(stored.today)}: {case.title}",
        *(f"  {row.label}: {row.value}" for row in rows),
        f"  Answer then: {stored.headline or 'Not finished.'}",
        *([f"Closed {spoken(stored.closed_on)}."] if stored.closed_on else []),
    ]
    events = [line for entry in keeper.history(stored) for line in _entry(saved, entry, keeper)]
    notes = [f"- {spoken(note.on)}: {note.text}".replace("\n", "\n  ") for note in stored.notes]
    return paragraphs("\n".join(opening), _titled("Events:", events), _titled("Notes:", notes))


def opened_text(reopened: Reopened) -> str:
    """A case that the office has worked on opens with its history."""
    saved, stored = reopened.saved, reopened.saved.stored
    worked_on = stored.label or stored.events or stored.notes or stored.closed_on
    return paragraphs(reopened.preface, case_text(saved, reopened.case.today) if worked_on else "")


def recorded_text(saved: SavedCase, event: tuple[str, date], today: date) -> str:
    """What was just recorded, and the dates that run now."""
    (name, on), keeper = event, Timekeeper(today)
    kind, history = keeper.kind(name), keeper.history(saved.stored)
    lines = [f"Recorded on {saved.title}: {kind.label}, {spoken(on)}."]
    if kind.ends and day_part(on) > today:
        lines.append("That day is still to come, yet it is taken as done. Strike it if it is a mistake.")
    days = [entry.step.on for entry in history if entry.step.event == name]
    if others := [spoken(day) for day in days if day and day != on]:
        lines.append(f"The same event stands on {listed(others)} too. Strike this one if it is a mistake.")
    for entry in history:
        if (entry.step.event, entry.step.on) == event and entry.step.case and not entry.clocks:
            lines.append(_no_date(entry))
    running = [clock for entry in history for clock in entry.running if not saved.stored.closed_on]
    return "\n".join([*lines, *(f"- {_running(due(saved, clock, today))}" for clock in running)])


def closed_text(saved: SavedCase) -> str:
    events = {event.event for event in saved.stored.events}
    unended = "discharge_found" in events and "discharge_ended" not in events
    caution = " Its discharge is not recorded as ended, so the tally will not count it so." * unended
    return f"Closed {saved.title}. Its dates no longer show as due.{caution}"


def _entry(saved: SavedCase, entry: Entry, keeper: Timekeeper) -> Iterator[str]:
    step = entry.step
    label = matter_title(SHEET) if step.event == SHEET else keeper.kind(step.event).label
    yield f"- {spoken(step.on) if step.on else 'No date'}: {label}"
    for clock in entry.clocks:
        if (later := entry.ended.get(clock.value)) and later.on:
            late = day_part(later.on) > day_part(clock.when) and not clock.doubt
            yield f"  - {_stopped(clock)}: ended {'late, ' * late}on {spoken(later.on)}"
        elif saved.stored.closed_on:
            yield f"  - {_stopped(clock)}"
        else:
            yield f"  - {_running(due(saved, clock, keeper.today))}"
    if step.case and not entry.clocks:
        yield f"  - {_no_date(entry)}"


def _no_date(entry: Entry) -> str:
    if not entry.step.on:
        return "No date can be counted until the day of this is known."
    return "The text that we hold gives no date to count from this. That does not mean there is none."


def _stopped(clock: Clock) -> str:
    return f"{clock.label} {spoken(clock.when)} [{clock.section}]"


def _running(one: Due) -> str:
    clock = one.clock
    text = (
        f"{clock.label} {spoken(clock.when)} ({one.standing}), {SIDES[clock.whose].lower()} [{clock.section}]"
    )
    return f"{text}. {clock.doubt}." if clock.doubt else text


def due_text(found: Docket) -> str:
    sides = [_titled(f"{title}:", list(map(_due_line, found.side(whose)))) for whose, title in SIDES.items()]
    return paragraphs(*sides) or NOTHING_DUE


def _due_line(one: Due) -> str:
    clock = one.clock
    line = f"- {spoken(clock.when)} ({one.standing}) · {one.saved.title} · {clock.label} [{clock.section}]"
    return f"{line}\n  {clock.doubt}." if clock.doubt else line


def undated_text(found: Docket) -> str:
    if not found.undated:
        return ""
    names = "; ".join(saved.title for saved in found.undated[:_MOST_UNDATED])
    more = f"; and {len(found.undated) - _MOST_UNDATED:,} more" * (len(found.undated) > _MOST_UNDATED)
    return f"Open, with no date that the guide can count, though there may be one: {names}{more}."


def docket_text(found: Docket) -> str:
    return paragraphs(due_text(found), undated_text(found), *found.faults)


def checklist_text(items: list[tuple[str, str]]) -> str:
    lines: list[str] = []
    for number, (title, item) in enumerate(items, 1):
        if f"{title}:" not in lines:
            lines.append(f"{title}:")
        lines.append(f"{number:>3}. {item}")
    return "\n".join(lines)


def tally_text(tally: Tally) -> str:
    rows = [f"{tally.counts[name]:>6,}  {label}" for name, label in count_labels().items()]
    where = f" ({', '.join(tally.places)})" if tally.places else ""
    caution = "Only what was saved and recorded here is counted."
    return paragraphs(_titled(f"Tally for {tally.year}{where}:", rows), caution)


def _titled(title: str, lines: list[str]) -> str:
    return "\n".join([title, *lines]) if lines else ""
