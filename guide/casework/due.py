"""What falls due across all the open cases."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from grammar.values import spoken, spoken_days, written
from guide.casework.history import Clock, Timekeeper
from guide.casework.saved import SavedCase, read_shelf
from guide.errors import Refusal
from guide.law.library import open_law
from guide.present.events import CalendarEvent
from guide.rules.formulas import day_part
from knowledge.casework import Whose
from knowledge.files import DataError
from knowledge.vocabulary import vocabulary

SIDES: dict[Whose, str] = {"office": "For the office", "theirs": "For the other side"}
COLUMNS = ("name", "label", "value", "date", "days_left", "whose", "what", "section", "doubt", "place")


class Due(NamedTuple):
    saved: SavedCase
    clock: Clock
    days_left: int

    @property
    def standing(self) -> str:
        """A date is never called missed on an assumption."""
        days = spoken_days(abs(self.days_left))
        if self.days_left >= 0:
            return f"{days} left" if self.days_left else "today"
        if (declared := vocabulary().values.get(self.clock.value)) and declared.duty == "none":
            return f"{days} ago"
        return f"may be {days} overdue" if self.clock.doubt else f"{days} overdue"

    def cells(self) -> tuple[str | int | date, ...]:
        """One for each of `COLUMNS`."""
        saved, clock = self.saved, self.clock
        keys = (saved.name, saved.stored.label, clock.value, clock.when, self.days_left, clock.whose)
        return (*keys, clock.label, clock.section, clock.doubt, saved.stored.place or "")


class Docket(NamedTuple):
    dates: list[Due]
    """The earliest first, and so the overdue."""
    undated: list[SavedCase]
    """Open cases in which something happened last that has no date that we can count."""
    faults: list[str]

    def side(self, whose: Whose) -> list[Due]:
        return [one for one in self.dates if one.clock.whose == whose]


def docket(today: date, days: int | None = None) -> Docket:
    shelf, keeper = read_shelf(), Timekeeper(today)
    found = Docket([], [], shelf.faults)
    for saved in shelf.cases:
        if saved.stored.closed_on:
            continue
        try:
            steps = keeper.steps(saved.stored)
            running = [due(saved, clock, today) for clock in keeper.running(steps)]
        except (Refusal, DataError) as error:
            found.faults.append(f"{saved.path} is left out. {error}")
            continue
        found.dates.extend(one for one in running if days is None or one.days_left <= days)
        if not running and steps and steps[-1].case and not keeper.starts_a_clock(steps[-1]):
            found.undated.append(saved)
    found.dates.sort(key=lambda one: one.clock.when.isoformat())
    return found


def due(saved: SavedCase, clock: Clock, today: date) -> Due:
    return Due(saved, clock, (day_part(clock.when) - today).days)


def due_events(dates: list[Due]) -> Iterator[CalendarEvent]:
    for saved, clock, _ in dates:
        when = clock.when
        if isinstance(when, datetime) and saved.stored.place:
            when = when.replace(tzinfo=open_law(saved.stored.place).zone)
        about = (
            f"{SIDES[clock.whose]}: {clock.label} {spoken(clock.when)} [{clock.section}]",
            clock.working and f"Counted as {clock.working}",
            clock.doubt,
            f"To see the case, run: guide case {saved.name}",
        )
        summary = f"{saved.title}: {clock.label} ({SIDES[clock.whose].lower()})"
        key = f"{saved.name} {clock.value} {written(clock.when)}"
        yield CalendarEvent(key, when, summary, "\n".join(filter(None, about)))
