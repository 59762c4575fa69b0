"""The few moves that a conversation is made of. Each takes a state, and gives the next turn."""

from collections.abc import Mapping, Sequence

from grammar.translation import _
from grammar.values import Value
from guide.answers.case import SHEET, Case
from guide.answers.definitions import everyday_meaning
from guide.answers.respond import respond
from guide.answers.search import find
from guide.conversation.agenda import has_a_clock
from guide.conversation.remarks import case_title, recalled, sentences
from guide.conversation.revising import carried_over, in_place, with_facts, without
from guide.conversation.state import MOST_CASES, State, Turn, View, refused
from guide.language.reading import Inquiry, Stated
from guide.law.library import open_law
from guide.present.text import gist

_MOST_PROVISIONS = 12


def set_facts(state: State, stated: Stated, correcting: bool = False, overruling: bool = False) -> Turn:
    changing = state.changing is not None
    case, reasons = with_facts(state.case, stated.facts, correcting or changing, overruling or changing)
    taken = {name: value for name, value in stated.facts.items() if case.facts.get(name) == value}
    if reasons and not (taken or stated.doubts):
        return refused(state, sentences(*reasons, _("Give it again, or say “change” to mend the other.")))
    case = without(case, stated.doubts)._replace(doubted=case.doubted.union(stated.doubts))
    earliest = next((name for name in taken if name in stated.earliest), None)
    remark = sentences(
        *reasons,
        *dict.fromkeys(doubt.reason for doubt in stated.doubts.values()),
        _("I am not sure which day counts, so I go by the earliest until you tell me.") * bool(earliest),
    )
    likely = tuple(f"{name}:{one}" for name, doubt in stated.doubts.items() for one in doubt.likely)
    after = state._replace(case=case, changing=earliest, among=(), likely=likely)
    return Turn(after, " · ".join(recalled(taken)), remark, doubts=stated.doubts)


def set_place(state: State, place: str, correcting: bool = False) -> State:
    """The questions that wait were asked of the same property."""
    renaming = correcting or state.changing is not None
    return state._replace(
        case=in_place(state.case, place, correcting),
        changing=None if state.changing == "place" else state.changing,
        waiting=tuple(in_place(one, place, correcting) for one in state.waiting),
        earlier=tuple(
            one if one.place and not renaming else in_place(one, place, correcting) for one in state.earlier
        ),
    )


def open_cases(state: State, seen: View, inquiries: Sequence[Inquiry], afresh: bool) -> Turn:
    """The first question is taken in hand, and the others wait. A clock waits ahead of the rest."""
    turns: list[Turn] = []
    for inquiry in inquiries:
        blank = carried_over(state.case, seen.answer, inquiry, afresh)
        turn = set_facts(State(blank), inquiry.stated, overruling=True)
        if inquiry.asked or not turns or _may_have_dates(turn.state.case):
            turns.append(turn)
    first, rest = turns[0], [turn.state.case for turn in turns[1:]]
    waiting = sorted([*rest, *state.waiting], key=lambda one: not has_a_clock(one))
    aside = _set_aside(state, seen)
    after = first.state._replace(
        among=(inquiries[0].topic, *inquiries[0].rivals) if inquiries[0].rivals else (),
        waiting=(*waiting, *aside.waiting[len(state.waiting) :])[:MOST_CASES],
        earlier=aside.earlier,
    )
    understood = " · ".join(filter(None, (after.case.title * (not after.among), first.understood)))
    return first._replace(state=after, understood=understood, refused=False)


def _may_have_dates(case: Case) -> bool:
    """A date told in passing is worth an answer only where the place counts from it."""
    return not case.place or has_a_clock(case) or respond(case, interview=False).verdict != "not_covered"


def propose(turn: Turn, figures: Mapping[str, Value]) -> Turn:
    """A design's own figures are held against each question that was asked with them."""
    if not figures:
        return turn
    state = turn.state
    case, *waiting = (
        one._replace(proposed={**one.proposed, **figures}) for one in (state.case, *state.waiting)
    )
    return turn._replace(state=state._replace(case=case, waiting=tuple(waiting)))


def queue(state: State, seen: View, inquiries: Sequence[Inquiry]) -> State:
    """Questions that come beside a reply wait for their turn."""
    opened = open_cases(state._replace(waiting=()), seen, inquiries, afresh=False).state
    return state._replace(
        waiting=(*state.waiting, *(opened.case, *opened.waiting)[: len(inquiries)])[:MOST_CASES]
    )


def open_sheet(state: State, stated: Stated) -> Turn:
    """The sheet starts from all that is known of the project, in whichever case it was said."""
    facts = {name: value for one in (*state.earlier, state.case) for name, value in one.facts.items()}
    turn = set_facts(
        state._replace(case=state.case.about(SHEET)._replace(facts=facts)), stated, overruling=True
    )
    return turn._replace(understood=" · ".join(filter(None, (turn.state.case.title, turn.understood))))


def return_to(state: State, seen: View, case: Case) -> Turn:
    aside = _set_aside(state, seen)
    after = State(
        case,
        waiting=tuple(one for one in aside.waiting if one is not case),
        earlier=tuple(one for one in aside.earlier if one is not case),
    )
    return Turn(after, understood=case_title(case))


def take_next(state: State, seen: View) -> Turn:
    if state.waiting:
        return return_to(state, seen, state.waiting[0])
    return refused(state, _("No other question is waiting. If I missed one, please ask it again by itself."))


def _set_aside(state: State, seen: View) -> State:
    """A clock that has not been told yet goes on waiting. Any other case can be returned to."""
    case = state.case
    if not case.topic:
        return state
    if seen.question and has_a_clock(case):
        return state._replace(waiting=(*state.waiting, case))
    return state._replace(earlier=(*state.earlier, case)[-MOST_CASES:])


def repeat(state: State, seen: View, preface: str = "") -> Turn:
    if seen.question:
        return Turn(
            state, remark=preface or _("I will tell you that with the answer, once I know a little more.")
        )
    facts = " · ".join(recalled(state.case.facts))
    lines = (preface, _("Your case: {facts}").format(facts=facts) if facts else "", gist(seen.card))
    return Turn(state, remark="\n".join(filter(None, lines)))


def show_sections(state: State, place: str, sections: Sequence[str]) -> Turn:
    found = find(open_law(place), " ".join(f"§ {number}" for number in sections))
    longer = len(found.provisions) > _MOST_PROVISIONS
    rest = _("That section goes on. Give a subsection's number for the rest.") * longer
    remark = sentences(found.remark, rest)
    return Turn(state, remark=remark, reading=found.provisions[:_MOST_PROVISIONS])


def explain(state: State, term: str) -> Turn:
    """A word is explained in passing, and the conversation is then where it was."""
    if not state.case.place:
        meanings = sentences(*(finding.text for finding in everyday_meaning(term)))
        return Turn(
            state, remark=meanings or _("Choose a place first, and I will look it up in its ordinance.")
        )
    asked = Case(state.case.place, "definition", {"term": term}, state.case.today)
    return Turn(state, aside=respond(asked, interview=True))
