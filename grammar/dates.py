"""Finds days and moments in a list of words."""

import re
from calendar import monthrange
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from grammar.amounts import NUMBER_WORDS, TENS_WORDS, Amount, FoundAmount
from grammar.scanning import SKIPPED, Terminal, evaluate, scan, terms
from grammar.translation import N_, _
from grammar.values import MONTHS, Unreadable, spoken
from grammar.words import Word, word

Tense: TypeAlias = Literal["past", "future"] | None

YEARS = range(1900, 2201)


class Undecided(Unreadable):
    """The words fit these days, and no others."""

    def __init__(self, reason: str, *days: date) -> None:
        super().__init__(reason)
        self.days = days


class FoundDate(NamedTuple):
    start: int
    end: int
    value: date | Unreadable


class _Clock(NamedTuple):
    hour: int
    minute: int
    half: str | None
    """am, pm, or 24 where the figures alone settle it."""


_NO_SUCH_YEAR = N_("The year must be from {first} to {last}.")
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
ORDINAL_WORDS = {name: value for value, name in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_TERMS = {
    **terms("NUMBER", NUMBER_WORDS),
    **terms("ORDINAL", ORDINAL_WORDS),
    **terms("TENS", TENS_WORDS),
    **terms("MONTH", {f"{name}, {name[:3]}": n for n, name in enumerate(_MONTHS.split(), 1)} | {"sept": 9}),
    **terms("WEEKDAY", {f"{name}, {name}s, {name[:3]}": n for n, name in enumerate(_WEEKDAYS.split())}),
    **terms("WEEKDAY", {"tues": 1, "weds": 2, "thur, thurs": 3}),
    **terms("WHICH", {"last, this past, past, this last": "last", "next": "next", "this": "this"}),
    **terms("WHICH", {"this coming, coming, this upcoming": "coming"}),
    **terms("WEEK", {"last week": -1, "this week": 0, "next week": 1}),
    **terms("NEAR_MONTH", {"of last month": -1, "of this month": 0, "of next month": 1}),
    **terms("NEAR_YEAR", {"last year, last yr": -1, "this year": 0, "next year": 1}),
    **terms("NEAR", {"today, todays, just now, right now": 0, "yesterday, yesterdays": -1, "tomorrow": 1}),
    **terms("NEAR", {"day before yesterday": -2, "day after tomorrow": 2}),
    **terms("SPAN", {"day, days": 1, "week, weeks, wk, wks": 7}),
    **terms("MERIDIEM", {"am, in the morning": "am", "pm, in the afternoon, in the evening, at night": "pm"}),
    **terms("MERIDIEM", {"oclock": None, "oclock am": "am", "oclock pm": "pm"}),
    **terms("NOON", {"noon, midday, 12 noon": (12, 0, "pm"), "midnight": (0, 0, "midnight")}),
    **terms("DAYPART", {"morning": "am", "afternoon, evening": "pm", "night": "night"}),
    **terms(
        "NEAR_PART",
        {"this morning, this mornings, this am": (0, "am"), "this afternoon, this evening": (0, "pm")},
    ),
    **terms(
        "NEAR_PART",
        {
            "tonight": (0, "night"),
            "last night, last nights, overnight": (-1, "night"),
            "last evening": (-1, "pm"),
        },
    ),
    **terms("_A", "a"),
    **terms("_AGO", "ago, back"),
    **terms("_AT", "at, t, at about, at around, at like"),
    **terms("_ABOUT", "around, about, around like"),
    **terms(SKIPPED, ","),
    **terms("_FROM", "from"),
    **terms("_IN", "in"),
    **terms("_NOW", "now"),
    **terms("_OF", "of"),
    **terms("_ON", "on"),
    **terms("_THE", "the"),
}
_ESSENTIAL = frozenset(("NUMERIC", "MONTH", "WEEKDAY", "NEAR", "NEAR_PART", "SPAN", "ORDINAL"))
_FIGURES: dict[str, tuple[str, Callable[[str], Any]]] = {
    r"\d{1,3}": ("NUMBER", int),
    r"\d{4,5}": ("YEAR", int),
    r"\d{1,2}(st|nd|rd|th)": ("ORDINAL", lambda text: int(text[:-2])),
    r"\d{1,2}:\d\d(:\d\d)?": ("CLOCK", lambda text: (*map(int, text.split(":")[:2]), text[0] == "0")),
    r"\d{1,2}/\d{1,2}|\d{1,4}([-/.])\d{1,2}\1\d{1,5}": ("NUMERIC", lambda text: re.split(r"\D", text)),
}
_WE_WOULD = re.compile("we['’]d", re.IGNORECASE)
_BEFORE_A_DAY = frozenset(("on", "dated", "since", "until", "till", "by"))
_NO_NOUNS = (
    "i we they he she it my our a the and but or so because when which that is was at in on by to for of "
    "from with if not probably maybe"
)
_AFTER_A_DAY = frozenset(_NO_NOUNS.split())
_PLAINLY_RECENT = 3
"""A bare weekday up to this many days back is that day. Farther off, it could as well be the next one."""

DATE_WORDS = frozenset(part for term in _TERMS for part in term.split())


def find_dates(
    words: Sequence[Word],
    today: date,
    tense_at: Callable[[int], Tense] = lambda _: None,
    *,
    upcoming: bool = False,
) -> list[FoundDate]:
    """`tense_at` says which way a bare weekday points. `upcoming` makes a day with no year the next one."""
    found = []
    words = [word("#") if _WE_WOULD.fullmatch(one.typed) else one for one in words]
    for start, end, tree in scan("dates", words, _TERMS, _figure, _ESSENTIAL):
        if _counts_a_thing(words, start, end):
            continue
        value: date | Unreadable
        try:
            calendar = _Calendar(today, "future" if upcoming else tense_at(start), upcoming)
            value = _within_years(evaluate(tree, calendar.rules()))
        except Unreadable as fault:
            value = fault
        except OverflowError:
            value = Unreadable(_("That is too far off to be a date."))
        found.append(FoundDate(start, end, value))
    return found


def find_ordinals(words: Sequence[Word]) -> list[FoundAmount]:
    """Each "third" or "3rd". A "one" that follows is part of it, and counts nothing."""
    found = []
    for at, one in enumerate(words):
        name, number = _TERMS.get(one.text) or (one.text[:1].isdigit() and _figure(one.text)) or ("", 0)
        if name == "ORDINAL":
            end = at + 1 + (at + 1 < len(words) and words[at + 1].text == "one")
            found.append(FoundAmount(at, end, Amount("ordinal", Fraction(number))))
    return found


def _counts_a_thing(words: Sequence[Word], start: int, end: int) -> bool:
    """In "the first submittal" the ordinal is an adjective. In "on the first we dug" it is a day."""
    if end - start != 2 or words[start].text != "the" or words[end - 1].text not in ORDINAL_WORDS:
        return False
    led = start > 0 and words[start - 1].text in _BEFORE_A_DAY
    return not led and end < len(words) and words[end].text.isalpha() and words[end].text not in _AFTER_A_DAY


def _within_years(day: date) -> date:
    if day.year not in YEARS:
        raise Unreadable(_(_NO_SUCH_YEAR).format(first=YEARS[0], last=YEARS[-1]))
    return day


def _figure(text: str) -> Terminal | None:
    for shape, (name, read) in _FIGURES.items():
        if re.fullmatch(shape, text, re.ASCII):
            return name, read(text)
    return None


def _clock(figures: Any, half: str | None = None) -> _Clock:
    hour, minute, mark = (figures, 0, False) if isinstance(figures, int) else figures
    if hour > 23 or minute > 59 or (half == "am" and hour > 12):
        raise Unreadable(_("There is no such time of day."))
    if isinstance(mark, str):
        return _Clock(hour, minute, mark)
    return _Clock(hour, minute, "24" if hour > 12 or (not half and (mark or hour == 0)) else half)


def _at_time(day: date, clock: _Clock | None, part: str | None = None) -> date:
    if clock is None:
        return day
    half = clock.half or part
    small_hours = clock.hour % 12 < 5 and half != "pm" and clock.hour <= 12
    if half == "midnight" or (part == "night" and small_hours):
        reason = _("Around midnight that could be either of two days. Give the date and the time.")
        raise Undecided(reason, day)
    if half is None:
        raise Undecided(_("Is that time a.m. or p.m.?"), day)
    hour = clock.hour if half == "24" else clock.hour % 12 + (0 if half == "am" else 12)
    return datetime.combine(day, time(hour, clock.minute))


class _Calendar(NamedTuple):
    today: date
    tense: Tense
    upcoming: bool

    def rules(self) -> dict[str, Callable[..., Any]]:
        return {
            "add": lambda tens, ones: tens + ones,
            "count": lambda number=1: number,
            "clock": _clock,
            "at_time": _at_time,
            "time_first": lambda clock, day: _at_time(day, clock),
            "in_part": lambda day, part, clock=None: _at_time(day, clock, part),
            "near_part": lambda near, clock=None: _at_time(self.shifted(near[0]), clock, near[1]),
            "part_last": lambda clock, near: _at_time(self.shifted(near[0]), clock, near[1]),
            "part_last_of": lambda clock, day, part: _at_time(day, clock, part),
            "near": self.shifted,
            "weekday_time": lambda weekday, clock: _at_time(self.weekday(None, weekday), clock),
            "checked": self.checked,
            "ago": lambda count, span, days=0: self.shifted(days - count * span),
            "ahead": lambda count, span, days=0: self.shifted(days + count * span),
            "some_weekday": lambda weekday: self.weekday(None, weekday),
            "which_weekday": self.weekday,
            "weekday_of": self.weekday_of,
            "week_first": lambda week, weekday: self.weekday_of(weekday, week),
            "numeric": self.numeric,
            "month_first": self.on,
            "day_first": lambda day, month, year: self.on(month, day, year),
            "day_only": self.day_only,
            "day_of_month": self.day_of_month,
            "near_year": lambda years: self.today.year + years,
            "which_checked": lambda _which, weekday, day: self.checked(weekday, day),
        }

    def shifted(self, days: int) -> date:
        return self.today + timedelta(days)

    def checked(self, weekday: int, day: date) -> date:
        if day.weekday() != weekday:
            raise Unreadable(
                _("The day and the date don't agree: that date is {day}.").format(day=spoken(day))
            )
        return day

    def weekday_of(self, weekday: int, week: int) -> date:
        return self.shifted(7 * week + weekday - self.today.weekday())

    def weekday(self, which: str | None, weekday: int) -> date:
        back = (self.today.weekday() - weekday) % 7
        before, after = self.shifted(-(back or 7)), self.shifted(7 - back)
        later_this_week = weekday > self.today.weekday()
        if which == "last":
            return before
        if which == "coming" or (which == "next" and not later_this_week):
            return after
        if which == "next":
            before, after = after, after + timedelta(7)
        elif back == 0:
            if which == "this":
                return self.today
            before, after = (self.today, after) if self.tense == "future" else (before, self.today)
        elif self.tense == "future" or (which == "this" and later_this_week and not self.tense):
            return after
        elif self.tense == "past" or back <= _PLAINLY_RECENT:
            return before
        either = _("That could be {one} or {other}.").format(one=spoken(before), other=spoken(after))
        raise Undecided(either, before, after)

    def numeric(self, parts: list[str]) -> date:
        if len(parts[0]) == 4:
            parts = [*parts[1:], parts[0]]
        month, day, *year = map(int, parts)
        if year and len(parts[2]) == 2:
            year[0] = min((1900 + year[0], 2000 + year[0]), key=lambda one: abs(one - self.today.year))
        return self.on(month, day, *year)

    def on(self, month: int, day: int, year: int | None = None) -> date:
        if not 1 <= month <= 12:
            raise Unreadable(_("There is no month {month}. The month comes first.").format(month=month))
        if year is not None and year not in YEARS:
            raise Unreadable(_(_NO_SUCH_YEAR).format(first=YEARS[0], last=YEARS[-1]))
        years = [year] if year else range(self.today.year - 1, self.today.year + 2)
        if self.upcoming and not year:
            years = [self.today.year + ((month, day) < (self.today.month, self.today.day))]
        if day == 29 and month == 2 and not year:
            years = [min(years, key=lambda one: abs(date(one, 2, 28) - self.today))]
        days = [date(one, month, day) for one in years if 1 <= day <= monthrange(one, month)[1]]
        if not days:
            raise Unreadable(
                _("{month} has no day {day} that year.").format(month=_(MONTHS[month - 1]), day=day)
            )
        return min(days, key=lambda one: abs(one - self.today))

    def day_of_month(self, day: int, months: int) -> date:
        year, month = divmod(self.today.year * 12 + self.today.month - 1 + months, 12)
        return self.on(month + 1, day, year)

    def day_only(self, day: int) -> date:
        days = []
        for step in (-1, 0, 1):
            year, month = divmod(self.today.year * 12 + self.today.month - 1 + step, 12)
            with suppress(ValueError):
                days.append(date(year, month + 1, day))
        if self.tense:
            days = [one for one in days if (one <= self.today) == (self.tense == "past") or one == self.today]
        if not days:
            raise Unreadable(_("Which month is that in?"))
        return min(days, key=lambda one: abs(one - self.today))
