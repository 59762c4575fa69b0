"""A table of plain words, and its forms in sentences and in aligned text."""

import textwrap
from itertools import zip_longest
from operator import sub
from typing import NamedTuple

WIDEST_TABLE = 74
_GAP = "  "


class Table(NamedTuple):
    heads: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    keys: int = 1
    """How many of the first columns say which case a row is about."""

    def in_words(self) -> str:
        """A line a row, which holds its sense when read aloud or wrapped."""
        return "\n".join(
            "; ".join(f"{head}: {cell}" for head, cell in zip(self.heads, row, strict=True))
            for row in self.rows
        )

    def aligned(self) -> str:
        """In columns. Those with most room to spare give way, and wrap, until it fits a terminal."""
        columns = list(zip(self.heads, *self.rows, strict=True))
        widths = [max(map(len, column)) for column in columns]
        longest_words = [max(map(len, " ".join(column).split())) for column in columns]
        while sum(widths) + len(_GAP) * (len(widths) - 1) > WIDEST_TABLE:
            slack = list(map(sub, widths, longest_words))
            widths[slack.index(max(slack))] -= 1
        lines = []
        for row in (self.heads, tuple("─" * width for width in widths), *self.rows):
            for parts in zip_longest(*map(textwrap.wrap, row, widths), fillvalue=""):
                lines.append(_GAP.join(map(str.ljust, parts, widths)).rstrip())
        return "\n".join(lines)
