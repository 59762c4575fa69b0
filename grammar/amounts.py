"""Finds areas, lengths, percents, money, counts and spans of days in a list of words."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from grammar.scanning import SKIPPED, Terminal, evaluate, scan, terms
from grammar.translation import _
from grammar.values import ACRE, FOOT, MILE, Unreadable
from grammar.words import MINUS, Word


class Amount(NamedTuple):
    kind: str
    """A measure of grammar.values, or number (no unit), sides (no unit), days, gallons and others."""
    size: Fraction
    fault: str = ""
    """Why it cannot be used, if it cannot."""
    unit: Fraction = Fraction(1)
    """The size of the unit that it was written in."""


class FoundAmount(NamedTuple):
    start: int
    end: int
    amount: Amount


_METER = Fraction(10_000, 254)
_SQUARE_METER = (_METER / FOOT) ** 2
_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {name: value for value, name in enumerate(_ONES.split())}
TENS_WORDS = {name: 10 * value for value, name in enumerate(_TENS.split(), 2)}
_PARTS = {
    "a half, one half": Fraction(1, 2),
    "a quarter, one quarter, a fourth, one fourth": Fraction(1, 4),
    "three quarters, three quarter, three fourths, 3 quarters": Fraction(3, 4),
    "a third, one third": Fraction(1, 3),
    "two thirds": Fraction(2, 3),
    "a fifth, one fifth": Fraction(1, 5),
    "an eighth, one eighth": Fraction(1, 8),
    "three eighths": Fraction(3, 8),
    "five eighths, five eighth, five eights": Fraction(5, 8),
    "seven eighths": Fraction(7, 8),
    "a tenth, one tenth": Fraction(1, 10),
    **{f"{name} tenths": Fraction(value, 10) for name, value in NUMBER_WORDS.items() if 1 < value < 10},
}


def _squared(lengths: str) -> str:
    forms = ("square {}", "sq {}", "sqr {}", "sq{}", "{} squared", "{} sq", "{}2")
    return ", ".join(form.format(length) for length in lengths.split(", ") for form in forms)


_UNITS: dict[str, tuple[str, Fraction | int]] = {
    "acre, acres, ac, acs": ("area", ACRE),
    _squared("ft, feet, foot") + ", sf, sft, s f, sq f, sqf, sq / ft": ("area", 1),
    _squared("yd, yds, yard, yards") + ", sy": ("area", 9),
    _squared("m, meter, meters, metre, metres"): ("area", _SQUARE_METER),
    _squared("mi, mile, miles"): ("area", 640 * ACRE),
    _squared("km, kilometer, kilometers"): ("area", _SQUARE_METER * 10**6),
    "ha, hectare, hectares": ("area", _SQUARE_METER * 10**4),
    "yd, yds, yard, yards": ("length", 3 * FOOT),
    "mi, mile, miles": ("length", MILE),
    "m, meter, meters, metre, metres": ("length", _METER),
    "cm, centimeter, centimeters, centimetres": ("length", _METER / 100),
    "mm, millimeter, millimeters, millimetres": ("length", _METER / 1000),
    "km, kilometer, kilometers, kilometres": ("length", _METER * 1000),
    "iph": ("rate", 1),
    "%, percent, per cent, pct, perc": ("percent", 1),
    "$, dollar, dollars, buck, bucks, usd": ("money", 1),
    "grand": ("money", 1000),
    "day, days, calendar days, straight days, full days, whole days": ("days", 1),
    "week, weeks, wk, wks, full week, full weeks, whole week, straight weeks": ("days", 7),
    "fortnight": ("days", 14),
    "month, months, mo, mos": ("days", 30),
    "year, years, yr, yrs": ("days", 365),
    "hour, hours, hr, hrs, minute, minutes, min, mins, business days, working days": ("time", 1),
    "gallon, gallons, gal, gals, gpd": ("gallons", 1),
    "mgd": ("gallons", 10**6),
    "cubic, cu, cy, ft3, yd3, m3, liter, liters, litres, quart, quarts, acre feet, acre ft": ("volume", 1),
    "lb, lbs, pound, pounds, ton, tons, kg, euro, euros, cents, ppm, degrees, mph": ("other", 1),
}
_TERMS = {
    **terms("ONES", NUMBER_WORDS | {"a single": 1, "a dozen": 12}),
    **terms("TENS", TENS_WORDS),
    **terms("HUNDRED", {"hundred": 100}),
    **terms("SCALE", {"thousand, k, thou": 1000, "million, mil, mill": 10**6, "billion": 10**9}),
    **terms("PART", _PARTS | {"half": Fraction(1, 2), "quarter": Fraction(1, 4)}),
    **terms("PART", {"third of": Fraction(1, 3), "tenth of": Fraction(1, 10), "eighth of": Fraction(1, 8)}),
    **terms("AND_PART", {f"and {one}": part for names, part in _PARTS.items() for one in names.split(", ")}),
    **terms("AND_PART", {"and half": Fraction(1, 2)}),
    **terms("UNIT", {names: Amount(kind, Fraction(size)) for names, (kind, size) in _UNITS.items()}),
    **terms("FOOT", {"ft, foot, feet, lf, linear feet, linear ft": Amount("length", Fraction(FOOT))}),
    **terms("INCH", {"in, inch, inches, ins": Amount("length", Fraction(1))}),
    **terms(
        "_PER_HOUR", "per hour, per hr, an hour, an hr, a hour, / hr, / hour, / h, hr, each hour, hourly"
    ),
    **terms(SKIPPED, "more, additional, extra, odd, long, wide, deep"),
    **terms("_A", "a, an"),
    **terms("_AND", "and"),
    **terms("_BY", "by, x, long and, wide and, deep and"),
    **terms("_DASH", "-"),
    **terms("_DOLLAR", "$, usd"),
    **terms("_MINUS", f"{MINUS}, minus, negative"),
    **terms("_OF", "of"),
    **terms("_POINT", "point"),
}
_ESSENTIAL = frozenset(
    ("FIGURE", "FRACTION", "PART", "ONES", "TENS", "HUNDRED", "SCALE", "UNIT", "FOOT", "INCH")
)
_FIGURE = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3}){1,5}|\d{0,18})(?:\.\d{1,18})?", re.ASCII)
_FRACTION = re.compile(r"\d{1,3}/[1-9]\d{0,2}", re.ASCII)

AMOUNT_WORDS = frozenset(part for term in _TERMS for part in term.split())


def find_amounts(words: Sequence[Word]) -> list[FoundAmount]:
    found = []
    for start, end, tree in scan("amounts", words, _TERMS, _figure, _ESSENTIAL):
        try:
            amount = evaluate(tree, _RULES)
        except Unreadable as fault:
            amount = Amount("number", Fraction(0), str(fault))
        found.append(FoundAmount(start, end, amount))
    return found


def _figure(text: str) -> Terminal | None:
    if _FRACTION.fullmatch(text):
        return "FRACTION", Fraction(text)
    if _FIGURE.fullmatch(text):
        return "FIGURE", Fraction(text.replace(",", ""))
    if set(text) <= set("0123456789,."):
        advice = _("Use a point for decimals, and commas only between thousands.")
        return "FIGURE", Unreadable(_("I can't read that number. {advice}").format(advice=advice))
    return None


def _number(value: Any) -> Fraction:
    if isinstance(value, Unreadable):
        raise value
    return Fraction(value)


def _with_unit(number: Any, unit: Amount) -> Amount:
    try:
        return Amount(unit.kind, _number(number) * unit.size, unit=unit.size)
    except Unreadable as fault:
        return Amount(unit.kind, Fraction(0), str(fault))


def as_money(amount: Amount) -> Amount:
    """Where money is meant, 1.5M and 1.5MM are millions, not meters."""
    if amount.kind == "length" and amount.unit in (_METER, _METER / 1000):
        return Amount("money", amount.size / amount.unit * 10**6, amount.fault)
    return amount


def _dollars(number: Any, unit: Amount | None) -> Amount:
    amount = as_money(_with_unit(number, unit or Amount("money", Fraction(1))))
    return amount if amount.kind == "money" else amount._replace(fault=_("That has two units."))


def _rectangle(one: Amount, other: Amount) -> Amount:
    kinds = {one.kind, other.kind}
    if kinds == {"number"}:
        return Amount("sides", one.size * other.size)
    if not kinds <= {"length", "number"}:
        raise Unreadable(_("Both sides of an area must be lengths."))
    shared_unit = max(one.unit, other.unit) if "number" in kinds else 1
    return Amount("area", one.size * other.size * shared_unit / FOOT**2, one.fault or other.fault)


def _negative(amount: Any) -> Amount:
    kind = amount.kind if isinstance(amount, Amount) else "money"
    return Amount(kind, Fraction(0), _("It can't be less than zero."))


def _hourly(amount: Amount) -> Amount:
    return amount._replace(kind="rate" if amount.kind == "length" else "other")


def _decimal(whole: int, *digits: int) -> Fraction:
    return Fraction(f"{whole}.{''.join(map(str, digits))}")


_RULES: dict[str, Any] = {
    "add": lambda *parts: sum(map(_number, parts)),
    "multiply": lambda *factors: prod(map(_number, factors)),
    "add_then_multiply": lambda hundreds, rest, scale: (hundreds + rest) * scale,
    "decimal": _decimal,
    "decimal_only": lambda *digits: _decimal(0, *digits),
    "bare": lambda number: Amount("number", _number(number)),
    "with_unit": _with_unit,
    "one_unit": lambda unit: _with_unit(1, unit),
    "and_part": lambda amount, part: amount._replace(size=amount.size + part * amount.unit),
    "unit_and_part": lambda unit, part: _with_unit(1 + part, unit),
    "feet_and_inches": lambda feet, inches, _: feet._replace(size=feet.size + _number(inches)),
    "dollars": _dollars,
    "hourly": _hourly,
    "rectangle": _rectangle,
    "negative": _negative,
}
