"""Plays a conversation that is given all at once, as `guide.ask` is. It touches no file."""

from collections.abc import Iterable

from grammar.translation import _
from guide.answers.case import Case
from guide.answers.search import find
from guide.conversation import moves
from guide.conversation.remarks import case_title, sentences
from guide.conversation.state import State, Turn, refused, view
from guide.conversation.turns import hear, take_turn
from guide.language.languages import language_named
from guide.language.messages import read_message
from guide.language.reading import Context
from guide.law.library import open_law
from knowledge.script import script


def opening(case: Case, text: str, interview: bool) -> Turn:
    """A topic that was given stands, whatever the text seems to ask. Its other questions wait."""
    turn = hear(State(case.about(None)), text)
    state = turn.state
    if case.topic and not turn.refused:
        cases = [one for one in (state.case, *state.waiting) if one.topic]
        own = next((one for one in cases if one.topic == case.topic), None)
        waiting = tuple(one for one in cases if one is not own and (own or one is not state.case))
        if own:
            return turn._replace(state=State(own._replace(danger=state.case.danger), waiting=waiting))
        stated = read_message(text, case.today, Context(case.topic)).stated
        blank = state.case.about(case.topic)._replace(facts={}, doubted=frozenset())
        return moves.set_facts(State(blank, waiting=waiting), stated, overruling=True)
    if interview or not state.among or not state.case.topic:
        return turn
    guess = _("I took this as {title}, though I am not sure.").format(title=case_title(state.case))
    return turn._replace(remark=sentences(turn.remark, guess))


def played(turn: Turn, later: Iterable[str]) -> Turn:
    history: list[State] = []
    for text in later:
        if language_named(text):
            continue
        before = turn.state
        turn = take_turn(before, text, turn.pending)
        if turn.move == "back":
            turn = Turn(history.pop()) if history else refused(before, _("There is nothing to undo."))
        elif turn.move:
            turn = _without_a_screen(turn)
        elif turn.state != before:
            history.append(before)
    return turn


def _without_a_screen(turn: Turn) -> Turn:
    case = turn.state.case
    match turn.move:
        case "new":
            return Turn(State(Case(case.place, None, {}, case.today)))
        case "law":
            return Turn(turn.state, reading=view(turn.state).answer.citations)
        case "search" if case.place:
            return Turn(turn.state, reading=find(open_law(case.place), turn.words).provisions)
        case "help":
            return Turn(turn.state, remark=_(script().help))
    return Turn(turn.state, remark=_("That needs a screen or a file, so nothing was done."))
