"""A text made ready to read: spelling mended, amounts and dates set apart, phrases found."""

from collections.abc import Collection, Iterable, Sequence, Set
from copy import copy
from datetime import date
from functools import cache, cached_property
from typing import Literal, NamedTuple, TypeAlias

from grammar.amounts import Amount, find_amounts
from grammar.dates import Tense, find_dates, find_ordinals
from grammar.phrases import Match, longest
from grammar.values import Unreadable
from grammar.words import BREAKS, STOPS, Word, split, stem, word
from grammar.yes_no import OPPOSITE
from knowledge.lexicon import ASIDE, IGNORE, REPLIES, STATED, SUGGESTS, Cue, lexicon

Figure: TypeAlias = Amount | date | Unreadable
"""An amount, a date, or the reason why a date cannot be read."""


_LONGEST_CLAUSE = 10


class Statement(NamedTuple):
    """One phrase's word on a fact, once any denial is applied."""

    value: str
    rank: int
    at: tuple[int, ...]


class Passage:
    def __init__(self, words: Sequence[Word], figures: dict[int, Figure] | None = None) -> None:
        self.words = words
        self.figures = figures or {}
        self.found = lexicon().phrases.find(words)
        self.positions: Collection[int] = range(len(words))
        self._dating = cache(lambda: lexicon().date_phrases.find(words))
        self._index()
        self._idle = self.covered("no_denial")

    def within(self, positions: Iterable[int]) -> "Passage":
        """The same text, of which only these words are heard."""
        part = copy(self)
        part.positions = kept = set(positions)
        part.figures = {at: figure for at, figure in self.figures.items() if at in kept}
        part.found = [match for at in sorted(kept) for match in self._starting.get(at, ())]
        part.found = [match for match in part.found if match.at[-1] in kept]
        part._index()
        return part

    def _index(self) -> None:
        self._matches: dict[tuple[str, str], list[Match[Cue]]] = {}
        self._starting: dict[int, list[Match[Cue]]] = {}
        for match in self.found:
            self._matches.setdefault(match.meaning[:2], []).append(match)
            self._starting.setdefault(match.at[0], []).append(match)

    def names(self, kind: str) -> list[str]:
        return [name for found, name in self._matches if found == kind]

    def matches(self, kind: str, name: str) -> list[Match[Cue]]:
        return self._matches.get((kind, name), [])

    def marked(self, *markers: str) -> list[Match[Cue]]:
        """The markers' phrases, where a longer one hides any that it contains."""
        return longest(match for marker in markers for match in self.matches("marker", marker))

    def date_phrases(self, kind: str) -> list[Match[Cue]]:
        """The acts, things or questions of dates.toml. They are found once, and only if they are wanted."""
        return longest(
            one for one in self._dating() if one.meaning.kind == kind and one.at[0] in self.positions
        )

    def covered(self, *markers: str) -> set[int]:
        return {at for marker in markers for match in self.matches("marker", marker) for at in match.at}

    def denier(self, at: Sequence[int]) -> int | None:
        return lexicon().negation.denier(self.words, at, self._idle)

    def statements(self, fact: str, *, reply: bool = False, supposed: bool = False) -> list[Statement]:
        """A denied yes is a no. A denied choice says nothing."""
        matches = longest(one for one in self._heard(fact, reply) if one.meaning.value != ASIDE)
        ignored = {(one.at, one.meaning.rank) for one in matches if one.meaning.value == IGNORE}
        found = []
        for (_, _, value, rank), at in matches:
            wondered = value in OPPOSITE and not (reply or supposed) and self._led_by("wondering", at)
            if (at, rank) in ignored or wondered:
                continue
            figures = [position for position in at if position in self.figures and value == STATED]
            denier = self.denier(figures or at)
            # A reply's first "no" is its answer, comma or not: "no still pending".
            if denier is None or (reply and value == "no" and denier == 0 and self.words[0].text == "no"):
                found.append(Statement(value, rank, at))
            elif self._is_presupposed(fact, denier, at[0]):
                found.append(Statement(value, min(rank, SUGGESTS), at))
            elif value in OPPOSITE:
                found.append(Statement(OPPOSITE[value], rank, (denier, *at)))
        return found

    def set_aside(self, fact: str, *, reply: bool = False) -> set[int]:
        """The positions of the figures that are not this fact's, however near its words they stand."""
        heard = (one for one in self._heard(fact, reply) if one.meaning.value in (ASIDE, STATED))
        phrases = (one for one in longest(heard) if one.meaning.value == ASIDE)
        return {at for one in phrases for at in one.at if at in self.figures}

    def _heard(self, fact: str, reply: bool) -> list[Match[Cue]]:
        return [one for one in self.matches("fact", fact) if reply or one.meaning.rank > REPLIES]

    def _is_presupposed(self, fact: str, denier: int, start: int) -> bool:
        between = [one.text for one in self.words[denier + 1 : start]]
        if len(between) < 2 or fact not in lexicon().facts or not lexicon().facts[fact].presupposed:
            return False
        return (
            between[-1] in lexicon().classes["definite"] and between[-2] not in lexicon().classes["not_verb"]
        )

    def _led_by(self, marker: str, at: Sequence[int]) -> bool:
        """Whether the marker stands in the same clause, before the phrase's last word."""
        leading = self.covered(marker)
        for position in range(at[-1] - 1, max(at[0] - _LONGEST_CLAUSE, -1), -1):
            if position in leading:
                return True
            if self.words[position].text in BREAKS or self.words[position].text == "but":
                break
        return False

    def masked(self, marker: str) -> list[Word]:
        hidden = self.covered(marker)
        return [word("#") if at in hidden else one for at, one in enumerate(self.words)]

    def unexplained(self, explained: Set[int], question: str = "") -> list[Word]:
        """The words that are neither accounted for, nor filler, nor an echo of the question."""
        idle = _idle_stems() | {one.keys[0] for one in split(question)}
        left = (self.words[at] for at in sorted(self.positions) if at not in explained)
        return [one for one in left if one.keys[0] not in idle]

    def tense_at(self, position: int) -> Tense:
        """The tense of the last telling verb before the position, or else of the first after it."""
        for step in (-1, 1):
            at = position
            while 0 <= at < len(self.words) and self.words[at].text not in STOPS:
                if at in self._tenses:
                    return self._tenses[at]
                at += step
        return None

    @cached_property
    def _tenses(self) -> dict[int, Tense]:
        tenses: tuple[Literal["past", "future"], ...] = ("past", "future")
        return {at: tense for tense in tenses for at in self.covered(tense)}


@cache
def _idle_stems() -> frozenset[str]:
    return BREAKS.union(map(stem, (*lexicon().classes["filler"], *lexicon().negation.light)))


def strongest(statements: Iterable[Statement]) -> list[str]:
    """The values stated at the highest rank, in the order of the text."""
    found = sorted(statements, key=lambda one: one.at)
    top = max((one.rank for one in found), default=0)
    return list(dict.fromkeys(one.value for one in found if one.rank == top))


def with_figures(
    plain: Passage, today: date, *, dates: bool, amounts: bool, past: bool = False, upcoming: bool = False
) -> Passage:
    """The passage with each amount and date as one word, which phrases know as #area, #date and so on."""
    words = plain.words
    spans: list[tuple[int, int, Figure]] = []
    if amounts:
        spans += find_amounts(plain.masked("no_amount"))
        spans += find_ordinals(words)
    if dates:
        spans += find_dates(
            plain.masked("no_date"), today, (lambda _: "past") if past else plain.tense_at, upcoming=upcoming
        )
    if not spans:
        return plain
    # Of two that overlap, the longer stands: "3/4 inch" is a length, "3/4" and "two weeks ago" are dates.
    spans.sort(key=lambda span: (span[0] - span[1], isinstance(span[2], Amount)))
    taken: set[int] = set()
    starts = {}
    for start, end, figure in spans:
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            starts[start] = end, figure
    merged: list[Word] = []
    figures = {}
    for position, one in enumerate(words):
        if position in starts:
            end, figure = starts[position]
            figures[len(merged)] = figure
            stand_in = word(
                f"#{figure.kind.replace('sides', 'area') if isinstance(figure, Amount) else 'date'}"
            )
            typed = " ".join(part.typed for part in words[position:end])
            own = one.keys if end == position + 1 else ()
            merged.append(Word(stand_in.text, typed, (*stand_in.keys, *own)))
        elif position not in taken:
            merged.append(one)
    return Passage(merged, figures)
