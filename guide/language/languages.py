"""Tells which language a text is in, and puts its words into the lexicon's own."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from grammar.translation import ENGLISH
from grammar.words import Word, accented, spelled, split
from knowledge.catalogs import languages
from knowledge.lexicon import lexicon
from knowledge.signs import signs

if TYPE_CHECKING:
    from grammar.glossing import Glossary

_LONGEST_REQUEST = 60
_MOST_WORDS_TRACED = 60
_LONGEST_PHRASE = 8
_SMALL_WORDS_TO_TELL = 3
_BORROWED = 0.4
"""What any English word but a small one weighs, since people mix in English nouns: "el sump pump"."""


class Glossed(NamedTuple):
    words: list[Word]
    language: str | None
    """None where the words do not tell, as with "no" or a number."""


def in_english(text: str) -> Glossed:
    words = split(text)
    if language := foreign_language(words):
        known, foreign = lexicon().speller.knows, _glossary(language)
        respelled = [one if known(one.text) else foreign.respelled(one) for one in words]
        return Glossed(foreign.gloss(respelled), language)
    small = _small_words().intersection(one.text for one in words)
    return Glossed(words, ENGLISH if len(small) >= _SMALL_WORDS_TO_TELL else None)


def as_typed(english: Sequence[Word], text: str) -> str | None:
    """The fewest words of a text in another language that were put into these English ones."""
    words = split(text)[:_MOST_WORDS_TRACED]
    if language := foreign_language(words):
        wanted, foreign = [spelled(one.typed) for one in english], _glossary(language)
        for length in range(1, _LONGEST_PHRASE + 1):
            for run in (words[start : start + length] for start in range(len(words) - length + 1)):
                if [spelled(one.typed) for one in foreign.gloss(run)] == wanted:
                    return " ".join(map(accented, run))
    return None


def foreign_language(words: Sequence[Word]) -> str | None:
    """The language whose own words outweigh the English ones. Plain English loads no glossary."""
    for language, (own, shared_pairs) in signs().items():
        names = _names(words, shared_pairs)
        telling = [one for at, one in enumerate(words) if one.text.isalpha() and at not in names]
        count = sum(any(own.get(form) is not None for form in {one.text, accented(one)}) for one in telling)
        if count and count > _english_weight(telling, language):
            return language
    return None


def _names(words: Sequence[Word], shared_pairs: frozenset[str]) -> set[int]:
    """A name belongs to no language. A capital that opens a sentence shows one only before another."""
    names: set[int] = set()
    for at, (one, following) in enumerate(pairwise(words)):
        if f"{one.text} {following.text}" in shared_pairs:
            names |= {at, at + 1}
        elif following.typed.istitle() and one.text.isalnum():
            names |= {at, at + 1} if one.typed.istitle() else {at + 1}
    return names


def _english_weight(words: Sequence[Word], language: str) -> float:
    english = (one.text for one in words if lexicon().speller.knows(one.text))
    foreign = _glossary(language).words
    return sum(1 if text in _small_words() else _BORROWED for text in english if text not in foreign)


def _glossary(language: str) -> "Glossary":
    from knowledge.glossaries import glossary  # slow to import

    return glossary(language)


def language_named(text: str) -> str | None:
    """The language that a whole message asks for, as "español" does."""
    words = spelled(text) if len(text) <= _LONGEST_REQUEST else ""
    return next((code for code, language in languages().items() if words in language.phrases), None)


@cache
def _small_words() -> frozenset[str]:
    return frozenset(one for name in ("filler", "barrier", "light") for one in lexicon().classes[name])
