"""Counts business days, knowing which days close an office and which only may."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from grammar.translation import N_, _
from knowledge.schema import Holiday

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_BESIDE_A_WEEKEND = {
    "Saturday": (-1, N_("the Friday before {holiday}")),
    "Sunday": (1, N_("the Monday after {holiday}")),
}


class Closure(NamedTuple):
    day: date
    name: str
    certain: bool
    wording: str = "{holiday}"

    @property
    def spoken(self) -> str:
        return _(self.wording).format(holiday=_(self.name))


class Count(NamedTuple):
    end: date
    closures: tuple[Closure, ...]
    """The weekdays along the way that close the office, or may."""


def day_of(holiday: Holiday, year: int) -> date:
    first = date(year, holiday.month, holiday.day)
    ahead = (WEEKDAYS.index(holiday.weekday) - first.weekday()) % 7 if holiday.weekday else 0
    return first + timedelta(ahead)


def is_weekend(day: date) -> bool:
    return day.weekday() >= 5


class Calendar:
    """`closed_days` is an office's own list. It settles the doubtful holidays of each year that it names."""

    def __init__(
        self,
        holidays: Sequence[Holiday],
        zones: Sequence[str] = (),
        closed_days: Collection[date] = (),
    ) -> None:
        self._holidays = holidays
        self._zones = [ZoneInfo(name) for name in zones]
        self._closed_days = closed_days
        self._years: dict[int, dict[date, Closure]] = {}

    def closure(self, day: date) -> Closure | None:
        if day.year not in self._years:
            self._years[day.year] = self._closures(day.year)
        return self._years[day.year].get(day)

    def surely_open(self, day: date) -> bool:
        return not is_weekend(day) and not self.closure(day)

    def business_days(self, start: date, count: int) -> Count:
        """A doubtful day gives the earlier date: it is open going forward, and closed going back."""
        step = 1 if count > 0 else -1
        day, closures = start, []
        while count:
            day += timedelta(step)
            if is_weekend(day):
                continue
            if closure := self.closure(day):
                closures.append(closure)
            if not closure or (step > 0 and not closure.certain):
                count -= step
        return Count(day, tuple(closures))

    def last_open_day(self, day: date) -> date:
        while not self.surely_open(day):
            day -= timedelta(1)
        return day

    def clocks_change(self, one: datetime, other: datetime) -> bool:
        return any(zone.utcoffset(one) != zone.utcoffset(other) for zone in self._zones)

    def _closures(self, year: int) -> dict[date, Closure]:
        found = []
        # Next New Year's Day may be kept on this December 31.
        for holiday, its_year in ((holiday, one) for holiday in self._holidays for one in (year, year + 1)):
            if holiday.even_years_only and its_year % 2:
                continue
            day = day_of(holiday, its_year)
            found.append(Closure(day, holiday.name, holiday.closes_offices))
            if beside := _BESIDE_A_WEEKEND.get(WEEKDAYS[day.weekday()]):
                found.append(Closure(day + timedelta(beside[0]), holiday.name, False, beside[1]))
        if own := [day for day in self._closed_days if day.year == year]:
            certain = [closure for closure in found if closure.certain]
            found = [Closure(day, N_("a day the office is closed"), True) for day in own] + certain
        return {closure.day: closure for closure in sorted(found, key=lambda closure: closure.certain)}
