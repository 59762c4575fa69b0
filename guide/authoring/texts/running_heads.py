"""Removes the headers, footers and page numbers that printing leaves among an ordinance's lines."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

_SHORTEST_PAGE = 12
_LONGEST_PAGE = 150
_MOST_EDGE_LINES = 4
_PAGE_NUMBER = re.compile(r"page #( of #)?|- ?# ?-")


def without_furniture(text: str) -> str:
    pages = [page.split("\n") for page in text.split("\f")]
    if len(pages) > 1:
        for edge in (0, -1):
            for _ in range(_MOST_EDGE_LINES):
                _peel(pages, edge)
    lines = [line for page in pages for line in page]
    for index in sorted(_recurring(lines), reverse=True):
        del lines[index]
    return "\n".join(lines)


def _shape(line: str) -> str:
    """The line apart from its numbers, or nothing if it cannot be furniture."""
    shape = re.sub(r"\d+", "#", " ".join(line.casefold().split()))
    label_or_note = re.fullmatch(r"\W?[\w#]{1,4}[.)\]]|\[.*\]|[|: -]*", shape)
    return "" if label_or_note or len(shape) > 160 else shape


def _peel(pages: list[list[str]], edge: int) -> None:
    """Takes off each page's first or last line where other pages have the like. Facing pages may differ."""
    for page in pages:
        while page and not page[edge].strip():
            page.pop(edge)
    shapes = [_shape(page[edge]) if page else "" for page in pages]
    counts = Counter(filter(None, shapes))
    for page, shape in zip(pages, shapes, strict=True):
        if counts[shape] >= max(2, len(pages) / 3):
            page.pop(edge)


def _recurring(lines: list[str]) -> set[int]:
    """Where page breaks were lost, furniture is what comes back a page apart all through the text."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if shape := _shape(line):
            groups[shape].append(index)
    found: set[int] = set()
    for shape, indexes in groups.items():
        if _PAGE_NUMBER.fullmatch(shape):
            found.update(indexes)
        elif len(indexes) >= 3 and not re.fullmatch(r"(§|sec\w*\.?) ?[#.-]+|.*[a-z][.:;]", shape):
            found.update(_a_page_apart(indexes, len(lines)))
    return found


def _a_page_apart(indexes: list[int], total: int) -> list[int]:
    page = median(after - before for before, after in pairwise(indexes))
    if not _SHORTEST_PAGE <= page <= _LONGEST_PAGE:
        return []
    near, slack = set(indexes), int(page // 5)
    steps = [sign * step for sign in (1, -1) for step in range(int(page) - slack, int(page) + slack + 1)]
    regular = [index for index in indexes if any(index + step in near for step in steps)]
    throughout = len(regular) >= max(3, 0.7 * total / page - 1, 0.6 * len(indexes))
    return regular if throughout else []
