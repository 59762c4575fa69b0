"""One step of the conversation: a state and what was typed or picked give the next state."""

from contextlib import suppress

from grammar.translation import _
from grammar.values import Unreadable
from guide.answers.search import search
from guide.conversation import moves, remarks
from guide.conversation.choosing import move_for
from guide.conversation.commands import command_in
from guide.conversation.remarks import sentences
from guide.conversation.revising import belonging_to, on_topic, without
from guide.conversation.state import ELSEWHERE, Pending, State, Turn, View, refused, view
from guide.errors import Refusal
from guide.language.limits import LONGEST_MESSAGE, check_length
from guide.language.messages import read_message
from guide.language.places import read_place
from guide.language.reading import Context, Reading, Stated
from guide.language.replies import read_reply
from guide.language.routing import INCIDENTS
from guide.language.sections import numbered_like
from guide.language.topics import read_topic
from guide.law.library import open_law
from knowledge.files import DataError
from knowledge.lexicon import lexicon
from knowledge.script import script
from knowledge.vocabulary import Fact, vocabulary

_MOST_READING = 4
_AGREED = Fact(name="agreed", kind="yes_no", label="", question="", why="")


def take_turn(state: State, text: str, pending: Pending | None = None, seen: View | None = None) -> Turn:
    """`pending` is the last turn's, and `seen` the state's view where the caller has it already."""
    seen, text = seen or view(state), text.strip()
    options, number = seen.options, text.rstrip(".")
    if seen.numbered and number.isascii() and number.isdecimal() and len(number) < 4:
        if not 1 <= int(number) <= len(options):
            return refused(state, _("The choices go from 1 to {last}.").format(last=len(options)))
        turn = pick(state, options[int(number) - 1].value, pending)
        return turn._replace(understood=turn.understood or options[int(number) - 1].label)
    turn = _settling(state, seen, text, pending) or command_in(state, seen, text) or hear(state, text, seen)
    if turn.move == "compare" and turn.words:
        turn = _comparing(state, seen, text)
    return _resumed(turn, pending)


def _comparing(state: State, seen: View, text: str) -> Turn:
    """A question that is put to every place needs no place of its own."""
    turn = hear(state, text, seen)
    return Turn(turn.state, turn.understood, move="compare") if turn.state.case.topic else turn


def pick(state: State, value: str, pending: Pending | None = None) -> Turn:
    """Takes one of the options that the state's view offers."""
    kind, _colon, name = value.partition(":")
    if kind == "example":
        return hear(
            State(state.case.about(None)._replace(facts={}, proposed={})), script().examples[int(name)]
        )
    if kind == "group":
        return Turn(
            state._replace(among=tuple(n for n, topic in vocabulary().topics.items() if topic.group == name))
        )
    if kind == "change":
        return Turn(state._replace(changing=name, among=()))
    seen = view(state)
    if kind == "waiting" and int(name) < len(state.waiting):
        return moves.return_to(state, seen, state.waiting[int(name)])
    if value == "other:":
        return Turn(state._replace(likely=()))
    if seen.question is None:
        return Turn(state)
    if value == ELSEWHERE:
        return Turn(state, remark=remarks.foreign_note(None))
    if seen.question.fact == "place":
        return _resumed(Turn(moves.set_place(state, value)), pending)
    if seen.question.fact == "topic":
        # The readings that were offered and not chosen wait no longer.
        read_so = next((one for one in state.waiting if one.topic == value), on_topic(state.case, value))
        waiting = tuple(one for one in state.waiting if one.topic not in (value, *state.among))
        return Turn(state._replace(case=read_so, waiting=waiting, changing=None, among=()))
    return moves.set_facts(state, Stated({seen.question.fact: value}))._replace(understood="")


def hear(state: State, text: str, seen: View | None = None) -> Turn:
    """Danger is looked for first, so that no refusal and no fault can hold back the number to call."""
    seen = seen or view(state)
    reading = read_message(text[:LONGEST_MESSAGE], state.case.today, context_of(state, seen))
    try:
        check_length(text)
        turn = _turn_for(state, seen, reading, text)
    except (Unreadable, Refusal, DataError) as error:
        turn = refused(state, str(error))
    return _flagged(turn, state, reading)._replace(language=reading.language)


def context_of(state: State, seen: View) -> Context:
    case, asked = state.case, seen.question.fact if seen.question else None
    return Context(
        topic=seen.answer.topic if case.sheet else case.topic,
        facts=case.facts,
        asked=asked if asked in vocabulary().facts else None,
        place_known=case.place is not None,
        also_reads=frozenset(lexicon().classes["sheet_fact"] if case.sheet else ()),
        standards=tuple(seen.answer.values),
    )


def _flagged(turn: Turn, before: State, reading: Reading) -> Turn:
    """Who is speaking, and whether there is danger, hold for every question in the message."""
    opened = turn.state.case.topic != before.case.topic or turn.state.earlier != before.earlier
    case = turn.state.case._replace(danger=reading.danger, calm=False) if reading.danger else turn.state.case
    alarming = any(topic in INCIDENTS for topic in reading.topics)
    if opened and alarming and reading.calm and not case.danger:
        case = case._replace(calm=True)
    if reading.role and opened and not (reading.role == "self" and before.case.role == "staff"):
        case = case._replace(role=reading.role)
    waiting = tuple(
        one if one in before.waiting else one._replace(role=case.role, calm=case.calm)
        for one in turn.state.waiting
    )
    return turn._replace(state=turn.state._replace(case=case, waiting=waiting))


def _turn_for(state: State, seen: View, reading: Reading, text: str) -> Turn:
    if reading.foreign_place:
        moved = (move_for(state, seen, reading, text) or Turn(state)).state
        left = without(moved.case, belonging_to("place"))._replace(place=None)
        waiting = tuple(one._replace(place=None) for one in moved.waiting)
        return Turn(
            moved._replace(case=left, waiting=waiting), remark=remarks.foreign_note(reading.foreign_place)
        )
    placed = state
    if reading.place:
        placed = moves.set_place(state, reading.place, reading.lead == "correction")
    elif reading.place_doubt:
        placed = state._replace(case=state.case._replace(place=None))
    place = placed.case.place
    sections = _sections(reading, place)
    turn = move_for(placed, seen, reading, text)
    if turn is None and not (
        reading.place or sections or reading.referrals or reading.danger or reading.place_doubt
    ):
        return _unanswered(state, seen, reading, text)
    turn = turn or Turn(placed)
    if reading.returning and any(one is turn.state.case for one in (*placed.waiting, *placed.earlier)):
        turn = _with_changes(turn, text)

    if place and (reading.place or (turn.state.case.topic and not state.case.topic)):
        turn = turn._replace(
            understood=" · ".join(filter(None, (open_law(place).place.title, turn.understood)))
        )
    notes = [reading.place_doubt, turn.remark, remarks.referral_note(reading.referrals, place)]
    if (
        reading.outside is not None
        and not (sections or reading.danger)
        and (reading.inquiries or reading.outside)
    ):
        notes.append(remarks.outside_note(reading.outside, alone=not reading.inquiries))
    elif reading.unrouted and place and not (sections or turn.state.case.topic):
        return _unanswered(placed, seen, reading, text)._replace(understood=turn.understood)
    if sections and place:
        shown = moves.show_sections(turn.state, place, sections)
        return turn._replace(remark=sentences(*notes, shown.remark), reading=shown.reading)
    if sections:
        return _awaiting_place(turn.state, f"§ {' § '.join(sections)}")
    return turn._replace(remark=sentences(*notes))


def _with_changes(turn: Turn, text: str) -> Turn:
    """“Back to the pool: what if the chlorine is gone?” is read again, of the case that it returned to."""
    state = turn.state
    stated = read_message(text, state.case.today, context_of(state, view(state))._replace(asked=None)).stated
    changes = {name: value for name, value in stated.facts.items() if state.case.facts.get(name) != value}
    if not changes:
        return turn
    changed = moves.set_facts(state, Stated(changes), overruling=True)
    return changed._replace(understood=f"{turn.understood} · {changed.understood}")


def _sections(reading: Reading, place: str | None) -> list[str]:
    """A bare number is a section's only if it is numbered as this place's are."""
    numbers = (
        [one.number for one in open_law(place).pack.outline.section.values() if one.number] if place else []
    )
    bare = [one for one in reading.numbers if numbered_like(one, numbers)]
    return list(dict.fromkeys([*reading.sections, *bare]))


def _unanswered(state: State, seen: View, reading: Reading, text: str) -> Turn:
    case, asked = state.case, seen.question.fact if seen.question else None
    if asked == "place" and reading.outside is None and not reading.unrouted:
        return pick(state, read_place(text))
    if asked == "topic":
        with suppress(Unreadable):
            return pick(state, read_topic(text))
    if reading.unrouted and not case.place:
        return _awaiting_place(state, text)
    if reading.unrouted and case.place and (found := search(open_law(case.place), text, _MOST_READING)):
        note = _("No rule of mine answers that. These may be worth reading, but they are not an answer.")
        return Turn(state, remark=note, reading=found)
    if reading.outside is not None:
        return Turn(state, remark=remarks.outside_note(reading.outside, alone=True))
    if case.topic:
        idle = _(
            "I didn't find a change or a question in that. "
            "Ask a follow-up, or say “change”, “start over” or “help”."
        )
        return refused(state, idle)
    return Turn(
        state._replace(among=reading.likely if reading.unrouted else ()), remark=remarks.no_question_note()
    )


def _awaiting_place(state: State, words: str) -> Turn:
    remark = _("Name the place, and I will look for that in its ordinance.")
    return Turn(state._replace(changing="place"), remark=remark, pending=Pending("place", words))


def _resumed(turn: Turn, pending: Pending | None) -> Turn:
    """Words that waited for a place are taken up as soon as there is one."""
    if not pending or pending.kind != "place" or turn.pending:
        return turn
    if not turn.state.case.place:
        return turn._replace(pending=pending)
    resumed = take_turn(turn.state, pending.words)
    return resumed._replace(understood=turn.understood or resumed.understood)


def _settling(state: State, seen: View, text: str, pending: Pending | None) -> Turn | None:
    """A yes confirms what the guide offered, and "feet" completes the "24x30" that it refused."""
    fact = vocabulary().facts.get(seen.question.fact) if seen.question else None
    if not (pending and fact):
        return None
    with suppress(Unreadable):
        if pending.kind == "confirm" and (agreed := read_reply(_AGREED, text, state.case.today)) != "unknown":
            return hear(state, pending.words, seen) if agreed == "yes" else Turn(state)
        if (
            pending.kind == "complete"
            and not fact.options
            and text.replace(" ", "").replace(".", "").isalpha()
        ):
            value = read_reply(fact, f"{pending.words} {text}", state.case.today)
            return moves.set_facts(state, Stated({fact.name: value}))
    return None
