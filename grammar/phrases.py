"""Finds phrases in a list of words. docs/language.md describes how a phrase is written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from grammar.words import BREAKS, STOPS, Word, key

Meaning = TypeVar("Meaning")

GAPS = {"..": 3, "...": 8}
CLAUSE_START, CLAUSE_END = "<", ">"

Options: TypeAlias = dict[str, tuple[tuple[str, ...], ...]]
"""The ways to take one step: for each first key, the keys that must follow it."""
Step: TypeAlias = tuple[Options, bool] | int | str
"""Options and whether they may be left out, the width of a gap, or an edge of the clause."""


class Match(NamedTuple, Generic[Meaning]):
    meaning: Meaning
    at: tuple[int, ...]
    """The positions of the phrase's own words, without those in its gaps."""


class Phrases(Generic[Meaning]):
    """Phrases with their meanings, indexed by first word."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]], classes: Mapping[str, Sequence[str]]) -> None:
        self._index: dict[str, list[tuple[tuple[Step, ...], Meaning]]] = {}
        compiler = _Compiler(classes)
        for phrase, meaning in entries:
            steps = tuple(map(compiler.step, phrase.split()))
            first = next((step for step in steps if step != CLAUSE_START), None)
            if not isinstance(first, tuple) or first[1]:
                raise ValueError(f"the phrase {phrase!r} must begin with a word that is not optional")
            entry = (steps, meaning)
            for one_key in first[0]:
                self._index.setdefault(one_key, []).append(entry)
        self.words = frozenset(compiler.words)

    def find(self, words: Sequence[Word]) -> list[Match[Meaning]]:
        return [
            Match(meaning, at)
            for start, first in enumerate(words)
            for one_key in first.keys
            for steps, meaning in self._index.get(one_key, ())
            if (at := next(_walk(steps, words, start), None))
        ]


def longest(matches: Iterable[Match[Meaning]]) -> list[Match[Meaning]]:
    """Without each match whose words are only a part of another's: "pool" in "pool filter"."""
    found = list(matches)
    covering: dict[int, set[frozenset[int]]] = {}
    for match in found:
        for position in match.at:
            covering.setdefault(position, set()).add(frozenset(match.at))
    return [one for one in found if not any(other > set(one.at) for other in covering[one.at[0]])]


def _walk(steps: tuple[Step, ...], words: Sequence[Word], at: int) -> Iterator[tuple[int, ...]]:
    """Each way to take the steps from a position, those with longer words and narrower gaps first."""
    if not steps:
        yield ()
        return
    step, rest = steps[0], steps[1:]
    if isinstance(step, tuple):
        options, optional = step
        for one_key in words[at].keys if at < len(words) else ():
            for tail in options.get(one_key, ()):
                end = at + 1 + len(tail)
                if end <= len(words) and all(one in words[n].keys for n, one in enumerate(tail, at + 1)):
                    yield from ((*range(at, end), *later) for later in _walk(rest, words, end))
        if optional:
            yield from _walk(rest, words, at)
    elif isinstance(step, int):
        for resume in range(at, min(at + step + 1, len(words))):
            yield from _walk(rest, words, resume)
            if words[resume].text in STOPS:
                break
    else:
        beside = at - 1 if step == CLAUSE_START else at
        if not 0 <= beside < len(words) or words[beside].text in BREAKS:
            yield from _walk(rest, words, at)


class _Compiler:
    """Builds each distinct step once, so that the cached index stays small."""

    def __init__(self, classes: Mapping[str, Sequence[str]]) -> None:
        self.classes = classes
        self.steps: dict[str, Step] = {**GAPS, CLAUSE_START: CLAUSE_START, CLAUSE_END: CLAUSE_END}
        self.words: set[str] = set()

    def step(self, written: str) -> Step:
        if written not in self.steps:
            options: Options = {}
            for option in sorted(self._options(written.removesuffix("?").split("|")), key=len, reverse=True):
                self.words.update(part.removeprefix("=") for part in option)
                first, *tail = map(key, option)
                options[first] = (*options.get(first, ()), tuple(tail))
            self.steps[written] = (options, written.endswith("?"))
        return self.steps[written]

    def _options(self, names: Sequence[str], within: tuple[str, ...] = ()) -> Iterator[list[str]]:
        for name in names:
            if not name.startswith("@"):
                yield name.replace("_", " ").split()
            elif name[1:] not in self.classes:
                raise ValueError(f"there is no class of words {name}")
            elif name in within:
                raise ValueError(f"the class {name} contains itself")
            else:
                yield from self._options(self.classes[name[1:]], (*within, name))
