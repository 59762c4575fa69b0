"""Writes the rows with their results as a workbook, in which each cell keeps its type."""

import io
import math
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import cache
from tempfile import TemporaryDirectory
from traceback import clear_frames
from typing import Any

import xlsxwriter

from guide.batch.grid import Cell, shown
from guide.batch.number_formats import Formatted
from guide.batch.results import ResultRow
from guide.errors import Refusal

_WIDTHS = {"verdict": 19, "headline": 50}
_USUAL_WIDTH = 40
_TIME_FORMATS = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}


def as_workbook(entries: Iterable[ResultRow]) -> bytes:
    content = io.BytesIO()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = xlsxwriter.Workbook(content, {"constant_memory": True, "tmpdir": scratch})
        _fill(book, entries)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            cause: OSError = error.args[0]
            clear_frames(cause.__traceback__)  # They hold an open zip file, which would complain at exit.
            raise cause from None
    return content.getvalue()


def _fill(book: Any, entries: Iterable[ResultRow]) -> None:
    sheet = book.add_worksheet("Results")
    number_format = cache(lambda code: book.add_format({"num_format": code}))
    bold = book.add_format({"bold": True, "bottom": 1})
    header, row = (0, 0), 0
    for row, entry in enumerate(entries):
        cells, style = entry.laid_out(), bold if entry.is_header else None
        if entry.is_header:
            header = row, len(cells) - 1
            sheet.freeze_panes(row + 1, 0)
            for at, heading in enumerate(map(shown, cells)):
                own = min(max(len(heading) + 4, 14), _USUAL_WIDTH)
                sheet.set_column(at, at, own if at < len(entry.cells) else _WIDTHS.get(heading, _USUAL_WIDTH))
        for at, cell in enumerate(cells):
            if cell != "" and _write(sheet, (row, at), cell, number_format, style):
                raise Refusal(f"{entry.label} does not fit in a workbook. Write a .csv file instead.")
    sheet.autofilter(header[0], 0, row, header[1])


def _write(sheet: Any, at: tuple[int, int], cell: Cell, number_format: Any, style: Any) -> Any:
    """Each type has its own call, since `write` would take text for a formula or a link. 0 is success."""
    if isinstance(cell, bool):
        return sheet.write_boolean(*at, cell, style)
    if isinstance(cell, Formatted) and math.isfinite(cell.number):
        return sheet.write_number(*at, cell.number, number_format(cell.code))
    if isinstance(cell, int | float) and math.isfinite(cell):
        return sheet.write_number(*at, cell, style)
    if code := _TIME_FORMATS.get(type(cell)):
        return sheet.write_datetime(*at, cell, number_format(code))
    text = shown(cell)
    if text.startswith("<r>") and text.endswith("</r>"):  # xlsxwriter would pass this on as raw XML
        return sheet.write_rich_string(*at, text[0], text[1], text[2:])
    return sheet.write_string(*at, text, style)
