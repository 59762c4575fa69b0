"""Other languages' words: the schema of knowledge/lexicon/LANGUAGE/*.toml, and its loader."""

from functools import cache
from pathlib import Path

from grammar.cache import cached
from grammar.glossing import Entry, Glossary, Habits, Inflection
from grammar.rewriting import Rule
from grammar.sorted_lines import SortedLines
from knowledge.files import CODE, DataError, Record, load
from knowledge.lexicon import FOLDER, Listed, lexicon


class GlossFile(Record):
    gloss: dict[str, dict[str, Listed]] = {}
    """By their tags, each English wording with its foreign phrases."""
    inflections: dict[str, list[Inflection]] = {}
    rules: list[tuple[str, str] | tuple[str, str, str]] = []
    figures: list[tuple[str, str]] = []
    sounds: list[tuple[str, str]] = []
    before_verbs: Listed = ()
    telling: Listed = ()
    """Words that show the language, although English has them too."""
    shared: Listed = ()
    """Words, and pairs of words, that do not show it, since they are found in English too."""


@cache
def glossary(language: str) -> Glossary:
    folder = FOLDER / language
    return cached(f"glossary-{language}", [*CODE, folder], lambda: read_glossary(folder))


def read_glossary(folder: Path) -> Glossary:
    files = _files(folder)
    entries = [
        Entry(english, phrases, tuple(tags.split()))
        for file in files
        for tags, glosses in file.gloss.items()
        for english, phrases in glosses.items()
    ]
    try:
        habits = Habits(
            {kind: rows for file in files for kind, rows in file.inflections.items()},
            [Rule(*row) for file in files for row in file.rules],
            [pair for file in files for pair in file.figures],
            [pair for file in files for pair in file.sounds],
            frozenset(one for file in files for one in file.before_verbs),
        )
        return Glossary(entries, habits)
    except ValueError as error:
        raise DataError(f"{folder}: {error}") from None


def _files(folder: Path) -> list[GlossFile]:
    return [load(GlossFile, path) for path in sorted(folder.glob("*.toml"))]


def read_signs(folder: Path) -> tuple[SortedLines, frozenset[str]]:
    files = _files(folder)
    shared = frozenset(one for file in files for one in file.shared)
    own = {one for one in glossary(folder.name).words if one.isalpha() and not lexicon().speller.knows(one)}
    own.update(*(file.telling for file in files))
    lines = "".join(f"{one}\t\n" for one in sorted(own - shared))
    return SortedLines(lines.encode()), frozenset(one for one in shared if " " in one)
