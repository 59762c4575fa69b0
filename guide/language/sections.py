"""Finds the section numbers that a text cites."""

import re
from collections.abc import Iterable

_LABELS = r"(?:[A-Za-z](?![A-Za-z]))?(?:\s?[(\[]\w{1,3}[)\]])*"
_INTRODUCED = re.compile(rf"(?:§+|\bsec(?:tion|ci[oó]n|\.)?s?)\s*(\d+(?:[-–.]\d+)+{_LABELS})", re.IGNORECASE)
_BARE = re.compile(rf"(?<![\w$./–-])(\d{{1,4}}[-–.]\d{{1,3}}{_LABELS})(?![\w/%]|[-–.,]\d)")


def cited_sections(text: str) -> tuple[str, ...]:
    """Those that follow "section" or its sign."""
    return tuple(dict.fromkeys(_INTRODUCED.findall(text)))


def possible_sections(text: str) -> tuple[str, ...]:
    """Those that only look like one. Whether it is takes the place's own numbering to say."""
    return tuple(dict.fromkeys(_BARE.findall(text)))


def numbered_like(number: str, sections: Iterable[str]) -> bool:
    """Whether it has the chapter and the separator of one of these, as 220-99 has of 220-5."""
    return _chapter(number) in {_chapter(one) for one in sections}


def _chapter(number: str) -> str:
    return re.split(r"(?<=[-.])", number.replace("–", "-"))[0]
