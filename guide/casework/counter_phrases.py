"""Recognizes what is said to the counter. A label or a note is kept exactly as it was typed."""

import re
from collections.abc import Iterator
from datetime import date

from grammar.dates import find_dates
from grammar.values import Unreadable
from grammar.words import BREAKS, split
from knowledge.casework import casework, event_kinds

_WORD = re.compile(r"[^\W_]+")
_SPAN = re.compile(r"(\d{1,3})(?:-(\d{1,3}))?", re.ASCII)
_LONGEST_PHRASE = 12


def opening_move(text: str) -> tuple[str, str] | None:
    """The move that the text opens with, and the rest of it."""
    phrases = {phrase: move for move, every in casework().opens.items() for phrase in every}
    for phrase in sorted(phrases, key=len, reverse=True):
        opening = r"\s+".join(map(re.escape, phrase.split()))
        if found := re.match(rf"\s*{opening}[\s:,]+(\S.*)", text, re.IGNORECASE | re.DOTALL):
            return phrases[phrase], found[1].strip()
    return None


def read_event(text: str) -> str:
    if name := _events_by_phrase().get(_telling(text)):
        return name
    raise Unreadable(f"“{text:.60}” is not an event. The events are: {', '.join(event_kinds())}.")


def read_numbers(text: str) -> frozenset[int]:
    """“2, 5-7 and 9”, or none at all."""
    numbers: set[int] = set()
    for part in re.split(r"[\s,]+", re.sub(r"\s*[-–]\s*", "-", text.casefold().strip(" ."))):
        if (span := _SPAN.fullmatch(part)) and int(span[1]) <= int(span[2] or span[1]):
            numbers.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        elif part and part not in casework().words["among_numbers"]:
            raise Unreadable(f"“{part:.40}” is not an item's number. Write numbers such as 2, 5-7.")
    return frozenset(numbers)


def event_and_rest(text: str) -> Iterator[tuple[str, str]]:
    """Each event that the text can be read to open with, the longest phrase first, and the words after it."""
    known, ends = _events_by_phrase(), [word.end() for word in _WORD.finditer(text)]
    for end in reversed(ends[:_LONGEST_PHRASE]):
        if name := known.get(_telling(text[:end])):
            yield name, text[end:].strip(" :,.")


def is_a_date(text: str, today: date) -> bool:
    """With nothing more: in “notice says fix it by March 20”, the date is not the notice's."""
    words = split(text)
    dated = {at for found in find_dates(words, today) for at in range(found.start, found.end)}
    others = {word.text for at, word in enumerate(words) if at not in dated}
    return bool(dated) and others <= {*BREAKS, *casework().words["idle"]}


def _events_by_phrase() -> dict[tuple[str, ...], str]:
    kinds = event_kinds().items()
    return {_telling(phrase): name for name, kind in kinds for phrase in (name, kind.label, *kind.phrases)}


def _telling(text: str) -> tuple[str, ...]:
    return tuple(word for word in _WORD.findall(text.casefold()) if word not in casework().words["idle"])
