"""Puts another language's words into the lexicon's own, so that one reader serves every language."""

from collections.abc import Mapping, Sequence
from itertools import product

from grammar.words import Word, split, word

ANY_NUMBER = "#"
_DROPPED = "-"


class Glossary:
    def __init__(self, glosses: Mapping[str, Sequence[str]]) -> None:
        """`glosses` gives each English wording its foreign phrases. docs/language.md has the notation."""
        self._english: dict[str, str] = {}
        for english, phrases in glosses.items():
            for phrase in phrases:
                for spelling in _spelled_out(phrase):
                    if self._english.setdefault(spelling, english) != english:
                        raise ValueError(f"{spelling!r} is both {self._english[spelling]!r} and {english!r}")
        self._longest = max((phrase.count(" ") + 1 for phrase in self._english), default=0)
        self._numerals = frozenset(one for one, english in self._english.items() if english.isdigit())

    def knows(self, text: str) -> bool:
        return text in self._english

    def gloss(self, words: Sequence[Word]) -> list[Word]:
        """The longest phrase wins, from left to right. A word with no gloss stays as it is."""
        glossed: list[Word] = []
        start = 0
        while start < len(words):
            ends = range(min(start + self._longest, len(words)), start, -1)
            found = ((end, self._rendered(words[start:end])) for end in ends)
            start, rendered = next((one for one in found if one[1] is not None), (start + 1, [words[start]]))
            glossed += rendered or ()
        return glossed

    def _rendered(self, words: Sequence[Word]) -> list[Word] | None:
        texts = [one.text for one in words]
        english = self._english.get(" ".join(texts))
        if english is None:
            counts = [text[:1].isdigit() or text in self._numerals for text in texts]
            shape = (ANY_NUMBER if count else text for text, count in zip(texts, counts, strict=True))
            if (english := self._english.get(" ".join(shape))) is None:
                return None
            for text in (text for text, count in zip(texts, counts, strict=True) if count):
                english = english.replace(ANY_NUMBER, self._english.get(text, text), 1)
        return [] if english == _DROPPED else [word(one.text) for one in split(english)]


def _spelled_out(phrase: str) -> set[str]:
    steps = [[*step.removesuffix("?").split("|"), *[""] * step.endswith("?")] for step in phrase.split()]
    return {" ".join(filter(None, choice)).replace("_", " ") for choice in product(*steps)}
