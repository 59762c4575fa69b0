"""Mends slips of the keyboard, and leaves real words alone."""

from collections.abc import Iterable, Mapping

from grammar.words import Word, stem, word

SHORTEST = 4
_ANY_LETTER_FROM = 6
_TWO_SLIPS_FROM = 10
_VOWELS = frozenset("aeiouy")


class Speller:
    def __init__(self, targets: Iterable[str], real: Iterable[str], usual: Mapping[str, str]) -> None:
        """Corrects toward `targets`, never changes a word of `real`, and always applies `usual`."""
        self.usual = dict(usual)
        known = sorted(target for target in set(targets) if target.isalpha())
        self._stems = frozenset(map(stem, known))
        self._real = frozenset(real)
        self._by_initial: dict[str, list[str]] = {}
        for target in known:
            if len(target) >= SHORTEST - 1:
                self._by_initial.setdefault(target[0], []).append(target)

    def mend(self, words: Iterable[Word]) -> list[Word]:
        return [word(part, one.typed) for one in words for part in self.correct(one.text).split()]

    def knows(self, text: str) -> bool:
        return stem(text) in self._stems or text in self._real

    def correct(self, text: str) -> str:
        if text in self.usual:
            return self.usual[text]
        if len(text) < SHORTEST or not text.isalpha() or self.knows(text):
            return text
        targets = self._by_initial.get(text[0], [])
        if text.endswith("in") and stem(text + "g") in self._stems:
            return text + "g"
        ending = next((one for one in ("ing", "ed", "s") if text.endswith(one)), "")
        if found := nearest(text, targets):
            return found
        root = text.removesuffix(ending)
        found = nearest(root, targets) if ending and len(root) > SHORTEST else None
        return found + ending if found and stem(found + ending) == stem(found) else text


def nearest(text: str, targets: Iterable[str]) -> str | None:
    """The one target that the text is a likely slip for."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    allowed = 2 if len(text) >= _TWO_SLIPS_FROM else 1
    close = process.extract(text, list(targets), scorer=OSA.distance, score_cutoff=allowed, limit=None)
    likely = [
        ((slips, _unlikeliness(text, target)), target)
        for target, slips, _ in close
        if len(text) >= _ANY_LETTER_FROM or _unlikeliness(text, target) < 3
    ]
    best = [target for rank, target in likely if rank == min(likely)[0]]
    return min(best) if len(set(map(stem, best))) == 1 else None


def _unlikeliness(text: str, target: str) -> int:
    """Swapped and doubled letters are the commonest slips, then dropped ones and wrong vowels."""
    if set(text) == set(target):
        return 0
    if len(text) < len(target):
        return 1
    return 2 if len(text) > SHORTEST and set(text) ^ set(target) <= _VOWELS else 3
