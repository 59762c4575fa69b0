"""The words that show another language. It is all that an English text loads of that language."""

from functools import cache
from pathlib import Path
from typing import TypeAlias

from grammar.cache import cached
from grammar.sorted_lines import SortedLines
from knowledge.files import CODE
from knowledge.lexicon import FOLDER

Signs: TypeAlias = tuple[SortedLines, frozenset[str]]
"""A language's own words, and the pairs of words that it shares with English."""


@cache
def signs() -> dict[str, Signs]:
    folders = sorted(path for path in FOLDER.iterdir() if path.is_dir())
    return cached("signs", [*CODE, FOLDER, *folders], lambda: _read(folders))


def _read(folders: list[Path]) -> dict[str, Signs]:
    from knowledge.glossaries import read_signs  # slow to import

    return {folder.name: read_signs(folder) for folder in folders}
