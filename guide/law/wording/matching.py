"""Finds the sentences that a text holds word for word. Their order tells twins apart."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from grammar.outline import read_opening
from guide.law.wording.fingerprints import HEAD_LENGTH, Sentence, head_hash
from guide.law.wording.normal_form import Stream, digest, has_words

_MOST_OCCURRENCES = 300
_MOST_MOVES = 20
_DISTINCTIVE = 30
"""A sentence with fewer letters may turn up by chance inside another."""


class Match(NamedTuple):
    start: int
    end: int
    """Positions in the text."""
    provision: str
    sentence: int
    size: int

    def is_of_same_sentence(self, other: "Match") -> bool:
        return (self.provision, self.sentence) == (other.provision, other.sentence)


def find_sentences(stream: Stream, prints: Mapping[str, Sequence[Sentence]]) -> list[Match]:
    """The longest run in our order, and then that of whatever was moved."""
    places = _occurrences(stream, chain(*prints.values()), _MOST_OCCURRENCES)
    spans = stream.spans()
    open_matches = [
        Match(spans[tokens[0]][0], spans[tokens[-1]][1], name, index, one.size)
        for name, sentences in prints.items()
        for index, one in enumerate(sentences)
        for tokens in places[one.digest]
    ]
    found: list[Match] = []
    for _ in range(_MOST_MOVES):
        run = _credible(stream.text, _heaviest_run(stream.text, open_matches), in_order=not found)
        if not run:
            break
        found = sorted(found + run)
        placed, ends = {match.provision for match in found}, [match.end for match in found]
        open_matches = [
            match
            for match in open_matches
            if match.provision not in placed
            and ((after := bisect_right(ends, match.start)) == len(found) or found[after].start >= match.end)
        ]
    return found


def share_held(stream: Stream, prints: Mapping[str, Sequence[Sentence]]) -> float:
    """How much of our copy the text holds word for word, in any order."""
    ours = [one for sentences in prints.values() for one in sentences]
    held = _occurrences(stream, ours, most=1)
    return sum(one.size for one in ours if held[one.digest]) / max(1, sum(one.size for one in ours))


def _occurrences(stream: Stream, sentences: Iterable[Sentence], most: int) -> defaultdict[str, list[range]]:
    """By a sentence's digest, the runs of tokens that spell it."""
    wanted: defaultdict[tuple[int, str], set[tuple[int, str]]] = defaultdict(set)
    for one in sentences:
        wanted[min(one.size, HEAD_LENGTH), one.head].add((one.size, one.digest))
    lengths = {length for length, _ in wanted}

    @cache
    def opening_with(head: str) -> list[tuple[int, str]]:
        return [one for length in lengths for one in wanted.get((length, head_hash(head[:length])), ())]

    letters, token_at = stream.letters, {offset: token for token, offset in enumerate(stream.offsets)}
    places: defaultdict[str, list[range]] = defaultdict(list)
    for offset, first in token_at.items():
        for size, known in opening_with(letters[offset : offset + HEAD_LENGTH]):
            end = offset + size
            if end in token_at and len(places[known]) < most and digest(letters[offset:end]) == known:
                places[known].append(range(first, token_at[end]))
    return places


def _edges(text: str, match: Match) -> int:
    """How many of its two ends are those of a sentence. A section's title has none."""
    before = text[max(0, match.start - 40) : match.start].rpartition("\n")[2].lstrip()
    if before and (opening := read_opening(before + "X")).kind == "section" and opening.rest == len(before):
        return 0
    opens = not text[match.start].islower() and not re.search(r"[\w,] *$", before)
    closes = re.match(r"[\"”’)\]]*(?:[.:;]| *(?:[\n|]|$))", text[match.end : match.end + 8])
    return bool(opens) + bool(closes)


def _heaviest_run(text: str, matches: Sequence[Match]) -> list[Match]:
    """The matches, in our order and the text's alike, that cover the most letters.

    `best` is a Fenwick tree over the matches' ends: the heaviest run that ends by a given position.
    """
    ends = sorted({match.end for match in matches})
    best = [(0, -1)] * (len(ends) + 1)

    def heaviest_by(position: int) -> tuple[int, int]:
        slot, top = bisect_right(ends, position), (0, -1)
        while slot:
            top, slot = max(top, best[slot]), slot & slot - 1
        return top

    runs: list[tuple[int, int]] = []
    entered = 0
    for index, match in enumerate([*matches, None]):
        # A sentence's own occurrences are entered together, so that it cannot follow itself.
        if match is None or not match.is_of_same_sentence(matches[entered]):
            for earlier in range(entered, index):
                slot = bisect_right(ends, matches[earlier].end)
                while slot <= len(ends):
                    best[slot], slot = max(best[slot], (runs[earlier][0], earlier)), slot + (slot & -slot)
            entered = index
        if match:
            weight, previous = heaviest_by(match.start)
            runs.append((weight + 4 * match.size + _edges(text, match), previous))
    run, (_, last) = [], heaviest_by(len(text))
    while last >= 0:
        run.append(matches[last])
        last = runs[last][1]
    return run[::-1]


def _credible(text: str, run: list[Match], in_order: bool) -> list[Match]:
    """A short sentence counts if it stands alone where we expect it, or right beside another of ours."""

    def touch(index: int) -> bool:
        return 0 <= index < len(run) - 1 and not has_words(text[run[index].end : run[index + 1].start])

    return [
        match
        for index, match in enumerate(run)
        if match.size >= _DISTINCTIVE
        or (touch(index - 1) and touch(index))
        or ((in_order or touch(index - 1) or touch(index)) and _edges(text, match) == 2)
        or (match.sentence > 0 and touch(index - 1))
        or (touch(index) and run[index + 1].provision == match.provision)
    ]
