"""Finds phrases in a list of words. docs/language.md describes how a phrase is written."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from grammar.words import BREAKS, STOPS, Word, key

Meaning = TypeVar("Meaning")

GAPS = {"..": 3, "...": 8}
CLAUSE_START, CLAUSE_END = "<", ">"

Step: TypeAlias = tuple[int, bool] | int | str
"""A set of options, by number, and whether it may be left out; the width of a gap; or a clause's edge."""
Spans: TypeAlias = dict[int, dict[int, list[int]]]
"""Where each set of options fits a text: for each start, the ends."""


class Match(NamedTuple, Generic[Meaning]):
    meaning: Meaning
    at: tuple[int, ...]
    """The positions of the phrase's own words, without those in its gaps."""


class Phrases(Generic[Meaning]):
    """Phrases with their meanings. Each distinct step is built once, and tried once for a text."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]], classes: Mapping[str, Sequence[str]]) -> None:
        compiler = _Compiler(classes)
        self._by_first_step: dict[int, list[tuple[tuple[int, ...], int, tuple[Step, ...], Meaning]]] = {}
        for order, (phrase, meaning) in enumerate(entries):
            steps = tuple(map(compiler.step, phrase.split()))
            first = next((step for step in steps if step != CLAUSE_START), None)
            if not isinstance(first, tuple) or first[1]:
                raise ValueError(f"the phrase {phrase!r} must begin with a word that is not optional")
            needed = tuple(step[0] for step in steps if isinstance(step, tuple) and not step[1])
            self._by_first_step.setdefault(first[0], []).append((needed[1:], order, steps, meaning))
        self._options = compiler.options
        self.words = frozenset(compiler.words)

    def find(self, words: Sequence[Word]) -> list[Match[Meaning]]:
        """The matches from left to right, and those that start together in the order of their entries."""
        spans = self._spans(words)
        fitting = set(spans)
        found = [
            (start, order, Match(meaning, at))
            for first, starts in spans.items()
            for needed, order, steps, meaning in self._by_first_step.get(first, ())
            if fitting.issuperset(needed)
            for start in starts
            if (at := next(_walk(steps, spans, words, start), None))
        ]
        return [match for _, _, match in sorted(found)]

    def _spans(self, words: Sequence[Word]) -> Spans:
        spans: Spans = {}
        for start, first in enumerate(words):
            for one_key in first.keys:
                for tail, numbers in self._options.get(one_key, {}).items():
                    end = start + 1 + len(tail)
                    if end <= len(words) and all(
                        one in words[n].keys for n, one in enumerate(tail, start + 1)
                    ):
                        for number in numbers:
                            spans.setdefault(number, {}).setdefault(start, []).append(end)
        return spans


def longest(matches: Iterable[Match[Meaning]]) -> list[Match[Meaning]]:
    """Without each match whose words are only a part of another's: "pool" in "pool filter"."""
    found = list(matches)
    covering: dict[int, set[frozenset[int]]] = {}
    for match in found:
        for position in match.at:
            covering.setdefault(position, set()).add(frozenset(match.at))
    return [one for one in found if not any(other > set(one.at) for other in covering[one.at[0]])]


def _walk(steps: tuple[Step, ...], spans: Spans, words: Sequence[Word], at: int) -> Iterator[tuple[int, ...]]:
    """Each way to take the steps from a position, those with longer words and narrower gaps first."""
    if not steps:
        yield ()
        return
    step, rest = steps[0], steps[1:]
    if isinstance(step, tuple):
        number, optional = step
        for end in sorted(spans.get(number, {}).get(at, ()), reverse=True):
            yield from ((*range(at, end), *later) for later in _walk(rest, spans, words, end))
        if optional:
            yield from _walk(rest, spans, words, at)
    elif isinstance(step, int):
        for resume in range(at, min(at + step + 1, len(words))):
            yield from _walk(rest, spans, words, resume)
            if words[resume].text in STOPS:
                break
    else:
        beside = at - 1 if step == CLAUSE_START else at
        if not 0 <= beside < len(words) or words[beside].text in BREAKS:
            yield from _walk(rest, spans, words, at)


class _Compiler:
    def __init__(self, classes: Mapping[str, Sequence[str]]) -> None:
        self.classes = classes
        self.steps: dict[str, Step] = {**GAPS, CLAUSE_START: CLAUSE_START, CLAUSE_END: CLAUSE_END}
        self.options: dict[str, dict[tuple[str, ...], list[int]]] = {}
        """By its first key and the keys that follow, the sets that hold each option."""
        self.words: set[str] = set()

    def step(self, written: str) -> Step:
        if written not in self.steps:
            number = len(self.steps)
            for option in self._spelled_out(written.removesuffix("?").split("|")):
                self.words.update(part.removeprefix("=") for part in option)
                first, *tail = (sys.intern(key(part)) for part in option)
                self.options.setdefault(first, {}).setdefault(tuple(tail), []).append(number)
            self.steps[written] = (number, written.endswith("?"))
        return self.steps[written]

    def _spelled_out(self, names: Sequence[str], within: tuple[str, ...] = ()) -> Iterator[list[str]]:
        for name in names:
            if not name.startswith("@"):
                yield name.replace("_", " ").split()
            elif name[1:] not in self.classes:
                raise ValueError(f"there is no class of words {name}")
            elif name in within:
                raise ValueError(f"the class {name} contains itself")
            else:
                yield from self._spelled_out(self.classes[name[1:]], (*within, name))
