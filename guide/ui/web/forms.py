"""What comes of a submitted form: a turn of the conversation, or another page to go to."""

from typing import NamedTuple, get_args, get_type_hints

from grammar.translation import N_, _
from guide.conversation.state import Pending, State, Turn, View, refused, view
from guide.conversation.turns import pick, take_turn
from guide.ui.web.address import LONGEST_ADDRESS, blank, link, query
from guide.ui.web.incoming import Rejected
from knowledge.script import script

_KEEPING = N_("Nothing is stored here. This page's address holds your answers, so bookmark it or send it on.")
_REMARKS = {
    "back": N_("Your browser's Back button undoes the last step."),
    "save": _KEEPING,
    "copy": _KEEPING,
    "quit": N_("You can close this page. Nothing is stored here."),
    "law": N_("Nothing is cited yet."),
    "change": N_("Each of your answers is listed on this page, with a link to change it."),
}
_STAFF_MOVES = ("saved", "due", "case", "note", "record", "close", "reopen", "tally")
_STAFF_LETTERS = ("violation_letter", "missing_items")
_FOR_STAFF = (
    "That is a word for the office's saved cases, and these pages keep none. "
    "Staff can say it to the guide at the terminal. "
    "For a deadline of your own, tell me what you received and when."
)
_PAGES = {
    "print": "handout.pdf",
    "print_both": "bilingual.pdf",
    "calendar": "deadlines.ics",
    "compare": "compare",
    "search": "search",
}
_PAGES |= dict.fromkeys(("letter", "appeal_letter", "spill_letter"), "letter")


class Elsewhere(NamedTuple):
    address: str


def reply(state: State, picked: str, words: str, pending: Pending | None = None) -> Turn | Elsewhere:
    seen = view(state)
    if picked and picked not in (option.value for option in (*seen.options, *seen.waiting)):
        return refused(state, _("That is not one of the choices here."))
    if not (picked or words.strip()):
        return refused(state, _nothing_given(seen))._replace(pending=pending)
    turn = take_turn(state, words, pending, seen) if words.strip() else pick(state, picked, pending)
    if turn.move:
        return _on_the_web(turn, seen)
    if len(query(State(turn.state.case))) > LONGEST_ADDRESS // 2:
        return _turned_down(state, turn, _("That is too long to look up. Give just the word or phrase."))
    return _with_pick(state, seen, turn, picked) if picked and words.strip() and not turn.refused else turn


def _turned_down(state: State, turn: Turn, reason: str) -> Turn:
    """Any danger that the words told of still stands."""
    danger = turn.state.case.danger or state.case.danger
    return refused(state._replace(case=state.case._replace(danger=danger)), reason)


def pending_field(pending: Pending | None) -> str:
    """The words are the person's own, so they ride in the form and never in the address."""
    return ":".join(pending) if pending else ""


def read_pending(field: str) -> Pending | None:
    kind, _colon, words = field.partition(":")
    if not field:
        return None
    if kind not in get_args(get_type_hints(Pending)["kind"]):
        raise Rejected(_("The form was not one of the guide's own. Go back, and try again."))
    return Pending._make((kind, words))


def given_for(state: State, name: str) -> object:
    """What the state holds for a fact, the place or the topic."""
    case = state.case
    return {"place": case.place, "topic": case.matter, **case.facts}.get(name)


def news(before: State, after: State) -> list[str]:
    """The names of all that a turn added or changed."""
    names = ("topic", "place", *after.case.facts)
    return [name for name in names if given_for(after, name) not in (None, given_for(before, name))]


def _with_pick(state: State, seen: View, turn: Turn, picked: str) -> Turn:
    """A choice and words were both given. Neither is dropped, and they must agree."""
    asked = seen.question.fact if seen.question else ""
    before, after = given_for(state, asked), given_for(turn.state, asked)
    if after != before:
        agree = picked in (after, before)  # A change starts with the old answer picked.
        return (
            turn
            if agree
            else _turned_down(state, turn, _("Your choice and your words differ. Change one of them."))
        )
    still = view(turn.state).question
    if still and still.fact == asked:
        return turn._replace(state=pick(turn.state, picked).state)
    return turn


def _on_the_web(turn: Turn, seen: View) -> Turn | Elsewhere:
    state = turn.state
    if turn.move == "law" and seen.answer.citations:
        return Elsewhere(f"{link(state)}#law")
    if turn.move == "more" and not seen.question:
        return Elsewhere(f"{link(state)}#notes")
    if turn.move == "language":
        return Elsewhere(link(state))
    if turn.move == "new":
        return Elsewhere(link(blank(state)))
    if turn.move in _PAGES and not turn.words:
        return Elsewhere(link(state, _PAGES[turn.move]))
    if turn.move in ("", "search"):
        return turn
    if turn.move in (*_STAFF_MOVES, *_STAFF_LETTERS):
        return Turn(state, remark=_FOR_STAFF)
    return Turn(state, remark=_(_REMARKS.get(turn.move, script().help)))


def _nothing_given(seen: View) -> str:
    if seen.question and seen.question.choices:
        return _("Pick one of the choices, or say it in your own words.")
    return _("Type your answer in the box.") if seen.question else _("Type your question in the box.")
