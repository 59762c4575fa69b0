"""Writes the rows with their results, as CSV or as a workbook."""

import csv
import io
import math
from collections.abc import Iterable
from datetime import date, datetime
from functools import cache
from tempfile import TemporaryDirectory
from typing import IO, Any

from guide.batch.formulas import guarded
from guide.batch.grid import Cell, Formatted, shown
from guide.batch.results import Entry
from guide.errors import Refusal
from guide.present.text import printable

_WIDTHS = {"verdict": 19, "headline": 50}
_USUAL_WIDTH = 40


def write_csv(entries: Iterable[Entry], file: IO[bytes], delimiter: str) -> None:
    line = io.StringIO()
    writer = csv.writer(line, delimiter=delimiter)
    for entry in entries:
        writer.writerow(guarded(shown(cell)) for cell in entry.laid_out())
        file.write(line.getvalue().encode("utf-8"))
        line.seek(0)
        line.truncate()


def write_summary(entries: Iterable[Entry], file: IO[bytes]) -> None:
    """For a person at a terminal, where CSV is hard to read."""
    notices: dict[str, None] = {}
    for entry in entries:
        if entry.answer:
            results = entry.results()
            name = f" ({entry.answer.id})" if entry.answer.id else ""
            lines = [f"{entry.label}{name}: {results['headline'] or 'No answer.'}"]
            lines += [
                f"  {key.capitalize()}: {results[key]}"
                for key in ("urgent", "warnings", "values", "assumed", "citations")
                if results[key]
            ]
            file.write(printable("\n".join([*lines, ""])).encode("utf-8"))
            file.flush()
            notices[results["notice"]] = None
    file.write("\n".join(["", *notices, "For the whole table, add --out results.xlsx.\n"]).encode("utf-8"))


def write_xlsx(entries: Iterable[Entry], file: IO[bytes]) -> None:
    import xlsxwriter

    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as book,
    ):
        sheet = book.add_worksheet("Results")
        number_format = cache(lambda code: book.add_format({"num_format": code}))
        bold = book.add_format({"bold": True, "bottom": 1})
        header, row = (0, 0), 0
        for row, entry in enumerate(entries):
            cells = entry.laid_out()
            if entry.is_header:
                header = row, len(cells) - 1
                sheet.freeze_panes(row + 1, 0)
                for at, heading in enumerate(map(shown, cells)):
                    own = min(max(len(heading) + 4, 14), _USUAL_WIDTH)
                    sheet.set_column(
                        at, at, own if at < len(entry.cells) else _WIDTHS.get(heading, _USUAL_WIDTH)
                    )
            for at, cell in enumerate(cells):
                if cell != "" and _write(
                    sheet, (row, at), cell, number_format, bold if entry.is_header else None
                ):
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
    if isinstance(cell, date):
        return sheet.write_datetime(
            *at, cell, number_format("yyyy-mm-dd" + " hh:mm" * isinstance(cell, datetime))
        )
    text = shown(cell)
    if text.startswith("<r>") and text.endswith("</r>"):  # xlsxwriter would pass this on as raw XML
        return sheet.write_rich_string(*at, text[0], text[1], text[2:])
    return sheet.write_string(*at, text, style)
