"""Opens a file of cases, whatever its kind. What reads a table is slow to import, so JSON goes without."""

import io
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

from guide.batch.json_lines import answer_json, read_lines
from guide.batch.output import JSON_SUFFIXES
from guide.batch.results import ResultRow, causes
from guide.errors import Refusal

LARGEST_TABLE = 100_000_000

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Options(NamedTuple):
    """What settles a file that could be read in two ways."""

    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    dates: str | None = None
    column: Sequence[tuple[str, str]] = ()
    carry: Sequence[str] = ()


class CaseFile(NamedTuple):
    entries: Iterator[ResultRow]
    is_table: bool = False
    length: int = 0
    """How many entries to expect; 0 where that is not known."""
    notes: Sequence[str] = ()
    delimiter: str = ","


def open_source(
    file: io.BufferedReader, path: Path | None, options: Options, defaults: Mapping[str, Any]
) -> CaseFile:
    """With no path it is standard input, which is always JSON Lines."""
    if path is None or _holds_json(file, path):
        if unused := [name for name, value in options._asdict().items() if value and name != "encoding"]:
            raise Refusal(f"--{unused[0]} is for a spreadsheet file, and this input is JSON Lines.")
        length = 0
        if path and file.seekable():
            length = sum(1 for _ in read_lines(file, options.encoding))
            file.seek(0)
        return CaseFile(_line_entries(file, options.encoding, defaults), length=length)
    return _table(file if file.seekable() else io.BytesIO(file.read(LARGEST_TABLE + 1)), options, defaults)


def _holds_json(file: io.BufferedReader, path: Path) -> bool:
    start = file.peek(256)[:256]
    text = start.decode(json.detect_encoding(start), "replace").lstrip("\ufeff \t\r\n")
    return path.suffix.lower() in JSON_SUFFIXES or text.startswith(('{"', '{ "', "{}"))


def _line_entries(
    file: io.BufferedReader, encoding: str | None, defaults: Mapping[str, Any]
) -> Iterator[ResultRow]:
    yield ResultRow("", ("line", "id"), is_header=True)
    for number, line in read_lines(file, encoding):
        answer = answer_json(line, defaults)
        yield ResultRow(
            f"Line {number}", (number, "" if answer.id is None else str(answer.id)), answer, causes(answer)
        )


def _table(file: IO[bytes], options: Options, defaults: Mapping[str, Any]) -> CaseFile:
    from guide.batch.case_table import CaseTable
    from guide.batch.delimited import read_delimited
    from guide.batch.headings import Headings
    from guide.batch.notation import Notation

    headings = Headings(dict(options.column), options.carry)
    if file.seek(0, io.SEEK_END) > LARGEST_TABLE:
        raise Refusal(f"A table may be {LARGEST_TABLE // 10**6} MB at most. Split it, or use JSON Lines.")
    file.seek(0)
    start = file.read(4)
    if not start:
        raise Refusal("The file is empty.")
    if start in _WORKBOOK_STARTS:
        from guide.batch.workbooks import read_workbook

        grid = read_workbook(file, headings, options.sheet)
    elif options.sheet:
        raise Refusal("--sheet is for a workbook, and this file is not one.")
    else:
        grid = read_delimited(file, headings, options.encoding)
    table = CaseTable(grid, headings, Notation(options.decimal, options.dates, grid.day_zero), defaults)
    return CaseFile(table.entries(), True, table.length, table.notes, grid.delimiter)
