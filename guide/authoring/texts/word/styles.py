"""Works out what a Word file's styles, each based on another, make of a paragraph or a run."""

from collections.abc import Iterator, Sequence
from functools import cache
from xml.etree.ElementTree import Element

from guide.authoring.texts.word.parts import is_on, setting

_LONGEST_CHAIN = 50
"""Also ends a chain that runs in a circle."""


class Styles:
    def __init__(self, part: Element) -> None:
        styles = part.findall("style")
        self._styles = {style.get("styleId"): style for style in styles}
        self._defaults = part.find("docDefaults/rPrDefault")
        usual = (one for one in styles if one.get("type") == "paragraph" and is_on(one.get("default")))
        self._usual = next((one.get("styleId") for one in usual), None)
        self.inherited = cache(self._inherited)

    def of_paragraph(self, paragraph: Element) -> str | None:
        return setting(paragraph, "pPr/pStyle") or self._usual

    def lineage(self, name: str | None) -> Iterator[str]:
        """The style, then each that it is based on."""
        for _ in range(_LONGEST_CHAIN):
            if name is None or name not in self._styles:
                return
            yield name
            name = setting(self._styles[name], "basedOn")

    def own_setting(self, name: str, path: str) -> str | None:
        return setting(self._styles[name], path)

    def _inherited(self, name: str | None, path: str) -> str | None:
        return next(filter(None, (self.own_setting(one, path) for one in self.lineage(name))), None)

    def removes(self, run: Element, around: Sequence[str | None]) -> bool:
        """Whether a run is struck or hidden. `around` names its paragraph's style, then its table's."""
        names = (setting(run, "rPr/rStyle"), *around)
        return any(self._has(run, f"rPr/{mark}", names) for mark in ("strike", "dstrike", "vanish"))

    def _has(self, run: Element, path: str, names: Sequence[str | None]) -> bool:
        if direct := setting(run, path):
            return is_on(direct)
        styled = [value for name in names if (value := self.inherited(name, path))]
        usual = is_on(setting(self._defaults, path))
        if path == "rPr/dstrike":
            return is_on(styled[0]) if styled else usual
        return usual or sum(map(is_on, styled)) % 2 == 1  # Each style toggles these (17.7.3).
