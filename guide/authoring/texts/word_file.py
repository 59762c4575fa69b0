"""The text of a Word file as it would print: with automatic numbering, and with tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from guide.authoring.texts.list_labels import list_label
from guide.errors import Refusal

LARGEST_UNPACKED = 60_000_000

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FIRSTS = {
    "decimal": "1",
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def word_text(content: bytes) -> str:
    import docx

    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_UNPACKED:
                raise Refusal(f"It unpacks to more than {LARGEST_UNPACKED // 1_000_000} MB.")
        document = docx.Document(BytesIO(content))
        return "\n".join(_lines(document.element.body, _Numbering(document))).strip()
    except Refusal:
        raise
    except Exception:  # The zip, XML and Word layers each have errors of their own for a broken file.
        raise Refusal("It is damaged, or is not a Word file.") from None


def _value(element: Any, path: str) -> str | None:
    found = None if element is None else element.find("/".join(_W + step for step in path.split("/")))
    return None if found is None else str(found.get(f"{_W}val", "true"))


class _Numbering:
    """Word stores no list labels, only how to count them."""

    def __init__(self, document: Any) -> None:
        parts = [
            link.target_part for link in document.part.rels.values() if link.reltype.endswith("/numbering")
        ]
        self._schemes = {
            one.get(f"{_W}abstractNumId"): one.findall(f"{_W}lvl")
            for part in parts
            for one in part.element.findall(f"{_W}abstractNum")
        }
        self._lists = {
            one.get(f"{_W}numId"): one for part in parts for one in part.element.findall(f"{_W}num")
        }
        self._styles = {one.get(f"{_W}styleId"): one for one in document.styles.element}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[str | None] = set()

    def label(self, paragraph: Any) -> str:
        style = self._styles.get(_value(paragraph, "pPr/pStyle") or "")
        name, depth_text = (
            _value(paragraph, f"pPr/numPr/{key}") or _value(style, f"pPr/numPr/{key}")
            for key in ("numId", "ilvl")
        )
        scheme, depth = _value(self._lists.get(name), "abstractNumId"), int(depth_text or 0)
        levels = self._schemes.get(scheme, [])
        if depth >= len(levels) or _value(levels[depth], "numFmt") not in _FIRSTS:
            return ""
        counts = {level: count for level, count in self._counts.get(scheme, {}).items() if level <= depth}
        if name not in self._begun:
            self._begun.add(name)
            for override in self._lists[name].findall(f"{_W}lvlOverride"):
                if start := _value(override, "startOverride"):
                    counts[int(override.get(f"{_W}ilvl"))] = int(start) - 1
        starts = [int(_value(level, "start") or 1) for level in levels]
        counts[depth] = counts.get(depth, starts[depth] - 1) + 1
        self._counts[scheme] = counts

        def written(match: re.Match[str]) -> str:
            level = int(match[1]) - 1
            first = _FIRSTS.get(_value(levels[level], "numFmt") or "", "1")
            return list_label(counts.get(level, starts[level]), first)

        return re.sub(r"%(\d)", written, _value(levels[depth], "lvlText") or "") + " "


def _lines(parent: Any, numbering: _Numbering) -> Iterator[str]:
    for element in parent:
        if element.tag == f"{_W}p":
            yield numbering.label(element) + "".join(map(_run_text, element.iter(f"{_W}r")))
        elif element.tag == f"{_W}tr":
            yield "\t".join(" ".join(_lines(cell, numbering)) for cell in element.findall(f"{_W}tc"))
        else:
            yield from _lines(element, numbering)


def _run_text(run: Any) -> str:
    """Struck words are those that an amendment removes."""
    if _value(run, "rPr/strike") in ("true", "1", "on") or run.getparent().tag in (
        f"{_W}del",
        f"{_W}moveFrom",
    ):
        return ""
    return "".join(
        part.text or "" if part.tag == f"{_W}t" else _CHARACTERS.get(part.tag.removeprefix(_W), "")
        for part in run
    )
