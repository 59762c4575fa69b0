"""Works out a ruling's values exactly, and writes the working in words."""

import math
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple, cast

from grammar.expressions import Call, Formula, Name, Offset
from grammar.prose import listed
from grammar.translation import N_, _, ngettext
from grammar.values import NONE, UNKNOWN, Quantity, Value, quantity, spoken
from guide.rules.calendar import Calendar, Closure
from guide.rules.outcomes import rank, strictest
from guide.rules.rulebook import Grant
from knowledge.files import DataError
from knowledge.typecheck import kind_of
from knowledge.vocabulary import vocabulary

_SIGNS = {"+": "+", "-": "-", "*": "×", "/": "÷"}
_FUNCTIONS = {
    "min": N_("the smaller of {amounts}"),
    "max": N_("the larger of {amounts}"),
    "round_up": N_("{amounts}, rounded up"),
    "round_down": N_("{amounts}, rounded down"),
}
_DATE_FUNCTIONS = {"min": N_("the earlier of {amounts}"), "max": N_("the later of {amounts}")}


class Worked(NamedTuple):
    value: Value | None
    """None while a fact that it needs is not known."""
    working: str
    inputs: frozenset[str] = frozenset()
    cautions: tuple[str, ...] = ()
    unmoved: bool = False
    """Counted forward in calendar days or hours, so it may end on a day when the office is closed."""
    same_hour_as: date | None = None
    """The day with no time from which hours were counted. They end at that same unknown time."""
    cap: Value | None = None
    """The most that it can come to, while it cannot be worked out."""


def day_part(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


class Sheet:
    """The values of one ruling, for one set of facts."""

    def __init__(self, grants: Sequence[Grant], facts: Mapping[str, Value], calendar: Calendar) -> None:
        self._grants = grants
        self._facts = facts
        self._calendar = calendar
        self._under_way: list[str] = []
        self._worked: dict[str, Worked] = {}
        self.values = {grant.name: self._value(grant.name) for grant in grants}

    def work(self, formula: Formula) -> Worked:
        if isinstance(formula, Quantity | str):
            return Worked(formula, spoken(formula))
        if isinstance(formula, Name):
            return self._named(formula.name)
        return self._offset(formula) if isinstance(formula, Offset) else self._call(formula)

    def _value(self, name: str) -> Worked:
        if name not in self._worked:
            if name in self._under_way:
                raise DataError(f"the value {name} is worked out from itself")
            self._under_way.append(name)
            given = [self.work(grant.formula) for grant in self._grants if grant.name == name]
            self._worked[name] = _stricter(name, given)
        return self._worked[name]

    def _named(self, name: str) -> Worked:
        words = vocabulary()
        if name in words.values:
            worked = self._value(name)
            return worked if worked.value is None else worked._replace(working=spoken(worked.value))
        value = self._facts.get(name, UNKNOWN)
        if value == UNKNOWN:
            return Worked(None, _(words.facts[name].noun), frozenset({name}))
        return Worked(value, spoken(value), frozenset({name}))

    def _offset(self, offset: Offset) -> Worked:
        start = self.work(offset.start)
        if not isinstance(start.value, date):
            return start._replace(working=_period(offset, start.working))
        begins = start.value if offset.unit == "hour" else day_part(start.value)
        worked = start._replace(working=_period(offset, begins), unmoved=offset.count > 0)
        if offset.unit == "day":
            return worked._replace(value=begins + timedelta(offset.count))
        if offset.unit == "hour":
            return self._hours(worked, begins, offset.count)
        end, closures = self._calendar.business_days(begins, offset.count)
        skipped = [one.spoken for one in closures if one.certain or offset.count < 0]
        working = _("{period}, not counting {days}").format(
            period=worked.working, days=listed([_("weekends"), *skipped], "or")
        )
        doubts = tuple(_doubt(one, offset.count) for one in closures if not one.certain)
        return worked._replace(value=end, working=working, cautions=start.cautions + doubts, unmoved=False)

    def _hours(self, worked: Worked, begins: date, count: int) -> Worked:
        """With no time of day to count from, it gives only the day, and says what the hours run from."""
        timed = isinstance(begins, datetime)
        first = begins if isinstance(begins, datetime) else datetime.combine(begins, time.min)
        end, cautions = first + timedelta(hours=count), worked.cautions
        if not timed:
            caution = _(
                "The {count} hours are counted from the time of day on {day}, which you have not given. "
                "Give the time for the exact hour, or act as early as you can."
            )
            cautions += (caution.format(count=abs(count), day=spoken(begins)),)
        if self._calendar.clocks_change(min(first, end), max(first, end) + timedelta(0 if timed else 1)):
            cautions += (_("The clocks change during this count. Act an hour early to be safe."),)
        if timed:
            return worked._replace(value=end, cautions=cautions)
        return worked._replace(
            value=end.date(), cautions=cautions, same_hour_as=None if count % 24 else begins
        )

    def _call(self, call: Call) -> Worked:
        every = [self.work(argument) for argument in call.arguments]
        inputs = frozenset[str]().union(*(part.inputs for part in every))
        parts = [part for part in every if part.value != NONE] or every
        if len(parts) == 1 and call.function in ("min", "max"):
            return parts[0]._replace(inputs=inputs)
        values = [part.value for part in parts if part.value is not None]
        value = _apply(call.function, values) if len(values) == len(parts) else None
        nested = [isinstance(one, Call) and one.function not in ("*", "/") for one in call.arguments]
        words = [
            f"({part.working})" if inner else part.working for part, inner in zip(parts, nested, strict=False)
        ]
        chosen = next((part for part in parts if part.value == value), parts[0])
        cap = _apply("min", values) if call.function == "min" and values and value is None else None
        return chosen._replace(value=value, working=_in_words(call, words), inputs=inputs, cap=cap)


def _stricter(name: str, given: list[Worked]) -> Worked:
    if not given:
        raise DataError(f"a formula uses the value {name}, which no rule gives on these facts")
    values = [one.value for one in given if one.value is not None]
    if len(values) < len(given):
        return next(one for one in given if one.value is None)
    return given[values.index(strictest(name, values))] if len(given) > 1 else given[0]


def _period(offset: Offset, start: date | str) -> str:
    """From a date, or from the words for one that is not known."""
    count = abs(offset.count)
    length = {
        "day": ngettext("{count} calendar day", "{count} calendar days", count),
        "business day": ngettext("{count} business day", "{count} business days", count),
        "hour": ngettext("{count} hour", "{count} hours", count),
    }[offset.unit]
    if isinstance(start, date):
        period = _("{length} after {day}") if offset.count > 0 else _("{length} before {day}")
        return period.format(length=length.format(count=count), day=spoken(start))
    period = _("{length} after {start}") if offset.count > 0 else _("{length} before {start}")
    return period.format(length=length.format(count=count), start=start)


def _doubt(closure: Closure, count: int) -> str:
    doubt = _("The office may or may not close on {day} ({holiday}).")
    taken = (
        _("That day is counted as a business day here, which gives the earlier date.")
        if count > 0
        else _("That day is not counted here, which gives the earlier date.")
    )
    return f"{doubt.format(day=spoken(closure.day), holiday=closure.spoken)} {taken}"


def _apply(function: str, values: list[Value]) -> Value:
    if function in ("min", "max"):
        return (min if function == "min" else max)(values, key=lambda value: rank("", value))
    left, right = cast(Quantity, values[0]), cast(Quantity, values[-1])
    if function.startswith("round"):
        return quantity((math.ceil if function == "round_up" else math.floor)(left.amount))
    if function == "*":
        factor, base = (
            (left, right) if left.kind == "count" or right.kind not in ("count", "percent") else (right, left)
        )
        return Quantity(base.kind, base.amount * factor.amount / (100 if factor.kind == "percent" else 1))
    if function == "/":
        if not right.amount:
            raise DataError("a formula divides by zero")
        return Quantity("count" if left.kind == right.kind else left.kind, left.amount / right.amount)
    return Quantity(left.kind, left.amount + (right.amount if function == "+" else -right.amount))


def _in_words(call: Call, words: list[str]) -> str:
    if call.function in _SIGNS:
        return f" {_SIGNS[call.function]} ".join(words)
    phrases = _DATE_FUNCTIONS if kind_of(call) == "date" else _FUNCTIONS
    return _(phrases[call.function]).format(amounts=listed(words))
