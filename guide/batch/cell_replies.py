"""Turns a cell into the reply that a person would have given."""

import re
from contextlib import suppress
from datetime import date, time, timedelta

from grammar.amounts import find_amounts
from grammar.dates import YEARS, find_dates
from grammar.values import Unreadable
from grammar.words import split
from guide.batch.grid import Cell
from guide.batch.headings import DOLLARS, MEASURES
from guide.batch.notation import NeedsOption, Notation
from guide.batch.number_formats import Formatted, digits
from guide.language.limits import check_length
from knowledge.vocabulary import vocabulary

_ERROR = re.compile(r"#(?:N/A|NV|[A-Z/0_]+[!?]|#+)|Err:\d+")
_BARE = re.compile(r"\d*\.?\d+", re.ASCII)
_WHOLE_WITH_UNIT = re.compile(r"\d{1,15}(?:%| [a-z][a-z ]{0,20})", re.ASCII)
_GARBLED = re.compile(r"[^\x20-\x7e¼-¾⅐-⅞²³×’”′″–\N{FRACTION SLASH}\N{MINUS SIGN}]")
_NEGATIVE = re.compile(r"\$? ?\(\$? ?[\d.]+\)|[\d.]+-")
_TRUTHS = {"true": "yes", "false": "no", "1": "yes", "0": "no", "1.0": "yes", "0.0": "no"}


def column_kind(name: str) -> str:
    fact = vocabulary().facts.get(name)
    return fact.kind if fact else "date" if name == "today" else "text"


def reply(cell: Cell, text: str, kind: str, unit: str, notation: Notation) -> str:
    """`text` is the cell's, and `unit` its heading's. Raises Unreadable where face value would mislead."""
    if kind in MEASURES and not unit and isinstance(cell, str) and _WHOLE_WITH_UNIT.fullmatch(text):
        return text
    check_length(text)
    if _ERROR.fullmatch(text):
        raise Unreadable(f"The cell shows the spreadsheet error {text}.")
    if text.startswith("="):
        raise Unreadable(
            "The cell is a formula with no saved result. Recalculate the sheet and save it again."
        )
    if kind == "date":
        return notation.plain_date(text)
    if kind in MEASURES:
        if isinstance(cell, date | time | timedelta):
            raise Unreadable("The spreadsheet has turned this amount into a date. Type it with its unit.")
        if isinstance(cell, Formatted) and cell.is_doubtful:
            raise Unreadable("The cell's format shows another amount than it holds. Type it with its unit.")
        return _amount(notation.plain_numbers(text) if isinstance(cell, str) else text, kind, unit)
    if kind == "yes_no":
        return _TRUTHS.get(text.lower(), text)
    if kind == "choice" and _BARE.fullmatch(text):
        raise Unreadable("A number does not say which choice is meant. Write it in words.")
    return text


def day_in_cell(text: str, today: date) -> date:
    """The date in a `today` column."""
    with suppress(ValueError):
        if (day := date.fromisoformat(text.partition("T")[0])).year in YEARS:
            return day
    words = split(text)
    for start, end, value in find_dates(words, today):
        if isinstance(value, Unreadable):
            raise value
        if (start, end) == (0, len(words)):
            return date(value.year, value.month, value.day)
    raise Unreadable("I need a date, such as 2027-03-10.")


def _amount(text: str, kind: str, unit: str) -> str:
    if odd := _GARBLED.search(text):
        raise NeedsOption(f"I can't read “{odd[0]}” in an amount. If it is garbled, try --encoding.")
    if _NEGATIVE.fullmatch(text):
        raise Unreadable("It can't be less than zero.")
    bare = _BARE.fullmatch(text)
    if kind == "percent" and bare and 0 < float(text) <= 1:
        raise Unreadable(
            f"{text} could be {digits(float(text) * 100)}% or {text}%. Write it with a percent sign."
        )
    unit = unit or ("%" if kind == "percent" else "")
    if bare and not unit and kind not in ("money", "count") and float(text):
        raise Unreadable(f"{text} has no unit. Give one in the cell, or in brackets in the column's heading.")
    if unit and (bare or _lacks_unit(text)):
        return f"${text}" if unit in DOLLARS and bare else f"{text} {unit}"
    return text


def _lacks_unit(text: str) -> bool:
    """Whether it ends in a plain number, as "about 2" does. A word after the number may be a unit."""
    words = split(text)
    found = find_amounts(words)
    return len(found) == 1 and found[0].end == len(words) and found[0].amount.kind in ("number", "sides")
