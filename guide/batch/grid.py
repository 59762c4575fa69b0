"""Rows and cells, whatever kind of file they came from."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple, TypeAlias

from guide.batch.number_formats import Formatted, digits
from guide.errors import Refusal

MOST_COLUMNS = 500
MOST_EMPTY_ROWS = 100
"""Of a longer run, only so many are copied to the results."""
DAY_ZERO = datetime(1899, 12, 30)

# Full-width letters and digits become plain ones, and a zero-width space goes.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x200B: None}

Cell: TypeAlias = str | bool | int | float | date | time | timedelta | Formatted


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: Sequence[Cell]
    fault: str = ""


class Grid(NamedTuple):
    rows: Callable[[], Iterator[Row]]
    """Starts again from the top at each call, so that a long file is never held. May skip empty rows."""
    delimiter: str = ","
    notes: tuple[str, ...] = ()
    day_zero: datetime = DAY_ZERO
    """The day from which the file's serial dates count."""

    def filled_rows(self) -> Iterator[tuple[Row, list[str]]]:
        """Each row that holds anything, with its cells as tidy text."""
        for row in self.rows():
            texts = list(map(tidy, row.cells))
            if any(texts[MOST_COLUMNS:]):
                last = max(at for at, text in enumerate(texts) if text)
                raise Refusal(
                    f"Cell {letter(last)}{row.number} is past column {letter(MOST_COLUMNS - 1)}, and a table "
                    f"may have {MOST_COLUMNS} columns at most. Delete the columns that are not needed."
                )
            if any(texts):
                yield Row(row.number, row.cells[:MOST_COLUMNS], row.fault), texts[:MOST_COLUMNS]


def shown(cell: Cell) -> str:
    """A cell as text, with all its digits and with the unit that its format shows."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, int | float):
        return digits(cell)
    if isinstance(cell, datetime):
        # Times are stored as fractions of a day, so 14:00 may come as 13:59:59.999.
        return (cell + timedelta(milliseconds=500 * (cell.year < 9999))).isoformat(" ", "seconds")
    return str(cell)


def tidy(cell: Cell) -> str:
    text = cell if isinstance(cell, str) else shown(cell)
    return " ".join((text if text.isascii() else text.translate(_PLAIN)).split())


def letter(index: int) -> str:
    """A column's name in a spreadsheet: A, B, ... AA."""
    rest, last = divmod(index, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)
