"""How far a "no" or a "not" reaches, and so whether a phrase is affirmed or denied."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from grammar.words import BREAKS, Word

OPPOSITE = {"yes": "no", "no": "yes"}
REACH = 3
"""How many weighty words may stand between a denial and what it denies."""
_FARTHEST = 12
_OF_ONE_THING = ("no", "zero", "without")
_NO_ONE, _LINKS = ("nothing", "nobody", "none"), ("is", "was")
_LIST_GOES_ON = (",", "or", "nor")


class Negation(NamedTuple):
    deniers: frozenset[str]
    barriers: frozenset[str]
    """Words that begin a new thought, so that a denial ends there."""
    light: frozenset[str]
    """Words that a denial passes over for free."""

    def denier(self, words: Sequence[Word], at: Sequence[int], idle: Set[int] = frozenset()) -> int | None:
        """The position of the word that denies the phrase at `at`. Words at `idle` deny nothing."""
        for position in range(at[0], at[-1]):
            if position not in at and position not in idle and words[position].text in self.deniers:
                return position
        if any(words[position].text in self.deniers for position in at):
            return None
        listed = any(one.text in _LIST_GOES_ON[1:] for one in words[max(at[0] - 1, 0) : at[-1] + 4])
        weight = 0
        for position in range(at[0] - 1, max(at[0] - _FARTHEST, 0) - 1, -1):
            text = words[position].text
            if text in self.deniers:
                glued = text == "non" and position < at[0] - 1
                # "No chlorine in the pool" denies the chlorine alone.
                spent = text in _OF_ONE_THING and any(one.text == "in" for one in words[position + 2 : at[0]])
                return None if position in idle or glued or spent else position
            if text in _LINKS and position and words[position - 1].text in _NO_ONE:
                continue
            if text == "," and listed and self._ends_an_item(words, position):
                continue
            weight += text not in self.light
            if text in BREAKS or text in self.barriers or weight > REACH:
                break
        return None

    def _ends_an_item(self, words: Sequence[Word], comma: int) -> bool:
        """As in "no soap, oil or salt", where each item is one word."""
        return comma >= 2 and (words[comma - 2].text in self.deniers or words[comma - 2].text == ",")


def agreed(senses: Iterable[str]) -> str | None:
    """The one answer that all the signs give; None if they give none, or differ."""
    distinct = set(senses)
    return distinct.pop() if len(distinct) == 1 else None
