"""Counts out list labels, since Word stores only how to count them (17.9)."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from guide.authoring.texts.list_labels import list_label
from guide.authoring.texts.word.parts import is_on, setting
from guide.authoring.texts.word.styles import Styles

_FIRSTS = {
    "decimal": "1",
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
}
_PLACEHOLDER = re.compile(r"%([1-9])")


class _Level(NamedTuple):
    start: int
    form: str
    pattern: str
    style: str | None
    is_legal: bool
    restarts_after: int
    """A paragraph of any level less deep than this makes it start again."""


class _List(NamedTuple):
    levels: dict[int, _Level]
    counts: dict[int, int]
    """Shared by all the lists of one definition, which go on from each other."""
    fresh: set[int]
    """The levels that start again when this list first uses them."""


class Numbering:
    def __init__(self, part: Element, styles: Styles) -> None:
        self._styles = styles
        self._definitions = {one.get("abstractNumId"): one for one in part.findall("abstractNum")}
        self._uses = {one.get("numId"): one for one in part.findall("num")}
        self._counts: dict[Element, dict[int, int]] = {}
        self._lists: dict[str | None, _List | None] = {}

    def label(self, paragraph: Element) -> str:
        """Counts the paragraph. A label in a form that is not known here is left off, not guessed."""
        style = self._styles.of_paragraph(paragraph)
        name = setting(paragraph, "pPr/numPr/numId") or self._styles.inherited(style, "pPr/numPr/numId")
        if name not in self._lists:
            self._lists[name] = self._list(name)
        found = self._lists[name]
        if not found or (depth := self._depth(paragraph, style, found)) not in found.levels:
            return ""
        _count(found, depth)
        level = found.levels[depth]
        try:
            label = _PLACEHOLDER.sub(
                lambda at: _written(found, int(at[1]) - 1, level.is_legal), level.pattern
            )
        except KeyError:
            return ""
        return f"{label} " if label and level.form != "bullet" else ""

    def _depth(self, paragraph: Element, style: str | None, found: _List) -> int:
        if direct := setting(paragraph, "pPr/numPr/ilvl"):
            return int(direct)
        # A level names its style (17.9.23). Word writes the level in the style as well.
        claimed = {level.style: depth for depth, level in found.levels.items()}
        for name in self._styles.lineage(style):
            if name in claimed:
                return claimed[name]
            if own := self._styles.own_setting(name, "pPr/numPr/ilvl"):
                return int(own)
        return 0

    def _list(self, name: str | None) -> _List | None:
        definition = self._definition(name)
        if link := setting(definition, "numStyleLink"):
            definition = self._definition(self._styles.inherited(link, "pPr/numPr/numId"))
        if definition is None:
            return None
        levels = {int(one.attrib["ilvl"]): _level(one) for one in definition.findall("lvl")}
        fresh = set()
        for override in self._uses[name].findall("lvlOverride"):
            depth = int(override.attrib["ilvl"])
            if (own := override.find("lvl")) is not None:
                levels[depth] = _level(own)
            if depth in levels and (start := setting(override, "startOverride")):
                levels[depth] = levels[depth]._replace(start=int(start))
                fresh.add(depth)
        return _List(levels, self._counts.setdefault(definition, {}), fresh)

    def _definition(self, name: str | None) -> Element | None:
        return self._definitions.get(setting(self._uses.get(name), "abstractNumId") or "")


def _level(element: Element) -> _Level:
    depth = int(element.attrib["ilvl"])
    return _Level(
        start=int(setting(element, "start") or 0),
        form=setting(element, ".//numFmt") or "decimal",
        pattern=(setting(element, "lvlText") or "")[:100],
        style=setting(element, "pStyle"),
        is_legal=is_on(setting(element, "isLgl")),
        restarts_after=min(depth, int(setting(element, "lvlRestart") or depth)),
    )


def _count(found: _List, depth: int) -> None:
    levels, counts, fresh = found
    for at, level in levels.items():
        if at <= depth and (at in fresh or at not in counts):
            counts[at] = level.start  # A level that is skipped counts as begun.
            fresh.discard(at)
        elif at == depth:
            counts[at] += 1
        elif depth < level.restarts_after:
            counts.pop(at, None)


def _written(found: _List, depth: int, is_legal: bool) -> str:
    form = found.levels[depth].form
    if is_legal and form != "decimalZero":
        form = "decimal"
    return "" if form == "none" else list_label(found.counts[depth], _FIRSTS[form], doubling=True)
