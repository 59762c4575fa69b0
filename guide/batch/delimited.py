"""Reads CSV and its relatives, a row at a time."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import IO

from guide.batch.formula_guard import unguarded
from guide.batch.grid import Grid, Row
from guide.batch.headings import Headings
from guide.errors import Refusal
from knowledge.encodings import encoding_of

LONGEST_ROW = 100_000

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([,;\t|:~^ ])"?[,;\t]*\s*', re.IGNORECASE)
_BAD_QUOTES = "A quotation mark in this row is out of place or never closed."


def read_delimited(file: IO[bytes], headings: Headings, encoding: str | None = None) -> Grid:
    """The delimiter is the one that gives the best header, unless the file declares its own."""
    file.seek(0)
    try:
        chosen = encoding or encoding_of(file.read())
    except UnicodeError as error:
        raise Refusal(f"The file cannot be read. {error} Save it as UTF-8, or use --encoding.") from None
    guessed = not (encoding or chosen.startswith("utf"))
    notes = (f"The file is not UTF-8, so it was read as {chosen}. --encoding names another.",) * guessed
    declared = _DECLARED.fullmatch(next(_lines(file, chosen), ""))
    grids = [
        Grid(partial(_rows, file, chosen, delimiter), delimiter, notes)
        for delimiter in (declared[1] if declared else _DELIMITERS)
    ]

    def fit(grid: Grid) -> tuple[int, int]:
        header = headings.header_of(grid)
        return header.known, header.filled

    return max(grids, key=fit)


def _lines(file: IO[bytes], encoding: str) -> Iterator[str]:
    file.seek(0)
    stream = io.TextIOWrapper(file, encoding, newline="")
    try:
        for number, line in enumerate(iter(partial(stream.readline, LONGEST_ROW + 1), ""), 1):
            if "\0" in line:
                raise Refusal(f"Line {number} is not text. The guide reads CSV, xlsx and JSON Lines.")
            if len(line) > LONGEST_ROW:
                raise Refusal(f"Line {number} is over {LONGEST_ROW:,} characters long.")
            yield line.lstrip("\ufeff").removesuffix("\x1a")
    except UnicodeError:
        raise Refusal(f"The file is not sound {encoding} text. Name its encoding with --encoding.") from None
    finally:
        if not file.closed:
            stream.detach()


def _rows(file: IO[bytes], encoding: str, delimiter: str) -> Iterator[Row]:
    """A row with broken quotes takes only its own line, not the rows that its open quote runs into."""
    source = _lines(file, encoding)
    first = next(source, "")
    if _DECLARED.fullmatch(first):
        first = next(source, "")  # A spreadsheet neither shows nor counts the sep= line.
    waiting = deque([first])
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := waiting.popleft() if waiting else next(source, None)) is not None:
            taken.append(line)
            yield line

    records = partial(csv.reader, delimiter=delimiter, skipinitialspace=f"{delimiter} " in first, strict=True)
    reader = records(feed())
    for number in count(1):
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            waiting.extendleft(reversed(taken[1:]))
            yield Row(number, taken[0].rstrip("\r\n").split(delimiter), _BAD_QUOTES)
            reader = records(feed())
        else:
            if any(cells):
                yield Row(number, [unguarded(cell) if "'" in cell else cell for cell in cells])
