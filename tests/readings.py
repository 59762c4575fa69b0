"""What one message does to a conversation, in the terms that the sets of cases label."""

from typing import NamedTuple

from guide.answers.case import Case
from guide.conversation.state import State, view
from guide.conversation.turns import context_of, take_turn
from guide.language.messages import read_message
from guide.language.reading import Reading


class Flat(NamedTuple):
    whole: Reading
    topics: tuple[str, ...]
    """The topic of the case that it opened, if it opened one."""
    facts: dict
    """Those that it stated."""
    doubts: dict
    unchanged: bool


def read_flat(text, today, topic=None, known=None):
    before = State(Case(None, topic, known or {}, today))
    reading = read_message(text, today, context_of(before, view(before)))
    turn = take_turn(before, text)
    case = turn.state.case
    opened = case.topic and (turn.state.earlier or turn.state.waiting or not topic)
    facts = {
        name: value
        for name, value in case.facts.items()
        if before.case.facts.get(name) != value or name in reading.stated.facts
    }
    doubts = {name: one.reason for name, one in turn.doubts.items()}
    doubts |= {"place": reading.place_doubt} if reading.place_doubt else {}
    return Flat(
        reading, (case.topic,) if opened else (), facts, doubts, turn.state == before and not turn.refused
    )
