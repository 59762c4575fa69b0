"""Puts another language's words into the lexicon's own, so that one reader serves every language."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from grammar.inflection import forms
from grammar.rewriting import Piece, Rule, rewrite, tagged
from grammar.words import BREAKS, Word, accented, split

ALONE = "alone"
"""The tag of a phrase that counts only as a whole message."""
_VERB = "@verb"
_NAMING = tagged(["noun", "adjective"])
_DROPPED = "-"
_EDGE = Piece("", "", tagged(["edge"]))
_LONGEST_WHOLE = 9
_SHORTEST_SLIP = 4


class Entry(NamedTuple):
    english: str
    phrases: Sequence[str]
    tags: tuple[str, ...]
    """The first says how it is inflected, if it is."""


class Inflection(NamedTuple):
    """One form of a kind of word. It changes a phrase's first word."""

    ending: str
    """How the dictionary form ends."""
    endings: str
    """What takes the place of that."""
    english: str
    tags: str = ""


class Habits(NamedTuple):
    """How a language is written. Each pair is a regular expression and what replaces it."""

    inflections: Mapping[str, Sequence[Inflection]] = {}
    rules: Sequence[Rule] = ()
    figures: Sequence[tuple[str, str]] = ()
    sounds: Sequence[tuple[str, str]] = ()
    """Letters that sound alike, by which a misspelled word is found."""
    before_verbs: frozenset[str] = frozenset()
    """After one of these, a word that could be a noun or an adjective is a verb if it can be."""


class Glossary:
    def __init__(self, entries: Sequence[Entry], habits: Habits) -> None:
        """A phrase as it is listed beats an inflected one, and an earlier kind of word beats a later."""
        self._habits = habits._replace(inflections={})
        self._alone = _listed(entry for entry in entries if ALONE in entry.tags)
        self._pieces = _listed(entry for entry in entries if ALONE not in entry.tags)
        self._hidden_verbs: dict[str, Piece] = {}
        for kind, inflections in habits.inflections.items():
            for entry in entries:
                for spelling, piece in _inflected(entry, inflections) if entry.tags[0] == kind else ():
                    first = self._pieces.setdefault(spelling, piece)
                    if first.english == piece.english and first.marks < piece.marks:
                        self._pieces[spelling] = piece
                    elif _VERB in piece.marks - first.marks and first.marks & _NAMING:
                        self._hidden_verbs.setdefault(spelling, piece)
        self._longest = max(spelling.count(" ") + 1 for spelling in self._pieces)
        self.words = frozenset(part for phrase in (*self._pieces, *self._alone) for part in phrase.split())
        self._by_sound = {self._sound(one): one for one in sorted(self.words, reverse=True)}

    def respelled(self, one: Word) -> Word:
        """The word of the glossary that a strange one sounds like."""
        if one.text in self.words or len(one.text) < _SHORTEST_SLIP:
            return one
        return one._replace(text=self._by_sound.get(self._sound(one.text), one.text))

    def gloss(self, words: Sequence[Word]) -> list[Word]:
        """The longest phrase wins, from left to right. A word with no gloss stays as it was typed."""
        if whole := self._alone.get(" ".join(one.text for one in words if one.text not in BREAKS)):
            asked = words[-1].text == "?"
            return split(whole.english + "?" * asked)
        pieces = rewrite([_EDGE, *self._looked_up(words), _EDGE], self._habits.rules)
        return [one for piece in pieces for one in split(piece.english)]

    def _looked_up(self, words: Sequence[Word]) -> Iterator[Piece]:
        plain, written = [one.text for one in words], [accented(one) for one in words]
        start = 0
        while start < len(words):
            ends = range(min(start + self._longest, len(words)), start, -1)
            spellings = ((end, " ".join(texts[start:end])) for end in ends for texts in (written, plain))
            end, spelling = next((one for one in spellings if one[1] in self._pieces), (start + 1, ""))
            piece = self._pieces.get(spelling) or self._unglossed(words[start])
            if start and plain[start - 1] in self._habits.before_verbs:
                piece = self._hidden_verbs.get(spelling, piece)
            stop = next((text for text in plain[start:] if text in BREAKS), "")
            marks = {" ".join(plain[start:end]), " ".join(written[start:end]), *["@asked"] * (stop == "?")}
            if piece.english.isdecimal() and len(piece.english) <= _LONGEST_WHOLE:
                marks.add("@whole")
            yield piece._replace(marks=piece.marks | marks)
            start = end

    def _unglossed(self, one: Word) -> Piece:
        if one.text[:1].isdigit():
            figure = _replaced(one.text, self._habits.figures)
            return Piece(figure, figure, tagged(["number"]))
        text = one.typed if one.typed.isalpha() else one.text
        return Piece(text, text, tagged(["edge" if one.text in BREAKS else "unknown"]))

    def _sound(self, text: str) -> str:
        return _replaced(text, self._habits.sounds)


def _replaced(text: str, pairs: Iterable[tuple[str, str]]) -> str:
    for pattern, replacement in pairs:
        text = re.sub(pattern, replacement, text)
    return text


def _listed(entries: Iterable[Entry]) -> dict[str, Piece]:
    pieces: dict[str, Piece] = {}
    for entry in entries:
        english = "" if entry.english == _DROPPED else entry.english.partition("/")[0]
        piece = Piece(english, english, tagged(entry.tags))
        for spelling in _spelled_out(entry.phrases):
            if pieces.setdefault(spelling, piece).english != english:
                raise ValueError(f"{spelling!r} is both {pieces[spelling].english!r} and {english!r}")
    return pieces


def _inflected(entry: Entry, inflections: Iterable[Inflection]) -> Iterator[tuple[str, Piece]]:
    english = forms(entry.english)
    phrases = [spelling.partition(" ") for spelling in _spelled_out(entry.phrases)]
    for ending, endings, template, tags in inflections:
        piece = Piece(template.format_map(english), english["base"], tagged((*entry.tags, *tags.split())))
        for (first, space, rest), new in product(phrases, endings.split()):
            if first.endswith(ending):
                yield first.removesuffix(ending) + new + space + rest, piece


def _spelled_out(phrases: Iterable[str]) -> Iterator[str]:
    for phrase in phrases:
        steps = [[*step.removesuffix("?").split("|"), *[""] * step.endswith("?")] for step in phrase.split()]
        yield from (" ".join(filter(None, choice)).replace("_", " ") for choice in product(*steps))
