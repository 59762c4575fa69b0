"""A year's counts from the saved cases, for the yearly storm sewer report."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from guide.casework.history import SPILL, Timekeeper
from guide.casework.records import Stored
from guide.casework.saved import read_shelf
from guide.errors import Refusal
from knowledge.casework import casework


class Tally(NamedTuple):
    year: int
    counts: dict[str, int]
    places: list[str]
    """Those that the counts come from."""
    faults: list[str]


def count_labels() -> dict[str, str]:
    return {
        "complaints": "Complaints",
        "spills": "Spills",
        **{name: count.label for name, count in casework().tally.items()},
        "cases_opened": "Cases opened",
        "cases_closed": "Cases closed",
    }


def tally_of(year: int, today: date, place: str | None = None) -> Tally:
    shelf, keeper = read_shelf(), Timekeeper(today)
    total, places = Counter[str](), set[str]()
    for saved in shelf.cases:
        if place in (None, saved.stored.place):
            try:
                counted = [name for name, day in _counted(saved.stored, keeper) if day.year == year]
            except Refusal as refusal:
                shelf.faults.append(f"{saved.path} is left out. {refusal}")
                continue
            total.update(counted)
            if counted and saved.stored.place:
                places.add(saved.stored.place)
    return Tally(year, {name: total[name] for name in count_labels()}, sorted(places), shelf.faults)


def _counted(stored: Stored, keeper: Timekeeper) -> Iterator[tuple[str, date]]:
    """Each thing counts in the year of its own date. One told of with no date counts on the day of saving."""
    yield "cases_opened", stored.today
    if stored.is_complaint:
        yield "complaints", stored.today
    if stored.closed_on:
        yield "cases_closed", stored.closed_on
    for step in keeper.steps(stored):
        day = step.on or stored.today
        if step.event == SPILL:
            yield "spills", day
        yield from ((name, day) for name, count in casework().tally.items() if step.event in count.events)
