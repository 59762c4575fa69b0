"""Works out a ruling's values exactly, and writes the working in words."""

import math
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple, cast

from grammar.expressions import Call, Formula, Name, Offset
from grammar.values import NONE, UNKNOWN, Quantity, Value, quantity, spoken
from guide.rules.calendar import Calendar, Closure
from guide.rules.cells import listed
from guide.rules.outcomes import rank, strictest
from guide.rules.rulebook import Grant
from knowledge.files import DataError
from knowledge.typecheck import kind_of
from knowledge.vocabulary import vocabulary

_SIGNS = {"+": "+", "-": "-", "*": "×", "/": "÷"}


class Worked(NamedTuple):
    value: Value | None
    """None while a fact that it needs is not known."""
    working: str
    inputs: frozenset[str] = frozenset()
    cautions: tuple[str, ...] = ()
    unmoved: bool = False
    """Counted forward in calendar days or hours, so it may end on a day when the office is closed."""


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
            return Worked(None, words.facts[name].noun, frozenset({name}))
        return Worked(value, spoken(value), frozenset({name}))

    def _offset(self, offset: Offset) -> Worked:
        start = self.work(offset.start)
        unit = {"day": "calendar day"}.get(offset.unit, offset.unit) + ("" if abs(offset.count) == 1 else "s")
        period = f"{abs(offset.count)} {unit} {'after' if offset.count > 0 else 'before'}"
        if not isinstance(start.value, date):
            return start._replace(working=f"{period} {start.working}")
        begins = start.value if offset.unit == "hour" else day_part(start.value)
        working, cautions = f"{period} {spoken(begins)}", start.cautions
        if offset.unit == "business day":
            end, closures = self._calendar.business_days(begins, offset.count)
            skipped = [one.name for one in closures if one.certain or offset.count < 0]
            working += f", not counting {listed(['weekends', *skipped], 'or')}"
            cautions += tuple(_doubt(one, offset.count) for one in closures if not one.certain)
        elif offset.unit == "day":
            end = begins + timedelta(offset.count)
        else:
            if not isinstance(begins, datetime):
                begins = datetime.combine(begins, time.min)
                cautions += ("No time was given, so the hours are counted from the start of that day.",)
            end = begins + timedelta(hours=offset.count)
            if self._calendar.clocks_change(begins, end):
                cautions += ("The clocks change during this count. Act an hour early to be safe.",)
        return Worked(
            end, working, start.inputs, cautions, offset.unit != "business day" and offset.count > 0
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
        return chosen._replace(value=value, working=_in_words(call, words), inputs=inputs)


def _stricter(name: str, given: list[Worked]) -> Worked:
    if not given:
        raise DataError(f"a formula uses the value {name}, which no rule gives on these facts")
    values = [one.value for one in given if one.value is not None]
    if len(values) < len(given):
        return next(one for one in given if one.value is None)
    return given[values.index(strictest(name, values))] if len(given) > 1 else given[0]


def _doubt(closure: Closure, count: int) -> str:
    taken = "counted as a business day" if count > 0 else "not counted"
    return (
        f"The office may or may not close on {spoken(closure.day)} ({closure.name}). "
        f"That day is {taken} here, which gives the earlier date."
    )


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
    if call.function.startswith("round"):
        return f"{words[0]}, {call.function.replace('_', 'ed ')}"
    which = {"min": ("smaller", "earlier"), "max": ("larger", "later")}[call.function][
        kind_of(call) == "date"
    ]
    return f"the {which} of {' and '.join(words)}"
