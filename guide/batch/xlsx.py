"""Reads an xlsx file's cells.

calamine is not used for these. It gives an error cell as empty and a number without its format, either of
which can change a verdict, and it fills the memory up to the farthest stray space.
"""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from guide.batch.grid import DAY_ZERO, Cell
from guide.batch.number_formats import typed

BOOK = "xl/workbook.xml"

Cells = dict[int, dict[int, Cell]]
"""By row and then column, each counted from 0."""
Merge = tuple[tuple[int, int], tuple[int, int]]

_TRUE = ("1", "true")
_ADDRESS = re.compile(r"([A-Z]{1,3})(\d{1,7})")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")


class Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        book, links = self._part(BOOK), self._part("xl/_rels/workbook.xml.rels")
        paths = {link.get("Id"): _path(link) for link in links if _kind(link) == "worksheet"}
        parts = {_kind(link): _path(link) for link in links}
        self._paths: dict[str, str] = {}
        self.visible: dict[str, bool] = {}
        for sheet in book.iterfind("{*}sheets/*"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            if link in paths:
                self._paths[sheet.attrib["name"]] = paths[link]
                self.visible[sheet.attrib["name"]] = sheet.get("state", "visible") == "visible"
        self._uncalculated = any(one.get("fullCalcOnLoad") in _TRUE for one in book.iterfind("{*}calcPr"))
        from_1904 = any(one.get("date1904") in _TRUE for one in book.iterfind("{*}workbookPr"))
        self.day_zero = datetime(1904, 1, 1) if from_1904 else DAY_ZERO
        self._strings = [_text(one) for one in self._elements(parts.get("sharedStrings"), "si")]
        styles = self._part(parts["styles"]) if "styles" in parts else Element("none")
        codes = {one.get("numFmtId"): one.get("formatCode") for one in styles.iterfind("{*}numFmts/*")}
        numbers = [style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/*")]
        self._formats = {str(at): codes.get(number) or int(number) for at, number in enumerate(numbers)}

    def read(self, sheet: str) -> tuple[Cells, list[Merge]]:
        cells: Cells = {}
        merges: list[Merge] = []
        row = -1
        for element in self._elements(self._paths[sheet], "row", "mergeCell"):
            if span := element.get("ref"):
                corners = span.split(":")
                merges.append((_position(corners[0]), _position(corners[-1])))
                continue
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                column = _position(address)[1] if (address := cell.get("r")) else column + 1
                if len(cell) and (value := self._value(cell)) != "":
                    cells.setdefault(row, {})[column] = value
        return cells, merges

    def _value(self, cell: Element) -> Cell:
        held = {part.tag.rpartition("}")[2]: part for part in cell}
        kind, value = cell.get("t", "n"), (held["v"].text or "") if "v" in held else None
        if "is" in held:
            return _text(held["is"])
        if kind == "e":
            return value or "#N/A"
        # Programs that cannot calculate store nothing, or a zero and a request to calculate.
        unsaved = value is None or (not value and kind != "str") or (value == "0" and self._uncalculated)
        if "f" in held and unsaved:
            return f"={held['f'].text or ''}"
        if not value or kind in ("str", "d", "inlineStr"):
            return value or ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return value in _TRUE
        code = self._formats.get(cell.get("s", "0"))
        return typed(float(value), code, self.day_zero) if code else float(value)

    def _elements(self, path: str | None, *tags: str) -> Iterator[Element]:
        if path in self._archive.namelist():
            with self._archive.open(str(path)) as part:
                for _, element in iterparse(part):
                    if element.tag.rpartition("}")[2] in tags:
                        yield element
                        element.clear()

    def _part(self, path: str) -> Element:
        with self._archive.open(path) as part:
            return parse(part).getroot()


def _kind(link: Element) -> str:
    return posixpath.basename(link.attrib["Type"])


def _path(link: Element) -> str:
    return posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:]


def _text(string: Element) -> str:
    text = "".join(part.text or "" for path in ("{*}t", "{*}r/{*}t") for part in string.iterfind(path))
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)


def _position(address: str) -> tuple[int, int]:
    if not (found := _ADDRESS.fullmatch(address)):
        raise ValueError(f"a cell's address is {address[:20]}")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1
