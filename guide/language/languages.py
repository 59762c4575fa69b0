"""Tells which language a text is in, and puts its words into the lexicon's own."""

from functools import cache
from typing import NamedTuple

from grammar.words import Word, split
from knowledge.lexicon import lexicon

ENGLISH = "en"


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


@cache
def _small_words() -> frozenset[str]:
    return frozenset(one for name in ("filler", "barrier", "light") for one in lexicon().classes[name])
