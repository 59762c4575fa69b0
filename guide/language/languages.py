"""Tells which language a text is in, and puts its words into the lexicon's own."""

from functools import cache
from typing import NamedTuple

from grammar.translation import ENGLISH
from grammar.words import Word, spelled, split
from knowledge.catalogs import languages
from knowledge.lexicon import lexicon

_LONGEST_REQUEST = 60


class Glossed(NamedTuple):
    words: list[Word]
    language: str | None
    """None where the words do not tell, as with "no" or a number."""


def in_english(text: str) -> Glossed:
    """Only the small words count for English, since people mix in English nouns: "el sump pump"."""
    words = split(text)
    texts = [one.text for one in words if one.text.isalpha()]
    for language, glossary in lexicon().glossaries.items():
        foreign = sum(glossary.knows(one) and not lexicon().speller.knows(one) for one in texts)
        if foreign > sum(one in _small_words() and not glossary.knows(one) for one in texts):
            return Glossed(glossary.gloss(words), language)
    return Glossed(words, ENGLISH if len(_small_words().intersection(texts)) > 2 else None)


def language_named(text: str) -> str | None:
    """The language that a whole message asks for, as "español" does."""
    words = spelled(text) if len(text) <= _LONGEST_REQUEST else ""
    return next((code for code, language in languages().items() if words in language.phrases), None)


@cache
def _small_words() -> frozenset[str]:
    return frozenset(one for name in ("filler", "barrier", "light") for one in lexicon().classes[name])
