"""What calamine leaves out of an xlsx file: number formats, error cells and formulas with no result."""

import posixpath
from collections.abc import Iterator
from datetime import datetime
from xml.etree import ElementTree
from zipfile import ZipFile

from guide.batch.grid import Cell, Formatted
from guide.errors import Refusal

LARGEST_UNPACKED = 500_000_000
MOST_CELLS = 20_000_000

_TRUE = ("1", "true")


class Details:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        book = self._part("xl/workbook.xml")
        links = {
            link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", "")))[1:]
            for link in self._part("xl/_rels/workbook.xml.rels")
        }
        self._paths = {
            sheet.get("name"): links[value]
            for sheet in book.iterfind(".//{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }
        self._uncalculated = any(one.get("fullCalcOnLoad") in _TRUE for one in book.iterfind("{*}calcPr"))
        from_1904 = any(one.get("date1904") in _TRUE for one in book.iterfind("{*}workbookPr"))
        self.day_zero = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        self._formats = self._read_formats() if "xl/styles.xml" in archive.namelist() else {}

    def corrections(self, sheet: str) -> dict[tuple[int, int], Cell]:
        """By row and column from 0, each cell that calamine would give as empty or as a bare number."""
        found: dict[tuple[int, int], Cell] = {}
        height = width = 0
        for (row, column), cell in self._cells(sheet):
            if len(cell):
                height, width = max(height, row + 1), max(width, column + 1)
            if height * width > MOST_CELLS:
                raise Refusal(f"The sheet “{sheet}” spans over {MOST_CELLS:,} cells. Save its cases as CSV.")
            kind, value, formula = cell.get("t", "n"), cell.findtext("{*}v"), cell.findtext("{*}f")
            # Programs that cannot calculate store nothing, or a zero and a request to calculate.
            unsaved = value is None or (not value and kind != "str") or (value == "0" and self._uncalculated)
            if kind == "e":
                found[row, column] = value or "#N/A"
            elif formula is not None and unsaved and kind != "inlineStr":
                found[row, column] = f"={formula}"
            elif kind == "n" and value and (code := self._formats.get(cell.get("s", "0"))):
                found[row, column] = Formatted(float(value), code)
        return found

    def _cells(self, sheet: str) -> Iterator[tuple[tuple[int, int], ElementTree.Element]]:
        row = -1
        with self._archive.open(self._paths[sheet]) as part:
            for _, element in ElementTree.iterparse(part):
                if element.tag.rpartition("}")[2] == "row":
                    row, column = int(element.get("r", row + 2)) - 1, -1
                    for cell in element:
                        column = _column_of(address) if (address := cell.get("r")) else column + 1
                        yield (row, column), cell
                    element.clear()

    def _read_formats(self) -> dict[str, str | int]:
        styles = self._part("xl/styles.xml")
        codes = {one.get("numFmtId"): one.get("formatCode") for one in styles.iterfind("{*}numFmts/*")}
        numbers = [style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/*")]
        return {str(at): codes.get(number) or int(number) for at, number in enumerate(numbers)}

    def _part(self, name: str) -> ElementTree.Element:
        return ElementTree.fromstring(self._archive.read(name))


def _column_of(address: str) -> int:
    letters = address.rstrip("0123456789")
    if not (letters.isascii() and letters.isalpha() and len(letters) <= 3):
        raise ValueError(f"a cell's address is {address[:20]}")
    return sum((int(one, 36) - 9) * 26**power for power, one in enumerate(reversed(letters))) - 1


def read_details(archive: ZipFile) -> Details | None:
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise Refusal(f"The workbook unpacks to over {LARGEST_UNPACKED // 10**6} MB. Save its cases as CSV.")
    return Details(archive) if "xl/workbook.xml" in archive.namelist() else None
