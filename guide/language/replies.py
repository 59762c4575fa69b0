"""Reads the reply to one question."""

import re
from contextlib import suppress
from datetime import date

from grammar.values import NONE, UNITS, UNKNOWN, Unreadable, Value, moment, quantity
from guide.language.limits import believable, check_length
from knowledge.vocabulary import Fact

_AMOUNT = re.compile(r"(\$?)(\d{1,15}(?:\.\d{1,9})?) ?([a-z%/ ]{0,5})", re.ASCII)
_MOMENT = re.compile(r"(19|20|21)\d\d-\d\d-\d\d(T\d\d:\d\d)?", re.ASCII)


def read_reply(fact: Fact, text: str, today: date) -> Value:
    """The value that the words give the fact. Raises Unreadable, with the reason, rather than guess."""
    check_length(text)
    text = text.strip()
    if not text:
        raise Unreadable("I didn't get an answer.")
    if (value := _canonical(fact, text)) is not None:
        return value
    from guide.language.everyday import read_everyday

    return read_everyday(fact, text, today)


def _canonical(fact: Fact, text: str) -> Value | None:
    """The forms that programs write, which need no grammar and no lexicon."""
    if text == UNKNOWN or text in fact.options or text == fact.usual == NONE:
        return text
    if fact.kind == "date" and _MOMENT.fullmatch(text):
        with suppress(ValueError):
            return moment(text)
    elif found := _AMOUNT.fullmatch(text):
        unit = found[1] + found[3]
        if unit in UNITS and UNITS[unit][0] == fact.kind:
            return believable(fact, quantity(found[2], unit))
    return None
