"""Turns a cell into the reply that a person would have given."""

import re
from contextlib import suppress
from datetime import date, time, timedelta

from grammar.amounts import find_amounts
from grammar.dates import YEARS, find_dates
from grammar.values import Unreadable
from grammar.words import split
from guide.batch.grid import Cell, shown
from guide.batch.headings import DOLLARS, MEASURES, Meaning
from guide.batch.notation import NeedsOption, Notation
from guide.language.limits import check_length
from knowledge.vocabulary import vocabulary

_ERROR = re.compile(r"#(?:N/A|NV|[A-Z/0_]+[!?]|#+)|Err:\d+")
_BARE = re.compile(r"\d*\.?\d+", re.ASCII)
_GARBLED = re.compile(r"[^\x20-\x7e¼-¾⅐-⅞²³×’”′″–\N{FRACTION SLASH}\N{MINUS SIGN}]")
_NEGATIVE = re.compile(r"\$? ?\(\$? ?[\d.]+\)|[\d.]+-")
# Full-width letters and digits become plain ones, and a zero-width space goes.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x200B: None}
_TRUTHS = {"true": "yes", "false": "no", "1": "yes", "0": "no", "1.0": "yes", "0.0": "no"}


def kind_of(name: str) -> str:
    fact = vocabulary().facts.get(name)
    return fact.kind if fact else "date" if name == "today" else "text"


def tidy(cell: Cell) -> str:
    return " ".join(shown(cell).translate(_PLAIN).split())


def reply(cell: Cell, meaning: Meaning, notation: Notation) -> str:
    """Raises Unreadable for a cell that must not be taken at face value."""
    text, kind = tidy(cell), kind_of(meaning.name)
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
        return _amount(notation.plain_numbers(text) if isinstance(cell, str) else text, kind, meaning.unit)
    if kind == "yes_no":
        return _TRUTHS.get(text.lower(), text)
    if kind == "choice" and _BARE.fullmatch(text):
        raise Unreadable("A number does not say which choice is meant. Write it in words.")
    return text


def read_day(text: str, today: date) -> date:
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
            f"{text} could be {shown(float(text) * 100)}% or {text}%. Write it with a percent sign."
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
