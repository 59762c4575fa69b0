"""Reads the sheet of a workbook that holds the cases."""

import zlib
from contextlib import ExitStack
from typing import IO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from guide.batch.grid import Cell, Formatted, Grid, Row
from guide.batch.headings import Headings
from guide.batch.xlsx_details import Details, read_details
from guide.errors import Refusal

_DAMAGE = (CalamineError, BadZipFile, ParseError, zlib.error, EOFError, KeyError, ValueError, RuntimeError)
_BLIND = (
    "Caution: in this kind of workbook a cell with an error, such as #REF!, looks empty to the guide. "
    "Save it as xlsx to have such cells reported."
)


def read_workbook(file: IO[bytes], headings: Headings, sheet: str | None = None) -> Grid:
    try:
        with ExitStack() as stack:
            file.seek(0)
            details = read_details(stack.enter_context(ZipFile(file))) if file.read(2) == b"PK" else None
            file.seek(0)
            book = stack.enter_context(CalamineWorkbook.from_filelike(file))
            grids = {name: _grid(book, name, details) for name in _candidates(book, sheet)}
            names = book.sheet_names
    except PasswordError:
        raise Refusal("The workbook has a password. Save a copy without one.") from None
    except _DAMAGE as error:
        raise Refusal(f"The file is damaged, or is not a workbook ({error}).") from None
    with_cases = [name for name, grid in grids.items() if headings.header_of(grid).row]
    if len(with_cases) > 1:
        raise Refusal(f"Several sheets may hold cases: {_quoted(with_cases)}. Pick one with --sheet.")
    name = (with_cases or list(grids))[0]
    notes = [] if details else [_BLIND]
    if others := [other for other in names if other != name]:
        notes.append(f"The sheet “{name}” was read. Not read, and not in the output: {_quoted(others)}.")
    return grids[name]._replace(notes=tuple(notes))


def _candidates(book: CalamineWorkbook, wanted: str | None) -> list[str]:
    sheets = [one for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        names = [one.name for one in sheets if one.visible == SheetVisibleEnum.Visible]
    else:
        names = [one.name for one in sheets if one.name.strip().casefold() == wanted.strip().casefold()]
    if not names:
        lack = "No sheet is visible" if wanted is None else f"There is no sheet “{wanted}”"
        raise Refusal(f"{lack}. --sheet takes one of: {_quoted([one.name for one in sheets])}.")
    return names


def _grid(book: CalamineWorkbook, name: str, details: Details | None) -> Grid:
    corrections = details.corrections(name) if details else {}
    sheet = book.get_sheet_by_name(name)
    rows: list[list[Cell]] = [list(row) for row in sheet.to_python(skip_empty_area=False)]
    for (row, column), cell in corrections.items():
        rows.extend([] for _ in range(row + 1 - len(rows)))
        rows[row].extend([""] * (column + 1 - len(rows[row])))
        if not isinstance(cell, Formatted) or isinstance(rows[row][column], int | float):
            rows[row][column] = cell
    width = max(map(len, rows), default=0)
    for cells in rows:
        cells.extend([""] * (width - len(cells)))
    # A cell merged down several rows is stored in the first, and speaks for them all.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for cells in rows[top + 1 : bottom + 1] if left < width else ():
            cells[left] = rows[top][left]
    grid = Grid(lambda: (Row(number, cells) for number, cells in enumerate(rows, 1)))
    return grid._replace(day_zero=details.day_zero) if details else grid


def _quoted(names: list[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)
