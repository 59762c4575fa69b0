"""What comes of a submitted form: a turn of the conversation, or another page to go to."""

from typing import NamedTuple

from guide.conversation import hearing
from guide.conversation.moves import named_fact, read_move, revision
from guide.conversation.state import PROJECT, State, Turn, View, view
from guide.errors import Refusal
from guide.language.limits import LONGEST_MESSAGE
from guide.present.card import fact_rows
from guide.web.address import LONGEST_ADDRESS, link, query
from knowledge.script import script

_KEEPING = "Nothing is stored here. This page's address holds your answers, so bookmark it or send it on."
_REMARKS = {
    "back": "Your browser's Back button undoes the last step.",
    "save": _KEEPING,
    "copy": _KEEPING,
    "quit": "You can close this page. Nothing is stored here.",
    "thanks": "You're welcome.",
}
_PAGES = {"print": "handout.pdf", "calendar": "deadlines.ics", "compare": "compare"}


class Elsewhere(NamedTuple):
    address: str


def reply(state: State, picked: str, words: str) -> Turn | Elsewhere:
    seen = view(state)
    if picked and picked not in (option.value for option in seen.options):
        return _refuse(state, "That is not one of the choices here.")
    if not words.strip():
        return hearing.pick(state, picked) if picked else _refuse(state, _nothing_given(seen))
    move = read_move(words, seen.question) if len(words) <= LONGEST_MESSAGE else None
    if move and (made := _move(state, seen, *move)):
        return made
    turn = _hear(state, words)
    if len(query(turn.state)) > LONGEST_ADDRESS // 2:
        return _refuse(state, "That is too long to look up. Give just the word or phrase.")
    return _with_pick(state, seen, turn, picked) if picked and not turn.refused else turn


def blank(state: State) -> State:
    """A new question starts in the same place."""
    return State(state.case._replace(topic=None, facts={}, doubted=frozenset()))


def given_for(state: State, name: str) -> object:
    """What the state holds for a fact, the place or the topic."""
    case = state.case
    return {"place": case.place, "topic": case.topic, **case.facts}.get(name)


def news(before: State, after: State) -> list[str]:
    """The names of all that a turn added or changed."""
    names = ("topic", "place", *after.case.facts)
    return [name for name in names if given_for(after, name) not in (None, given_for(before, name))]


def _hear(state: State, words: str) -> Turn:
    try:
        turn = hearing.hear(state, words)
    except Refusal as refusal:
        return _refuse(state, str(refusal))
    case = turn.state.case
    if turn.state != state and revision(words) == "supposition" and case.place and not case.doubted:
        # The remark only tells how to go back, which a browser does in its own way.
        return turn._replace(remark="")
    return turn


def _with_pick(state: State, seen: View, turn: Turn, picked: str) -> Turn:
    """A choice and words were both given. Neither is dropped, and they must agree."""
    asked = seen.question.fact if seen.question else ""
    before, after = given_for(state, asked), given_for(turn.state, asked)
    if after != before:
        agree = picked in (after, before)  # A change starts with the old answer picked.
        return turn if agree else _refuse(state, "Your choice and your words differ. Change one of them.")
    still = view(turn.state).question
    if still and still.fact == asked:
        return turn._replace(state=hearing.pick(turn.state, picked).state)
    return turn


def _move(state: State, seen: View, move: str, words: str) -> Turn | Elsewhere | None:
    case = state.case
    match move:
        case "why" if seen.question:
            return Turn(state, remark=seen.question.why)
        case "why" | "law" if seen.answer.citations:
            return Elsewhere(f"{link(state)}#law")
        case "why" | "law":
            return Turn(state, remark="Nothing is cited yet.")
        case "change" if words:
            name = named_fact(words, [row.name for row in fact_rows(seen.answer)])
            return hearing.pick(state, f"change:{name}") if name else None
        case "change":
            return Turn(
                state, remark="Each of your answers is listed on this page, with a link to change it."
            )
        case "new":
            return Elsewhere(link(blank(state)))
        case "project":
            return Turn(State(case._replace(topic=PROJECT)))
        case "search" if not case.place:
            return hearing.pick(state, "change:place")._replace(remark="Choose a place, then search again.")
        case "search":
            return Turn(state, move=move, words=words) if words else Elsewhere(link(state, "search"))
        case "compare" if not case.topic:
            return _refuse(state, "Ask a question first.")
        case "print" | "calendar" if seen.question:
            return _refuse(state, "There is no answer yet. Finish the questions first.")
        case "calendar" if not seen.has_dates:
            return _refuse(state, "This answer has no date to put in a calendar.")
    if move in _PAGES:
        return Elsewhere(link(state, _PAGES[move]))
    return Turn(state, remark=_REMARKS.get(move, script().help))


def _nothing_given(seen: View) -> str:
    if seen.question and seen.question.choices:
        return "Pick one of the choices, or say it in your own words."
    return "Type your answer in the box." if seen.question else "Type your question in the box."


def _refuse(state: State, reason: str) -> Turn:
    return Turn(state, remark=reason, refused=True)
