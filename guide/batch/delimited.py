"""Reads CSV and its relatives, a row at a time."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count
from typing import IO

from guide.batch.encodings import WINDOWS_BYTES, decodes
from guide.batch.formulas import unguarded
from guide.batch.grid import Grid, Row
from guide.batch.headings import Headings
from guide.errors import Refusal
from knowledge.files import unicode_encoding

LONGEST_LINE = 100_000

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_BAD_QUOTES = "A quotation mark in this row is out of place or never closed."


def read_delimited(file: IO[bytes], headings: Headings, encoding: str | None = None) -> Grid:
    file.seek(0)
    chosen, notes = encoding or unicode_encoding(file.read(4)), []
    if not decodes(file, chosen):
        if encoding or chosen != "utf-8":
            raise Refusal(f"The file is not sound {chosen} text. Name its encoding with --encoding.")
        notes.append("The file is not UTF-8, so it was read as Windows-1252. --encoding names another.")
    lines = partial(_lines, file, chosen)
    declared = _DECLARED.fullmatch(next(lines(), ""))
    grids = [
        Grid(partial(_rows, lines, delimiter, bool(declared)), delimiter, tuple(notes))
        for delimiter in (declared[1] if declared and declared[1] in f"{_DELIMITERS}:~^ " else _DELIMITERS)
    ]

    def fit(grid: Grid) -> tuple[int, int]:
        header = headings.header_of(grid)
        return header.known, header.filled

    return max(grids, key=fit)


def _lines(file: IO[bytes], encoding: str) -> Iterator[str]:
    file.seek(0)
    stream = io.TextIOWrapper(file, encoding, WINDOWS_BYTES, newline="")
    try:
        for number, line in enumerate(iter(partial(stream.readline, LONGEST_LINE + 1), ""), 1):
            if "\0" in line:
                raise Refusal(f"Line {number} is not text. The guide reads CSV, xlsx and JSON Lines.")
            if len(line) > LONGEST_LINE:
                raise Refusal(f"Line {number} is over {LONGEST_LINE:,} characters long.")
            yield line.lstrip("\ufeff").removesuffix("\x1a")
    finally:
        if not file.closed:
            stream.detach()


def _rows(lines: Callable[[], Iterator[str]], delimiter: str, declared: bool) -> Iterator[Row]:
    """A row with broken quotes takes only its own line, not the rows that its open quote runs into."""
    source = lines()
    if declared:
        next(source)  # A spreadsheet neither shows nor counts the sep= line.
    taken: list[str] = []
    returned: deque[str] = deque()

    def feed() -> Iterator[str]:
        while (line := returned.popleft() if returned else next(source, None)) is not None:
            taken.append(line)
            yield line

    def records() -> Iterator[list[str]]:
        return csv.reader(feed(), delimiter=delimiter, skipinitialspace=padded, strict=True)

    first = next(source, "")
    source, padded = chain([first], source), f"{delimiter} " in first
    reader = records()
    for number in count(1):
        taken.clear()
        try:
            yield Row(number, [unguarded(cell) for cell in next(reader)])
        except StopIteration:
            return
        except csv.Error:
            returned.extendleft(reversed(taken[1:]))
            yield Row(number, taken[0].rstrip("\r\n").split(delimiter), _BAD_QUOTES)
            reader = records()
