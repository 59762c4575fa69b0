"""Tells which language a text is in, and puts its words into the lexicon's own."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from grammar.glossing import as_written
from grammar.translation import ENGLISH
from grammar.words import Word, spelled, split
from knowledge.catalogs import languages
from knowledge.glossaries import glossary, signs
from knowledge.lexicon import lexicon

_LONGEST_REQUEST = 60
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
        known, foreign = lexicon().speller.knows, glossary(language)
        respelled = [one if known(one.text) else foreign.respelled(one) for one in words]
        return Glossed(foreign.gloss(respelled), language)
    small = _small_words().intersection(one.text for one in words)
    return Glossed(words, ENGLISH if len(small) >= _SMALL_WORDS_TO_TELL else None)


def foreign_language(words: Sequence[Word]) -> str | None:
    """The language whose own words outweigh the English ones. Plain English loads no glossary."""
    for language in signs():
        count = _count_signs(words, language)
        if count and count > _english_weight(words, language):
            return language
    return None


def _count_signs(words: Sequence[Word], language: str) -> int:
    """A capital inside a text that has small letters too is a name's: "Rio Vista Court"."""
    own, shared_pairs = signs()[language]
    cased = any(one.typed.islower() for one in words)
    names: set[int] = set()
    for at, (one, following) in enumerate(zip_longest(words, words[1:])):
        if following and f"{one.text} {following.text}" in shared_pairs:
            names |= {at, at + 1}
        elif cased and at and one.typed[0].isupper() and words[at - 1].text.isalnum():
            names.add(at)
    return sum(
        own.get(one.text) is not None or (not one.typed.isascii() and own.get(as_written(one)) is not None)
        for at, one in enumerate(words)
        if at not in names and one.text.isalpha()
    )


def _english_weight(words: Sequence[Word], language: str) -> float:
    """A capital may open a place's name, which belongs to no language."""
    cased = any(one.typed.islower() for one in words)
    known = (one for one in words if one.text.isalpha() and lexicon().speller.knows(one.text))
    return sum(
        1 if one.text in _small_words() else 0 if cased and one.typed.istitle() else _BORROWED
        for one in known
        if one.text not in glossary(language).words
    )


def language_named(text: str) -> str | None:
    """The language that a whole message asks for, as "español" does."""
    words = spelled(text) if len(text) <= _LONGEST_REQUEST else ""
    return next((code for code, language in languages().items() if words in language.phrases), None)


@cache
def _small_words() -> frozenset[str]:
    return frozenset(one for name in ("filler", "barrier", "light") for one in lexicon().classes[name])
