"""Reads the sheet of a workbook that holds the cases."""

import zlib
from bisect import bisect
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from guide.batch.grid import DAY_ZERO, MOST_COLUMNS, Grid, Row, tidy
from guide.batch.headings import Headings
from guide.batch.xlsx import BOOK, Cells, Merge, Xlsx
from guide.errors import Refusal

LARGEST_UNPACKED = 200_000_000

_DAMAGE = (CalamineError, BadZipFile, ParseError, zlib.error, EOFError, LookupError, ValueError, RuntimeError)
_BLIND = (
    "Caution: in this kind of workbook a cell with an error, such as #REF!, looks empty to the guide. "
    "Save it as xlsx to have such cells reported."
)


class _OtherWorkbook:
    """An xls, xlsb or ods file."""

    day_zero = DAY_ZERO

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        self._book = CalamineWorkbook.from_filelike(file)
        sheets = (one for one in self._book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet)
        self.visible = {one.name: one.visible == SheetVisibleEnum.Visible for one in sheets}

    def read(self, name: str) -> tuple[Cells, list[Merge]]:
        sheet = self._book.get_sheet_by_name(name)
        cells: Cells = {}
        for at, row in enumerate(sheet.to_python(skip_empty_area=False)):
            if filled := {column: cell for column, cell in enumerate(row) if cell != ""}:
                cells[at] = dict(filled)
        return cells, sheet.merged_cell_ranges or []


def read_workbook(file: IO[bytes], headings: Headings, sheet: str | None = None) -> Grid:
    try:
        book = _opened(file)
        grids = {name: _grid(*book.read(name)) for name in _candidates(book.visible, sheet)}
    except PasswordError:
        raise Refusal("The workbook has a password. Save a copy without one.") from None
    except _DAMAGE as error:
        raise Refusal(f"The file is damaged, or is not a workbook ({error}).") from None
    with_cases = [name for name, grid in grids.items() if headings.header_of(grid).row]
    if len(with_cases) > 1:
        raise Refusal(f"Several sheets may hold cases: {_quoted(with_cases)}. Pick one with --sheet.")
    name = (with_cases or list(grids))[0]
    notes = [] if isinstance(book, Xlsx) else [_BLIND]
    if others := [other for other in book.visible if other != name]:
        notes.append(f"The sheet “{name}” was read. Not read, and not in the output: {_quoted(others)}.")
    return grids[name]._replace(notes=tuple(notes), day_zero=book.day_zero)


def _opened(file: IO[bytes]) -> Xlsx | _OtherWorkbook:
    file.seek(0)
    if file.read(2) != b"PK":
        return _OtherWorkbook(file)
    archive = ZipFile(file)
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise Refusal(f"The workbook unpacks to over {LARGEST_UNPACKED // 10**6} MB. Save its cases as CSV.")
    return Xlsx(archive) if BOOK in archive.namelist() else _OtherWorkbook(file)


def _candidates(visible: dict[str, bool], wanted: str | None) -> list[str]:
    if wanted is None:
        names = [name for name in visible if visible[name]]
    else:
        names = [name for name in visible if name.strip().casefold() == wanted.strip().casefold()]
    if not names:
        lack = "No sheet is visible" if wanted is None else f"There is no sheet “{wanted}”"
        raise Refusal(f"{lack}. --sheet takes one of: {_quoted(list(visible))}.")
    return names


def _grid(cells: Cells, merges: list[Merge]) -> Grid:
    numbers = sorted(cells)
    # A cell merged down several rows is stored in the first, and speaks for them all.
    for (top, left), (bottom, _) in merges:
        for number in numbers[bisect(numbers, top) : bisect(numbers, bottom)]:
            cells[number][left] = cells.get(top, {}).get(left, "")
    ends = {
        number: max((at + 1 for at, cell in row.items() if tidy(cell)), default=0)
        for number, row in cells.items()
    }
    width = min(max(ends.values(), default=0), MOST_COLUMNS)

    def rows() -> Iterator[Row]:
        for number in numbers:
            yield Row(number + 1, [cells[number].get(at, "") for at in range(max(width, ends[number]))])

    return Grid(rows)


def _quoted(names: list[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)
