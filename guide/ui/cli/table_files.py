"""A small table of the counter's own, as a CSV file or a workbook. No text can run as a formula."""

import csv
import io
from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import TypeAlias

from guide.batch.formula_guard import guarded

Rows: TypeAlias = Sequence[Sequence[str | int | date]]
_WIDEST = 60


def _as_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([guarded(str(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_workbook(rows: Rows) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(content, options) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True, "bottom": 1})
        timed = book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write(down, across, cell, timed if isinstance(cell, datetime) else None)
                elif cell.startswith("<r>") and cell.endswith("</r>"):  # xlsxwriter takes this for raw XML
                    sheet.write_rich_string(down, across, cell[0], cell[1], cell[2:])
                else:
                    sheet.write_string(down, across, cell, None if down else bold)
        for across, column in enumerate(zip(*rows, strict=True)):
            sheet.set_column(across, across, min(max(len(str(cell)) for cell in column) + 2, _WIDEST))
        sheet.freeze_panes(1, 0)
    return content.getvalue()


TABLE_FORMS: dict[str, Callable[[Rows], bytes]] = {".csv": _as_csv, ".xlsx": _as_workbook}
