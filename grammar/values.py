"""The values that a fact can take, and how they are written for programs and for people."""

from datetime import date, datetime
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from grammar.translation import N_, _, ngettext

Measure: TypeAlias = Literal["area", "length", "percent", "money", "count", "rate"]

UNKNOWN = "unknown"
NONE = "none"

ACRE = 43560
FOOT = 12
MILE = 5280 * FOOT

UNITS: dict[str, tuple[Measure, int]] = {
    "acres": ("area", ACRE),
    "acre": ("area", ACRE),
    "sq ft": ("area", 1),
    "miles": ("length", MILE),
    "mile": ("length", MILE),
    "ft": ("length", FOOT),
    "in": ("length", 1),
    "in/hr": ("rate", 1),
    "%": ("percent", 1),
    "$": ("money", 1),
    "": ("count", 1),
}

_PLACES = 6

# fmt: off
MONTHS = (
    N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June"),
    N_("July"), N_("August"), N_("September"), N_("October"), N_("November"), N_("December"),
)
_SHORT_MONTHS = (
    N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun"),
    N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec"),
)
_WEEKDAYS = (N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun"))
# fmt: on


class Quantity(NamedTuple):
    """An exact amount, in square feet, inches, percent, dollars, ones or inches an hour."""

    kind: Measure
    amount: Fraction


Value: TypeAlias = str | Quantity | date


class Unreadable(ValueError):
    """Words that cannot be taken as a value. The message is the reason, fit to show to the person."""


def quantity(number: Fraction | int | str, unit: str = "") -> Quantity:
    kind, size = UNITS[unit]
    whole = isinstance(number, str) and number.isdecimal()
    return Quantity(kind, Fraction(int(number) * size) if whole else Fraction(number) * size)


def written(value: Value) -> str:
    """The form for programs and stored files, which reads back as the same value."""
    if isinstance(value, str):
        return value
    if isinstance(value, Quantity):
        return _with_unit(*_in_natural_unit(value, grouping=""))
    return value.isoformat(timespec="minutes") if isinstance(value, datetime) else value.isoformat()


def moment(text: str) -> date:
    """Reads back a written date, or date and time."""
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


def spoken_days(count: int) -> str:
    return f"{count:,} day{'' if count == 1 else 's'}"


def spoken(value: Value) -> str:
    """The form for people."""
    if isinstance(value, str):
        return value
    if isinstance(value, Quantity):
        if value.kind == "money" and value.amount.denominator != 1:
            return f"${float(value.amount):,.2f}"
        return _with_spoken_unit(*_in_natural_unit(value, grouping=","))
    day = _("{weekday}, {month} {day}, {year}").format(
        weekday=_(_WEEKDAYS[value.weekday()]),
        month=_(_SHORT_MONTHS[value.month - 1]),
        day=value.day,
        year=value.year,
    )
    if isinstance(value, datetime):
        timed = _("{day} at {time} a.m.") if value.hour < 12 else _("{day} at {time} p.m.")
        return timed.format(day=day, time=f"{value.hour % 12 or 12}:{value.minute:02}")
    return day


def spoken_in_full(day: date) -> str:
    return _("{month} {day}, {year}").format(month=_(MONTHS[day.month - 1]), day=day.day, year=day.year)


def _in_natural_unit(value: Quantity, grouping: str) -> tuple[str, str]:
    numerator, denominator = value.amount.as_integer_ratio()
    unit = _natural_unit(value.kind, numerator, denominator)
    return _decimal(numerator, denominator * UNITS[unit][1], grouping), unit


def _with_spoken_unit(number: str, unit: str) -> str:
    count = 1 if number == "1" else 2
    worded = {
        "acres": ngettext("{number} acre", "{number} acres", count),
        "sq ft": ngettext("{number} sq ft", "{number} sq ft", count),
        "miles": ngettext("{number} mile", "{number} miles", count),
        "ft": ngettext("{number} ft", "{number} ft", count),
        "in": ngettext("{number} in", "{number} in", count),
        "in/hr": ngettext("{number} in/hr", "{number} in/hr", count),
    }
    return worded[unit].format(number=number) if unit in worded else _with_unit(number, unit)


def _with_unit(number: str, unit: str) -> str:
    if unit == "$":
        return f"${number}"
    if unit in ("%", ""):
        return number + unit
    return f"{number} {unit.removesuffix('s') if number == '1' else unit}"


def _natural_unit(kind: Measure, numerator: int, denominator: int) -> str:
    """The larger unit wherever it states the amount exactly."""
    if kind == "area":
        exact = numerator * 10_000 % (denominator * ACRE) == 0
        return "acres" if exact and numerator * 10 >= ACRE * denominator else "sq ft"
    if kind == "length":
        if numerator >= MILE * denominator and numerator * 4 % (denominator * MILE) == 0:
            return "miles"
        exact = numerator * 10_000 % (denominator * FOOT) == 0
        return "ft" if exact and numerator >= 2 * FOOT * denominator else "in"
    return {"rate": "in/hr", "percent": "%", "money": "$", "count": ""}[kind]


def _decimal(numerator: int, denominator: int, grouping: str) -> str:
    if numerator % denominator == 0:
        return f"{numerator // denominator:{grouping}}"
    scaled = (2 * abs(numerator) * 10**_PLACES + denominator) // (2 * denominator)
    whole, rest = divmod(scaled, 10**_PLACES)
    digits = f"{'-' if numerator < 0 else ''}{whole:{grouping}}"
    return f"{digits}.{rest:0{_PLACES}}".rstrip("0") if rest else digits
