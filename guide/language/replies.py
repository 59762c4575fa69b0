"""Reads the reply to one question."""

from datetime import date

from grammar.translation import _
from grammar.values import Unreadable, Value
from guide.language.canonical import canonical
from guide.language.limits import check_length
from knowledge.vocabulary import Fact


def read_reply(fact: Fact, text: str, today: date) -> Value:
    """The value that the words give the fact. Raises Unreadable, with the reason, rather than guess."""
    check_length(text)
    text = text.strip()
    if not text:
        raise Unreadable(_("I didn't get an answer."))
    if (value := canonical(fact, text)) is not None:
        return value
    from guide.language.worded import read_worded  # loads the lexicon and the grammars

    return read_worded(fact, text, today)
