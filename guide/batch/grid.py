"""Rows and cells, whatever kind of file they came from."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import NamedTuple, TypeAlias

_PERCENT_FORMATS = (9, 10)
_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^]]*]|[_*].')


class Formatted(NamedTuple):
    """A workbook's number with its format: a code such as `0.0%`, or the number of a built-in one."""

    number: float
    code: str | int


Cell: TypeAlias = str | bool | int | float | date | time | timedelta | Formatted


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: Sequence[Cell]
    fault: str = ""


class Grid(NamedTuple):
    rows: Callable[[], Iterator[Row]]
    """Starts again from the top at each call, so that a long file is never held in memory."""
    delimiter: str = ","
    notes: tuple[str, ...] = ()
    day_zero: datetime = datetime(1899, 12, 30)
    """The day from which the file's serial dates count."""


def shown(cell: Cell) -> str:
    """A cell as text, with all its digits and with the unit that its format shows."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, Formatted):
        return _formatted(*cell)
    if isinstance(cell, int | float):
        return f"{Decimal(f'{cell:.15g}'):f}"
    if isinstance(cell, datetime):
        # Times are stored as fractions of a day, so 14:00 may come as 13:59:59.999.
        return (cell + timedelta(milliseconds=500 * (cell.year < 9999))).isoformat(" ", "seconds")
    return str(cell)


def letter(index: int) -> str:
    """A column's name in a spreadsheet: A, B, ... AA."""
    rest, last = divmod(index, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)


def _formatted(number: float, code: str | int) -> str:
    positive = str(code).partition(";")[0]
    if code in _PERCENT_FORMATS or "%" in _LITERAL.sub("", positive):
        return f"{shown(number * 100)}%"
    if isinstance(code, str) and set(code) == {"0"}:
        return shown(number).zfill(len(code))
    after_digits = re.split(r"[0#?]", positive)[-1]
    unit = "".join(part.strip('"\\') for part in _LITERAL.findall(after_digits) if part[0] in '"\\')
    return f"{shown(number)} {unit.strip()}".strip()
