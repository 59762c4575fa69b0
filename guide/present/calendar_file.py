"""A list of events as an iCalendar file."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from icalendar import Alarm, Calendar, Event

from grammar.translation import ENGLISH, language
from guide.present.events import CalendarEvent
from guide.present.text import printable

# An all-day event begins at midnight, so these ring at 9 a.m.: a week before, and the day before.
_BEFORE_A_DAY = (timedelta(days=6, hours=15), timedelta(hours=15))
_BEFORE_A_TIME = (timedelta(days=1), timedelta(hours=2))
# Exchange rejects an event with no end.
_LENGTH_OF_A_TIME = timedelta(minutes=15)


def as_calendar(events: Iterable[CalendarEvent]) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Stormwater Guide//Deadlines//EN")
    calendar.add("version", "2.0")
    for event in events:
        calendar.add_component(_component(event))
    calendar.add_missing_timezones()
    return bytes(calendar.to_ical())


def _component(event: CalendarEvent) -> Event:
    timed, summary = isinstance(event.when, datetime), printable(event.summary)
    component = Event()
    component.add("uid", f"{sha256(event.key.encode()).hexdigest()[:32]}@stormwater-guide")
    component.add("dtstamp", datetime.now(UTC).replace(microsecond=0))
    declared = {} if language() == ENGLISH else {"language": language()}
    component.add("summary", summary, declared)
    component.add("description", printable(event.description), declared)
    component.add("transp", "TRANSPARENT")
    component.add("dtstart", event.when)
    component.add("dtend", event.when + (_LENGTH_OF_A_TIME if timed else timedelta(days=1)))
    for ahead in _BEFORE_A_TIME if timed else _BEFORE_A_DAY:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", -ahead)
        component.add_component(alarm)
    return component
