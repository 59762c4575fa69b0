"""The moves that mean the same in every front end. The rest are handed back, for each to carry out."""

from guide.answers.case import SHEET
from guide.conversation import hearing
from guide.conversation.moves import named_fact, read_move
from guide.conversation.state import State, Turn, View, refused
from guide.language.limits import LONGEST_MESSAGE
from guide.present.card import fact_rows
from knowledge.vocabulary import vocabulary


def steer(state: State, seen: View, text: str) -> Turn | None:
    """None where the words are no move, but say something about the case."""
    found = read_move(text, seen.question) if len(text) <= LONGEST_MESSAGE else None
    if not found:
        return None
    move, words = found
    if move == "change" and words:
        topic = vocabulary().topics.get(seen.answer.topic or "")
        given = [row.name for row in fact_rows(seen.answer)]
        if name := named_fact(words, given) or named_fact(words, list(topic.facts if topic else ())):
            return hearing.pick(state, f"change:{name}")
        return Turn(state, move=move) if " " not in words else None
    return make(state, seen, move, words)


def make(state: State, seen: View, move: str, words: str = "") -> Turn:
    case = state.case
    match move:
        case "why" if seen.question:
            return Turn(state, remark=seen.question.why)
        case "why":
            return Turn(state, move="law")
        case "thanks":
            return Turn(state, remark="You're welcome.")
        case "project":
            return Turn(State(case.about(SHEET)))
        case "search" if not case.place:
            return hearing.pick(state, "change:place")._replace(remark="Choose a place, then search again.")
        case "save" | "compare" if not case.topic:
            return refused(state, "Ask a question first.")
        case "print" | "calendar" | "copy" if seen.question:
            return refused(state, "There is no answer yet. Finish the questions first.")
        case "calendar" if not seen.has_dates:
            return refused(state, "This answer has no date to put in a calendar.")
    return Turn(state, move=move, words=words)
