"""The commands that mean the same in every front end. The rest are handed back, for each to carry out."""

from grammar.translation import _
from guide.conversation import moves
from guide.conversation.state import Pending, State, Turn, View, refused
from guide.language.commands import as_typed, labelled_fact, named_fact, read_command
from guide.language.languages import language_named
from guide.language.limits import LONGEST_MESSAGE
from guide.language.reading import Stated
from guide.present.card import fact_rows
from knowledge.vocabulary import vocabulary


def command_in(state: State, seen: View, text: str) -> Turn | None:
    """None where the words are no command, but say something about the case."""
    if named := language_named(text):
        return Turn(state, move="language", words=named)
    found = read_command(text, seen.question) if len(text) <= LONGEST_MESSAGE else None
    if not found:
        return None
    command, words = found
    if command == "change" and words:
        topic = vocabulary().topics.get(seen.answer.topic or "")
        given = [row.name for row in fact_rows(seen.answer)]
        name = named_fact(words, given) or labelled_fact(text, given)
        if name := name or named_fact(words, list(topic.facts if topic else ())):
            return Turn(state._replace(changing=name, among=()))
        return Turn(state, move=command) if " " not in words else None
    if command == "search" and words:
        words = as_typed(words, text)
    return run_command(state, seen, command, words)


def run_command(state: State, seen: View, command: str, words: str = "") -> Turn:
    case = state.case
    match command:
        case "why" if seen.question:
            return Turn(state, remark=seen.question.why)
        case "why":
            return Turn(state, move="law")
        case "thanks":
            return Turn(state, remark=_("You're welcome."))
        case "next":
            return moves.take_next(state, seen)
        case "project":
            return moves.open_sheet(state, Stated())
        case "search" if not case.place:
            remark = _("Name the place, and I will search its ordinance.")
            return Turn(
                state._replace(changing="place"), remark=remark, pending=Pending("place", f"search {words}")
            )
        case "compare" if words:
            pass  # They are the question.
        case "save" | "compare" if not case.topic:
            return refused(state, _("Ask a question first."))
        case "print" | "print_both" | "calendar" | "copy" | "more" if seen.question:
            return refused(state, _("There is no answer yet. Finish the questions first."))
        case "calendar" if not seen.has_dates:
            return refused(state, _("This answer has no date to put in a calendar."))
    return Turn(state, move=command, words=words)
