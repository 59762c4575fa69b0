"""A text split and read once: its language, its places, its passage and its clauses."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from grammar.words import Word, word
from guide.language.clauses import Clause, clauses_of
from guide.language.days import Day, days_of
from guide.language.features import Features
from guide.language.gazetteer import Places, find_places
from guide.language.languages import in_english
from guide.language.limits import check_length
from guide.language.passage import Passage, with_figures
from knowledge.lexicon import lexicon

PLACE = "#place"
_LONG = 12


class Story(NamedTuple):
    text: str
    today: date
    language: str | None
    places: Places
    passage: Passage
    clauses: list[Clause]
    features: Features
    days: list[Day]
    alarming: bool = False
    """Whether it shows danger. Only then is a thing taken as hazardous without being named."""

    @property
    def is_long(self) -> bool:
        """Whether it says enough to rule an emergency out, or to be judged as a whole."""
        return len(self.passage.words) > _LONG


def read_story(text: str, today: date, earlier: Iterable[str] = ()) -> Story:
    """`earlier` holds the features of the case in hand, for a later turn."""
    check_length(text)
    words, language = in_english(text)
    places = find_places(words)
    plain = Passage(lexicon().speller.mend(_without_places(words, places.at)))
    passage = with_figures(plain, today, dates=True, amounts=True)
    clauses = clauses_of(passage)
    features = Features(clauses, () if passage.names("outside") else earlier)
    return Story(text, today, language, places, passage, clauses, features, days_of(passage))


def _without_places(words: list[Word], at: set[int]) -> list[Word]:
    """One word stands for a whole name, so that its "lake" or "ferry" means nothing."""
    kept: list[Word] = []
    for position, one in enumerate(words):
        if position not in at:
            kept.append(one)
        elif position - 1 in at:
            kept[-1] = word(PLACE, f"{kept[-1].typed} {one.typed}")
        else:
            kept.append(word(PLACE, one.typed))
    return kept
