"""The text of a Word file: with its lists numbered, tracked changes accepted and struck words left out."""

import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile

from guide.authoring.texts.extract import STRUCK, Extract
from guide.authoring.texts.word.numbering import Numbering
from guide.authoring.texts.word.parts import Parts, open_parts, setting
from guide.authoring.texts.word.styles import Styles
from guide.errors import Refusal

_DAMAGE = (BadZipFile, ParseError, zlib.error, EOFError, LookupError, ValueError, RuntimeError)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DELETIONS = ("del", "moveFrom")
_DELETED_BY = {"tr": "trPr/del", "tc": "tcPr/cellDel"}
_UNREAD = {
    "footnoteReference": "Its footnotes were not read.",
    "endnoteReference": "Its endnotes were not read.",
    "altChunk": "It embeds another file, which was not read. Open it in Word and save it again.",
}


def read_word_file(content: bytes) -> Extract:
    try:
        parts = open_parts(content)
        if parts.document.tag != "document":
            raise ValueError(parts.document.tag)
        reader = _Reader(parts)
        text = "\n".join(reader.lines(parts.document)).strip()
    except _DAMAGE:
        raise Refusal("It is damaged, or is not a Word file.") from None
    unread = [caution for tag, caution in _UNREAD.items() if parts.document.find(f".//{tag}") is not None]
    return Extract(text, (*[STRUCK] * reader.left_out, *unread))


class _Reader:
    def __init__(self, parts: Parts) -> None:
        self._styles = Styles(parts.styles)
        self._numbering = Numbering(parts.numbering, self._styles)
        self.left_out = False

    def lines(self, parent: Element, table: str | None = None, numbered: bool = True) -> Iterator[str]:
        """`table` is the style of the table that `parent` is in."""
        carried = ""
        for block in self._kept(parent, "p", "tbl"):
            if block.tag == "tbl":
                yield from [carried] * bool(carried)
                yield from self._rows(block, numbered)
                carried = ""
                continue
            around = (self._styles.of_paragraph(block), table)
            runs = list(self._kept(block, "r"))
            carried += "".join(self._text(run, around) for run in runs)
            # A paragraph whose mark is deleted runs on into the next, and has no number (17.13.5.15).
            if not any(setting(block, f"pPr/rPr/{deletion}") for deletion in _DELETIONS):
                yield (self._numbering.label(block) if numbered else "") + carried
                carried = ""
            # A text box stands outside the flow, so it does not move the count of a list.
            for box in (box for run in runs for box in self._kept(run, "txbxContent")):
                yield from self.lines(box, numbered=False)
        yield from [carried] * bool(carried)

    def _rows(self, table: Element, numbered: bool) -> Iterator[str]:
        style = setting(table, "tblPr/tblStyle")
        for row in self._kept(table, "tr"):
            yield "\t".join(" ".join(self.lines(cell, style, numbered)) for cell in self._kept(row, "tc"))

    def _kept(self, parent: Element, *tags: str) -> Iterator[Element]:
        """The outermost elements of these kinds that a tracked change has not deleted."""
        for element in parent:
            deleted = _DELETED_BY.get(element.tag)
            if element.tag in _DELETIONS or (deleted and setting(element, deleted)):
                self.left_out = True
            elif element.tag in tags:
                yield element
            elif element.tag == "AlternateContent":  # Each of its children holds the same thing.
                yield from (found for first in element[:1] for found in self._kept(first, *tags))
            else:
                yield from self._kept(element, *tags)

    def _text(self, run: Element, around: tuple[str | None, ...]) -> str:
        text = "".join(part.text or "" if part.tag == "t" else _CHARACTERS.get(part.tag, "") for part in run)
        if text and self._styles.removes(run, around):
            self.left_out = True
            return ""
        return text
