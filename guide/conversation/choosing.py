"""Chooses the move that a reading calls for."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.translation import _
from grammar.values import Quantity, Unreadable, Value, written
from guide.answers.case import Case
from guide.conversation import moves
from guide.conversation.remarks import sentences
from guide.conversation.state import Pending, State, Turn, View, refused
from guide.language.doubts import Ambiguous, Unsure
from guide.language.reading import Inquiry, Reading, Stated
from knowledge.lexicon import lexicon
from knowledge.vocabulary import Fact, vocabulary

_ITS_OWN_QUESTION = 0.8
"""How sure the router must be to leave the case for words that also bear on it."""


def move_for(state: State, seen: View, reading: Reading, text: str) -> Turn | None:
    """None where the words neither ask a question nor say anything of a case."""
    case, inquiries = state.case, reading.inquiries
    fact = vocabulary().facts.get(seen.question.fact) if seen.question else None
    designing = not {case.topic, *reading.topics}.isdisjoint(lexicon().classes["has_standards"])
    if not (designing or case.sheet or reading.wants_sheet):
        reading = replace(reading, proposed={})
    if reading.wants_sheet and not case.sheet:
        return moves.propose(moves.open_sheet(state, reading.stated), reading.proposed)
    if (
        case.topic not in (None, "definition")
        and not reading.only_states
        and len(inquiries) == 1
        and "term" in inquiries[0].stated.facts
    ):
        return moves.explain(state, str(inquiries[0].stated.facts["term"]))
    if reading.wants_next and state.waiting:
        return moves.take_next(state, seen)
    if reading.returning and (earlier := _case_meant(state, reading)):
        return moves.return_to(state, seen, earlier)
    if fact and (turn := _as_a_reply(state, seen, fact, reading, text)):
        return turn
    if not case.topic:
        return _opened(state, seen, reading, afresh=True) if inquiries else None
    if earlier := _case_meant(state, reading):
        return _with_more(moves.return_to(state, seen, earlier), reading)
    if inquiries and not _stays_on_the_case(state, seen, reading):
        return _opened(state, seen, reading, afresh=reading.lead == "fresh")
    if reading.stated or reading.proposed:
        turn = _revised(state, seen, reading)
        return _and_waiting(turn, seen, [one for one in inquiries[1:] if one.topic != case.topic])
    return moves.repeat(state, seen) if (reading.again or inquiries) and not reading.place else None


def _opened(state: State, seen: View, reading: Reading, afresh: bool) -> Turn:
    return moves.propose(moves.open_cases(state, seen, reading.inquiries, afresh), reading.proposed)


def _as_a_reply(state: State, seen: View, fact: Fact, reading: Reading, text: str) -> Turn | None:
    """The words answer the question if they can, and may say more besides."""
    stated, value = reading.stated, reading.reply
    if reading.lead in ("correction", "supposition") and (stated.facts or reading.place):
        return None
    further = [one for one in reading.inquiries if one.asked] if reading.asks else []
    if fact.name == _subject(state.case.topic) and not isinstance(value, Unreadable):
        further = [one for one in further if one.topic != state.case.topic]
    more = {name: one for name, one in stated.facts.items() if name != fact.name}
    if isinstance(value, Unreadable) or value is None or (further and not reading.replies_first):
        if (
            further
            or reading.proposed
            or reading.outside
            or reading.referrals
            or reading.sections
            or reading.returning
        ):
            return None
        if fact.name in stated.facts and more and not fact.options and fact.name not in stated.earliest:
            value = stated.facts[fact.name]
        elif more or reading.place or reading.danger or (reading.again and fact.kind != "date"):
            told = Stated(more, {name: one for name, one in stated.doubts.items() if name != fact.name})
            return moves.set_facts(state, told, overruling=False) if more else None
        else:
            return _asked_again(state, fact, value, text)
    if fact.name not in stated.facts and any(_is_really(value, fact, *other) for other in more.items()):
        return moves.set_facts(state, Stated(more))
    # A reply's side remarks add to what is known, but only a correction replaces it.
    more = {
        name: one
        for name, one in more.items()
        if name not in state.case.facts and (isinstance(one, str) or one != value)
    }
    return _and_waiting(moves.set_facts(state, Stated({fact.name: value} | more)), seen, further)


def _asked_again(state: State, fact: Fact, fault: object, text: str) -> Turn:
    if isinstance(fault, Ambiguous) and fault.likely:
        return Turn(
            state._replace(likely=tuple(f"{fact.name}:{one}" for one in fault.likely)), remark=str(fault)
        )
    if isinstance(fault, Unsure):
        pending = None if fact.kind == "yes_no" else Pending("confirm", written(fault.value))
        return refused(state, str(fault))._replace(pending=pending)
    example = _("For example: {example}.").format(example=_(fact.example)) if fact.example else ""
    return refused(state, sentences(str(fault), example))._replace(pending=Pending("complete", text))


def _is_really(value: Value, asked: Fact, name: str, stated: Value) -> bool:
    """“The lot is 2 acres” is not the ground disturbed, nor is “I got it Friday” the date on the notice."""
    told_apart = isinstance(value, Quantity) or vocabulary().follows.get(name) == asked.name
    return told_apart and stated == value


def _and_waiting(turn: Turn, seen: View, further: Sequence[Inquiry]) -> Turn:
    if not further or turn.refused:
        return turn
    return turn._replace(state=moves.queue(turn.state, seen, further))


def _case_meant(state: State, reading: Reading) -> Case | None:
    """A waiting or earlier case on the topic that is asked about, unless the words tell of another."""
    others = [*state.waiting, *reversed(state.earlier)]
    for case in others:
        subject = _subject(case.topic)
        if case.facts.get(subject) in reading.mentioned - {state.case.facts.get(subject)}:
            return case
    if not reading.inquiries:
        named = (one for topic in reading.likely for one in others if one.topic == topic)
        return next(named, others[0] if others else None) if reading.returning else None
    inquiry = reading.inquiries[0]
    fits_the_case = not _differs(state.case, inquiry)
    if not reading.returning and inquiry.topic == state.case.topic and fits_the_case:
        return None
    topics = (inquiry.topic, *(reading.likely if reading.returning else ()))
    for topic in topics:
        if topic == state.case.topic and fits_the_case and not (inquiry.stated or reading.going_back):
            return None
        for case in others:
            if case.topic == topic and not _differs(case, inquiry) and _may_return(state, case, reading):
                return case
    return None


def _may_return(state: State, case: Case, reading: Reading) -> bool:
    """An earlier answer is given again only when it is asked for: a new pool is not the old one."""
    if reading.returning or any(one is case for one in state.waiting):
        return True
    return case.topic == "deadline" and len(reading.inquiries) == 1 and reading.lead != "fresh"


def _subject(topic: str | None) -> str:
    known = vocabulary().topics.get(topic or "")
    return (known and known.subject) or ""


def _differs(case: Case, inquiry: Inquiry) -> bool:
    subject, facts = _subject(inquiry.topic), inquiry.stated.facts
    return subject in facts and case.facts.get(subject, facts[subject]) != facts[subject]


def _with_more(turn: Turn, reading: Reading) -> Turn:
    stated = reading.inquiries[0].stated if reading.inquiries else Stated()
    known = turn.state.case.facts
    new = Stated({name: value for name, value in stated.facts.items() if name not in known})
    return moves.set_facts(turn.state, new)._replace(understood=turn.understood) if new else turn


def _stays_on_the_case(state: State, seen: View, reading: Reading) -> bool:
    case, inquiry = state.case, reading.inquiries[0]
    revising = reading.lead in ("correction", "supposition")
    if reading.place and _only_moves(case, inquiry, reading):
        return True
    if (
        reading.only_states
        and reading.lead != "fresh"
        and not (case.topic == "deadline" and _differs(case, inquiry))
    ):
        return not _differs(case, inquiry) or revising or not reading.asks
    if inquiry.topic != case.topic:
        if reading.brief and not reading.asks and _subject(case.topic) in reading.stated.doubts:
            return True
        if case.sheet:
            return bool(reading.stated or reading.proposed) and (revising or not reading.asks)
        subject = _subject(inquiry.topic)
        shared = inquiry.stated.facts.keys() - {subject} <= reading.stated.facts.keys()
        changes = bool(reading.stated) and shared and (revising or not reading.asks) and inquiry.asked
        return bool(reading.proposed) or (
            changes and (reading.lead == "correction" or inquiry.chance < _ITS_OWN_QUESTION)
        )
    if _differs(case, inquiry):
        return (revising and case.topic != "deadline") or reading.lead == "correction"
    if reading.lead == "fresh" and case.topic == "deadline" and inquiry.stated and not reading.asks:
        return False
    if seen.has_dates or revising or reading.proposed:
        return True
    return reading.lead != "fresh" and (reading.brief or not reading.asks or reading.points_back)


def _only_moves(case: Case, inquiry: Inquiry, reading: Reading) -> bool:
    """“Is that the same in the next town?” asks the question in hand of another place."""
    if _differs(case, inquiry) or reading.lead == "fresh":
        return False
    leaning = reading.lead is not None or reading.points_back or reading.brief
    return leaning and (inquiry.topic in (case.topic, "jurisdiction") or inquiry.chance < _ITS_OWN_QUESTION)


def _revised(state: State, seen: View, reading: Reading) -> Turn:
    case, stated, lead = state.case, reading.stated, reading.lead
    if reading.proposed:
        state = state._replace(case=case._replace(proposed={**case.proposed, **reading.proposed}))
        figures = reading.proposed.values()
        stated = replace(
            stated, facts={name: one for name, one in stated.facts.items() if one not in figures}
        )
    overruling = lead in ("correction", "supposition") or not seen.question
    turn = moves.set_facts(state, stated, lead == "correction", overruling)
    if turn.state.case == case and not seen.question and not turn.refused and not reading.place:
        return moves.repeat(state, seen, _("That is the case as it stands."))
    return turn._replace(supposed=lead == "supposition")
