"""A card in the order of a small screen: what to act on, what bears on it, and what can wait for a key."""

from typing import NamedTuple

from grammar.translation import _
from guide.present.card import Card, Line, Section

ROOM = 620
"""The characters that the headline, reasons, figures and first step may have together, on 80 by 24."""
_LINE = 36
"""What each line wastes, on average, at the end of its last row."""
_FOLDED = ("notes", "reading")


class Glance(NamedTuple):
    first: tuple[Section, ...]
    """The warnings, the reason with its section, the dates and figures, and the next steps."""
    then: tuple[Section, ...]
    folded: tuple[Section, ...]


def glance(shown: Card) -> Glance:
    """Nothing is left out. A reason, figure or working that would push the first step down comes later."""
    if shown.folded:
        held_back = tuple(section for section in shown.sections if section.key in shown.folded)
        return Glance(tuple(section for section in shown.sections if section not in held_back), (), held_back)
    by_key = {section.key: section for section in shown.sections}
    reasons, figures = shown.lines("reasons"), shown.lines("figures")
    main = next((at for at, line in enumerate(reasons) if line.role == "reason"), None)
    kept_reasons = reasons[: len(reasons) if main is None else main + 1]
    bare = [line._replace(detail="") for line in sorted(figures, key=lambda line: not line.dated)]
    kept_figures = [line for at, line in enumerate(bare) if at == 0 or line.dated]
    needed = [*shown.urgent, *kept_reasons, *kept_figures]
    room = ROOM - len(shown.headline) - sum(map(_size, [*needed, *shown.lines("next")[:1]]))

    def fitting(lines: list[Line]) -> list[Line]:
        nonlocal room
        return [line for line in lines if (room := room - _size(line)) >= 0]

    kept_figures += fitting(bare[len(kept_figures) :])
    kept_reasons += fitting(reasons[len(kept_reasons) :])
    workings = [Line(line.detail, line.lead) for line in figures if line.detail]
    if fitting(workings) == workings and len(kept_figures) == len(figures):
        kept_figures, workings = figures, []
    first = (
        Section("reasons", "", tuple(kept_reasons)),
        Section("figures", "", tuple(kept_figures)),
        *filter(None, [by_key.get("next")]),
        # Where no reason holds in every case, the cases themselves are the reasons.
        *filter(None, [by_key.get("branches") if main is None else None]),
    )
    placed = (*(section.key for section in first), "instead", "background", *_FOLDED)
    then = (
        Section("figures", _("Other figures"), tuple(bare[len(kept_figures) :])),
        Section("because", _("Also because"), tuple(reasons[len(kept_reasons) :])),
        *filter(None, [by_key.get("instead")]),
        *(section for section in shown.sections if section.key not in placed),
    )
    folded = (
        *(section for section in shown.sections if section.key in _FOLDED),
        Section("workings", _("How it is worked out"), tuple(workings)),
    )
    return Glance(*(tuple(section for section in part if section.lines) for part in (first, then, folded)))


def _size(line: Line) -> int:
    return len(line.lead) + len(line.text) + len(line.detail) + len(line.sources) + _LINE
