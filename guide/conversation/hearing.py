"""One step of the conversation: a state and what was typed or picked give the next state."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from grammar.values import UNKNOWN, Quantity, Unreadable, Value
from guide.answers.definitions import everyday_meaning
from guide.answers.openings import foreign_note, unanswered
from guide.answers.questions import capitalized
from guide.answers.respond import respond
from guide.conversation.moves import revision
from guide.conversation.revising import on_topic, with_facts, without
from guide.conversation.state import PROJECT, State, Turn, View, refused, topic_title, view
from guide.errors import Refusal
from guide.language.limits import check_length
from guide.language.messages import Reading, read_message
from guide.language.places import read_place
from guide.language.replies import read_reply
from guide.language.topics import read_topic
from guide.library import open_law
from guide.present.card import FactRow, fact_row
from knowledge.script import script
from knowledge.vocabulary import Fact, vocabulary

_CLAUSE_BREAK = re.compile(r"[,;]\s|\.\s|\s(?:and|but|on|of|out of)\s")
_NOTHING_NEW = (
    "I didn't find a change or a question in that. Ask a follow-up, or say “change”, “start over” or “help”."
)


def pick(state: State, value: str) -> Turn:
    """Takes one of the options that the state's view offers."""
    kind, _, name = value.partition(":")
    question = view(state).question
    if kind == "example":
        return hear(State(state.case._replace(topic=None, facts={})), script().examples[int(name)])
    if kind == "group":
        return Turn(
            state._replace(among=tuple(n for n, topic in vocabulary().topics.items() if topic.group == name))
        )
    if kind == "change":
        return Turn(state._replace(changing=name, among=()))
    if question is None:
        return Turn(state)
    if question.fact == "place":
        return Turn(State(state.case._replace(place=value)))
    if question.fact == "topic":
        return Turn(State(on_topic(state.case, value)))
    return _take(state, {question.fact: value})._replace(understood="")


def hear(state: State, text: str) -> Turn:
    try:
        check_length(text)
        return _hear(state, view(state), text.strip())
    except (Unreadable, Refusal) as error:
        return refused(state, str(error))


def _hear(state: State, seen: View, text: str) -> Turn:
    case, question = state.case, seen.question
    if seen.numbered and text.isdecimal() and not 1 <= int(text) <= len(seen.options):
        raise Unreadable(f"The choices go from 1 to {len(seen.options)}.")
    revising = revision(text)
    asked = question.fact if question else None
    fact = vocabulary().facts.get(asked or "")
    topic = seen.answer.topic if case.topic == PROJECT else case.topic
    # A bare figure corrects the last one given, unless it is the reply to a question.
    known = {name: one for name, one in case.facts.items() if revising or not fact or isinstance(one, str)}
    reading = read_message(text, case.today, topic, known)

    if reading.foreign_place:
        left = _follow(state, seen, reading, revising).state.case._replace(place=None)
        return Turn(State(left), remark=foreign_note(reading.foreign_place))
    if "term" in reading.facts and case.topic not in (None, "definition"):
        return _in_passing(state, str(reading.facts["term"]))
    if reading.again and not reading.facts and not reading.place:
        return _once_more(state, seen)
    if fact and not _turns_away(state, fact, reading, revising):
        return _reply(state, seen, fact, text, reading)
    if reading.topics:
        return _follow(state, seen, reading, revising)
    if asked == "place" and not reading.place and not reading.facts:
        return pick(state, read_place(text))
    if asked == "topic":
        with suppress(Unreadable):
            return pick(state, read_topic(text))
    if reading.outside or not (reading.facts or reading.place or reading.doubts):
        return _unanswered(state, reading, text)
    return _follow(state, seen, reading, revising)


def _once_more(state: State, seen: View) -> Turn:
    if seen.question:
        return Turn(state, remark="I will tell you that with the answer, once I know a little more.")
    return Turn(state, aside=seen.answer)


def _turns_away(state: State, fact: Fact, reading: Reading, revising: str | None) -> bool:
    """Whether the words are a correction or a question of their own, rather than a reply."""
    if revising:
        return bool(reading.facts or reading.place)
    return fact.kind != "text" and bool(reading.topics) and fact.name not in reading.facts


def _reply(state: State, seen: View, fact: Fact, text: str, reading: Reading) -> Turn:
    """The words answer the question if they can, and may say more besides."""
    more = {name: one for name, one in reading.facts.items() if name != fact.name}
    try:
        value = _value_in(text, fact, state.case.today, says_more=bool(more))
    except Unreadable as error:
        if fact.name in reading.facts:
            value = reading.facts[fact.name]
        elif more or reading.place:
            return _follow(state, seen, reading, None)
        elif reading.about_stormwater or reading.outside not in (None, "that"):
            return _unanswered(state, reading, text)
        else:
            example = f" For example: {fact.example}." if fact.example else ""
            raise Unreadable(f"{error}{example}") from None
    if fact.name not in reading.facts and any(_is_really(value, fact, *other) for other in more.items()):
        return _take(state, more, reading)
    # A reply's side remarks add to what is known, but only a correction replaces it.
    more = {
        name: one
        for name, one in more.items()
        if name not in state.case.facts and (isinstance(one, str) or one != value)
    }
    return _take(state, {fact.name: value} | more, replace(reading, doubts={}))


def _is_really(value: Value, asked: Fact, name: str, stated: Value) -> bool:
    """“The lot is 2 acres” is not the ground disturbed, nor is “I got it Friday” the date on the notice."""
    told_apart = isinstance(value, Quantity) or vocabulary().follows.get(name) == asked.name
    return told_apart and stated == value


def _value_in(text: str, fact: Fact, today: date, says_more: bool) -> Value:
    try:
        return read_reply(fact, text, today)
    except Unreadable:
        if not says_more:
            raise
        return read_reply(fact, _CLAUSE_BREAK.split(text, maxsplit=1)[0], today)


def _follow(state: State, seen: View, reading: Reading, revising: str | None) -> Turn:
    """A message that is no reply: a question, a follow-up, a correction or a supposition."""
    case, topics = state.case, reading.topics
    if topics == ("deadline",) and seen.has_dates and not reading.facts and not reading.place:
        return _once_more(state, seen)
    if revising and case.topic and (case.topic in topics or len(topics) > 1 or case.topic == PROJECT):
        topics = ()
    if len(topics) == 1:
        subject = vocabulary().topics[topics[0]].subject
        raised_again = topics[0] == case.topic and not seen.question
        case = on_topic(case, topics[0], afresh=not revising and (raised_again or subject in reading.facts))
    elif topics:
        subjects = [name for name in topics if vocabulary().topics[name].subject in reading.facts]
        case = without(case, (fact for name in subjects for fact in vocabulary().topics[name].facts))
    turn = _take(State(case), reading.facts, reading, overruling=bool(revising) or not seen.question)
    if revising == "supposition":
        turn = turn._replace(supposed=True)
    place = (
        open_law(case.place).place.title if case.place and turn.state.case.place and not reading.place else ""
    )
    raised = [topic_title(topics[0]), place] if len(topics) == 1 else []
    understood = " · ".join(filter(None, (*raised, turn.understood)))
    return turn._replace(
        state=turn.state._replace(among=topics if len(topics) > 1 else ()), understood=understood
    )


def _take(
    state: State, facts: Mapping[str, Value], reading: Reading | None = None, overruling: bool = False
) -> Turn:
    case, reasons = with_facts(state.case, facts, overruling or state.changing is not None)
    rows = [fact_row(name, value) for name, value in facts.items() if case.facts.get(name) == value]
    understood = [_recalled(row, facts[row.name]) for row in rows]
    if reading:
        if reading.place:
            case = case._replace(place=reading.place)
            understood.insert(0, open_law(reading.place).place.title)
        doubts = {name: reason for name, reason in reading.doubts.items() if name not in facts}
        if "place" in doubts:
            case = case._replace(place=None)
        case = without(case, doubts)._replace(doubted=case.doubted | (doubts.keys() - {"place"}))
        reasons += doubts.values()
    if reasons and not rows and not (reading and (reading.place or reading.doubts or reading.topics)):
        return refused(state, " ".join(reasons) + " Give it again, or say “change” to mend the other.")
    return Turn(State(case), " · ".join(understood), " ".join(reasons))


def _recalled(row: FactRow, value: Value) -> str:
    if value == UNKNOWN or not vocabulary().facts[row.name].options:
        return f"{row.label}: {row.value}"
    return capitalized(row.clause if vocabulary().facts[row.name].kind == "yes_no" else row.value)


def _in_passing(state: State, term: str) -> Turn:
    if not state.case.place:
        meanings = [finding.text for finding in everyday_meaning(term)]
        return Turn(
            state,
            remark=" ".join(meanings) or "Choose a place first, and I will look it up in its ordinance.",
        )
    return Turn(
        state, aside=respond(state.case._replace(topic="definition", facts={"term": term}), interview=True)
    )


def _unanswered(state: State, reading: Reading, text: str) -> Turn:
    if state.case.topic and not reading.outside and not reading.about_stormwater:
        return refused(state, _NOTHING_NEW)
    fields = unanswered(reading, text, reading.place or state.case.place, None, interview=True)
    return Turn(state, remark=fields["note"], reading=fields.get("reading", ()))
