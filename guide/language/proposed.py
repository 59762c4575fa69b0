"""Reads a figure of the person's own design, given for a value by its name."""

import re
from datetime import date
from difflib import get_close_matches
from fractions import Fraction

from grammar.translation import _
from grammar.values import UNKNOWN, Measure, Unreadable, Value, quantity
from guide.language.limits import believable
from guide.language.replies import read_reply
from knowledge.vocabulary import Fact, vocabulary

_NUMBER = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15}|(?=\.))(?:\.\d{1,20})?", re.ASCII)
# A bare number is in the unit in which an answer's `values` give it.
_UNIT_OF_VALUES: dict[Measure | str, str] = {"length": "ft", "percent": "%", "money": "$", "rate": "in/hr"}


def read_proposed(name: str, text: str, today: date) -> Value:
    """Raises Unreadable, with the reason, for a name or a figure that cannot be held against a standard."""
    comparable = {key: value for key, value in vocabulary().values.items() if value.stricter}
    if name not in comparable:
        reason = _("“{name}” is not a value that a figure can be held against.").format(name=name[:40])
        hints = [
            _("Did you mean {name}?").format(name=one) for one in get_close_matches(name[:40], comparable, 1)
        ]
        raise Unreadable(" ".join([reason, *hints]))
    declared, text = comparable[name], text.strip()
    kind = "choice" if declared.kind == "word" else declared.kind
    fact = Fact(name=name, kind=kind, label=declared.label, question="", why="", choices=declared.words)
    number = text.casefold().removesuffix(declared.unit.casefold()).strip()
    if number.strip(".") and _NUMBER.fullmatch(number):
        amount = round(Fraction(number.replace(",", "")), 6)
        if kind == "count":
            return quantity(amount)
        if kind in _UNIT_OF_VALUES:
            return believable(fact, quantity(amount, _UNIT_OF_VALUES[kind]))
    if (value := read_reply(fact, text, today)) == UNKNOWN:
        raise Unreadable(_("Give the figure itself, or leave it out."))
    return value
