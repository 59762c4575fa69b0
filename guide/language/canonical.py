"""Reads the forms that programs write, which need no grammar and no lexicon."""

import re
from contextlib import suppress

from grammar.values import NONE, UNITS, UNKNOWN, Value, moment, quantity
from guide.language.limits import believable
from knowledge.vocabulary import Fact

_AMOUNT = re.compile(r"(\$?)(\d{1,15}(?:\.\d{1,9})?) ?([a-z%/ ]{0,5})", re.ASCII)
_MOMENT = re.compile(r"(19|20|21)\d\d-\d\d-\d\d(T\d\d:\d\d)?", re.ASCII)


def canonical(fact: Fact, text: str) -> Value | None:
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
