"""Finds the places that a text names, and tells those we hold from their namesakes and from others."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from grammar.words import BREAKS, Word, spelled, split
from guide.law.library import open_law, place_names, places
from knowledge.lexicon import lexicon
from knowledge.schema import Place

_LONGEST_NAME = 4
_LETTERS_A_SLIP = 5


class Places(NamedTuple):
    held: list[str]
    nearby: list[str]
    """Places that we hold, where the text says "near" or "outside"."""
    foreign: str | None
    """A municipality that we do not hold, as typed."""
    at: set[int]
    """The positions of the words that name them."""
    dwelt_in: bool
    """Whether the text says that the property is in the foreign one."""


class _Mention(NamedTuple):
    start: int
    end: int
    place: str | None


def find_places(words: Sequence[Word], *, whole: bool = False) -> Places:
    """With `whole`, the text is known to be about a place, so part of a name will do."""
    names = place_names()
    mentions: list[_Mention] = []
    for start, end, known in _named(words, list(names)):
        qualified = [_qualified(words, start, end, name, open_law(name).place) for name in names[known]]
        mentions += [one for one in qualified if one.place] or qualified[:1]
    mentions = [one for one in mentions if not _is_a_landmark(words, one)]
    at = {position for one in mentions for position in range(one.start, one.end)}
    others = [one for one in _others(words) if not _is_set_aside(words, one.start)]
    # A listed name that contains ours is another place.
    mentions = [next((other for other in others if _contains(other, one, words)), one) for one in mentions]
    nearby = [one.place for one in mentions if one.place and _follows(words, one.start, "nearby")]
    mentions = [one for one in mentions if not _is_set_aside(words, one.start)]
    if not any(_follows(words, one.start, "dwelling") for one in mentions):
        apart = [one for one in others if at.isdisjoint(range(one.start, one.end))]
        mentions += [one for one in apart if not mentions or _follows(words, one.start, "dwelling")]
    held = list(dict.fromkeys(one.place for one in mentions if one.place))
    foreign = next((one for one in mentions if not one.place), None)
    if whole and not mentions:
        plain = " ".join(one.text for one in words if one.text not in BREAKS)
        held = [name for name, place in places().items() if plain == spelled(place.name).partition(" ")[0]]
        held = [] if plain in lexicon().classes["landform"] else held
    if foreign:
        at.update(range(foreign.start, foreign.end))
    typed = " ".join(one.typed for one in words[foreign.start : foreign.end]) if foreign else ""
    dwelt_in = foreign is not None and _follows(words, foreign.start, "dwelling")
    return Places(held, nearby, typed.replace(" ,", ",") or None, at, dwelt_in)


def could_be_a_name(text: str) -> bool:
    """Whether the text has a word that is not an everyday one. A town's name may be a slip away from one."""
    return any(one.text.isalpha() and not lexicon().speller.knows(one.text) for one in split(text))


def _contains(other: _Mention, one: _Mention, words: Sequence[Word]) -> bool:
    name = " ".join(part.text for part in words[other.start : one.end])
    return other.start < one.start < other.end and name in lexicon().classes["municipality"]


def _named(words: Sequence[Word], names: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each stretch that spells a name, or nearly: spaces aside, one slip in five letters and two at most."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    initials = {name[:1] for name in names}
    found = []
    for start, first in enumerate(words):
        if first.text[:1] not in initials:
            continue
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            parts = [one.text for one in words[start:end]]
            close = process.extractOne("".join(parts), names, scorer=OSA.distance, score_cutoff=2)
            if not close or parts[-1] in BREAKS or close[0][0] != first.text[0]:
                continue
            name, slips, _ = close
            real = all(map(lexicon().speller.knows, parts))
            if slips <= (1 if real else (len(name) + 3) // _LETTERS_A_SLIP):
                found.append((slips, start, end, name))
    taken: set[int] = set()
    for _, start, end, name in sorted(found):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            yield start, end, name


def _qualified(words: Sequence[Word], start: int, end: int, name: str, place: Place) -> _Mention:
    """Another kind of government or another state makes it a namesake: a town beside the city we hold."""
    classes = lexicon().classes
    ours = True
    kind = spelled(place.government).partition(" ")[0]
    if start >= 2 and words[start - 1].text == "of" and words[start - 2].text in classes["government"]:
        start -= 2
        ours = words[start].text == kind or words[start].text not in classes["rural_government"]
    if end < len(words) and words[end].text == "township":
        ours, end = kind in classes["rural_government"], end + 1
    if state := _state_after(words, end):
        ours, end = ours and state[0] == place.state.lower(), state[1]
    return _Mention(start, end, name if ours else None)


def _state_after(words: Sequence[Word], end: int) -> tuple[str, int] | None:
    """The code of a state named next, and where its name ends."""
    comma = end < len(words) and words[end].text == ","
    start = end + (comma or (end + 1 < len(words) and words[end].text == "in"))
    for entry in lexicon().classes["state"]:
        code, *name = entry.split()
        if [one.text for one in words[start : start + len(name)]] == name:
            return code, start + len(name)
        if start < len(words) and words[start].text == code:
            is_word = code in lexicon().classes["wordlike_state"]
            if not is_word or (comma and words[start].typed.isupper() and code != "ok"):
                return code, start + 1
    return None


def _others(words: Sequence[Word]) -> Iterator[_Mention]:
    """Municipalities known from the lexicon's list, or by a title ("village of X"), a state or "in"."""
    classes = lexicon().classes
    texts = [one.text for one in words]
    for start, text in enumerate(texts):
        before = texts[start - 1] if start else ""
        titled = before == "of" and start >= 2 and texts[start - 2] in classes["government"]
        ends = range(min(start + _LONGEST_NAME - 1, len(words)), start, -1)
        listed = next((end for end in ends if " ".join(texts[start:end]) in _municipalities()), None)
        if not (listed or titled or before in ("in", "about")):
            continue
        end = listed or _end_of_name(words, start)
        if end == start or any(one in classes["landform"] for one in (before, *texts[end : end + 1])):
            continue
        state = _state_after(words, end)
        if listed or titled or (text not in classes["landform"] and (state or _is_town(words, start, end))):
            yield _Mention(start - 2 * titled, state[1] if state else end, None)


@cache
def _municipalities() -> frozenset[str]:
    return frozenset(lexicon().classes["municipality"])


def _is_strange(one: Word) -> bool:
    speller = lexicon().speller
    return one.text.isalpha() and not all(map(speller.knows, speller.correct(one.text).split()))


def _end_of_name(words: Sequence[Word], start: int) -> int:
    end = start
    for one in words[start : start + _LONGEST_NAME - 1]:
        named = (one.typed.istitle() or _is_strange(one)) and one.text not in lexicon().classes["filler"]
        if not named or (end > start and _state_after(words, end)):
            break
        end += 1
    return end


def _is_town(words: Sequence[Word], start: int, end: int) -> bool:
    """Whether unknown words after "in" or "about" are written, spelled or lived in like a town."""
    first, classes = words[start], lexicon().classes
    closes = end == len(words) or words[end].text in (*BREAKS, *classes["barrier"])
    if not _is_strange(first) or (
        words[start - 1].text == "about" and not _follows(words, start, "turning_to")
    ):
        return False
    spelled_so = first.text.endswith(classes["town_ending"])
    return first.typed.istitle() or (closes and (spelled_so or _follows(words, start, "residing")))


def _is_set_aside(words: Sequence[Word], start: int) -> bool:
    """As in "not X" and "near X", but not "allowed or not in X"."""
    return _follows(words, start, "elsewhere", "nearby") and not _follows(words, start, "still_here")


def _is_a_landmark(words: Sequence[Word], mention: _Mention) -> bool:
    """As in "on X Road" and "the X River"."""
    after = words[mention.end].text if mention.end < len(words) else ""
    return after in lexicon().classes["namesake"] and _follows(words, mention.start, "before_landmark")


def _follows(words: Sequence[Word], start: int, *classes: str) -> bool:
    """Whether an entry of one of the classes ends just before the position."""
    before = " ".join(one.text for one in words[max(start - _LONGEST_NAME, 0) : start])
    return f" {before}".endswith(tuple(f" {one}" for name in classes for one in lexicon().classes[name]))
