"""One step of the conversation: a state and what was typed or picked give the next state."""

import re
from collections.abc import Mapping
from contextlib import suppress

from grammar.values import UNKNOWN, Unreadable, Value
from guide.answers.definitions import everyday_meaning
from guide.answers.openings import foreign_note, unanswered
from guide.answers.questions import capitalized
from guide.answers.respond import respond
from guide.conversation.moves import revision
from guide.conversation.revising import on_topic, with_facts, without
from guide.conversation.state import PROJECT, State, Turn, View, topic_title, view
from guide.language.limits import check_length
from guide.language.messages import Reading, read_message
from guide.language.places import read_place
from guide.language.replies import read_reply
from guide.language.topics import read_topic
from guide.library import open_law
from guide.models import Question
from guide.present.card import fact_row
from knowledge.script import script
from knowledge.vocabulary import vocabulary

_CLAUSE_BREAK = re.compile(r"[,;]\s|\.\s|\s(?:and|but)\s")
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
    except Unreadable as error:
        return Turn(state, remark=str(error), refused=True)


def _hear(state: State, seen: View, text: str) -> Turn:
    case, question = state.case, seen.question
    if seen.numbered and text.isdecimal() and not 1 <= int(text) <= len(seen.options):
        raise Unreadable(f"The choices go from 1 to {len(seen.options)}.")

    revising = revision(text)
    topic = seen.answer.topic if case.topic == PROJECT else case.topic
    asked = question.fact if question and question.fact in vocabulary().facts else None
    reading = read_message(text, case.today, topic, case.facts if revising or not asked else {})
    if reading.foreign_place:
        left = _follow(state, seen, reading, revising).state.case._replace(place=None)
        return Turn(State(left), remark=foreign_note(reading.foreign_place))
    if (
        reading.topics == ("definition",)
        and case.topic not in (None, "definition")
        and "term" in reading.facts
    ):
        return _in_passing(state, str(reading.facts["term"]))
    if question and asked and not (revising and (reading.facts or reading.place)):
        return _reply(state, seen, question, text, reading)
    if question and question.fact == "place" and not reading.topics and not reading.place:
        return pick(state, read_place(text))
    if not reading.topics:
        with suppress(Unreadable):
            if question and question.fact == "topic" and not reading.outside:
                return pick(state, read_topic(text))
        if reading.outside or not (reading.facts or reading.place or reading.doubts):
            return _unanswered(state, reading, text)
    return _follow(state, seen, reading, revising)


def _reply(state: State, seen: View, question: Question, text: str, reading: Reading) -> Turn:
    """The words answer the question if they can. They may also say more, or turn to something else."""
    fact = vocabulary().facts[question.fact]
    if reading.topics and _asks_something_else(state, question, text, reading):
        return _follow(state, seen, reading, None)
    try:
        value = _reply_in(question, text, state)
    except Unreadable as error:
        if reading.topics or reading.place or reading.facts.keys() - {fact.name}:
            return _follow(state, seen, reading, None)
        if fact.name not in reading.facts:
            example = f" For example: {fact.example}." if fact.example and "xample" not in str(error) else ""
            raise Unreadable(f"{error}{example}") from None
        value = reading.facts[fact.name]
    more = {name: one for name, one in reading.facts.items() if name != fact.name}
    if not isinstance(value, str) and value in more.values() and reading.facts.get(fact.name) != value:
        # "The lot is 2 acres", said when asked what is disturbed, tells of the lot.
        if _names_its_subject(text):
            return _take(state, more, reading)
        more = {name: one for name, one in more.items() if one != value}
    more = {name: one for name, one in more.items() if name not in state.case.facts}
    return _take(state, {fact.name: value} | more, reading if reading.place else None)


def _names_its_subject(text: str) -> bool:
    return bool(
        re.search(
            r"[a-z]{3,} (is|are|was|will be) ", text.casefold().replace("it is", "").replace("that is", "")
        )
    )


def _asks_something_else(state: State, question: Question, text: str, reading: Reading) -> bool:
    opens_a_question = re.match(
        r"(can|may|do|does|is|what|whats|what's|how|when|by when|am)\b", text.casefold()
    )
    return (
        bool(opens_a_question)
        and question.fact != "term"
        and (reading.topics[0] != state.case.topic or question.fact not in reading.facts)
    )


def _reply_in(question: Question, text: str, state: State) -> Value:
    fact, today = vocabulary().facts[question.fact], state.case.today
    first, *rest = _CLAUSE_BREAK.split(text, maxsplit=1)
    try:
        return read_reply(fact, text, today)
    except Unreadable:
        tail = (
            read_message(rest[0], today, state.case.topic if state.case.topic != PROJECT else None)
            if rest
            else None
        )
        if not tail or not tail.facts or fact.name in tail.facts:
            raise
        return read_reply(fact, first, today)


def _follow(state: State, seen: View, reading: Reading, revising: str | None) -> Turn:
    """A message that is no reply: a question, a follow-up, a correction or a supposition."""
    case, topics = state.case, reading.topics
    if topics == ("deadline",) and seen.has_dates and not reading.facts and not reading.place:
        return Turn(state, aside=seen.answer)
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
    if revising == "supposition" and not turn.remark:
        turn = turn._replace(remark="Say “back” to return to the case as it was.")
    understood = " · ".join(
        filter(None, (topic_title(topics[0]) if len(topics) == 1 else "", turn.understood))
    )
    return turn._replace(
        state=turn.state._replace(among=topics if len(topics) > 1 else ()), understood=understood
    )


def _take(
    state: State, facts: Mapping[str, Value], reading: Reading | None = None, overruling: bool = False
) -> Turn:
    case, reasons = with_facts(state.case, facts, overruling or state.changing is not None)
    rows = [fact_row(name, value) for name, value in facts.items() if case.facts.get(name) == value]
    understood = [
        capitalized(row.clause) if _reads_as_clause(row.name, facts) else f"{row.label}: {row.value}"
        for row in rows
    ]
    if reading:
        if reading.place:
            case = case._replace(place=reading.place)
            understood.insert(0, open_law(reading.place).place.title)
        doubts = {name: reason for name, reason in reading.doubts.items() if name not in facts}
        case = without(case, doubts)._replace(doubted=case.doubted.union(doubts))
        reasons += doubts.values()
    if reasons and not rows and not (reading and (reading.place or reading.doubts or reading.topics)):
        return Turn(
            state,
            remark=" ".join(reasons) + " Give it again, or say “change” to mend the other.",
            refused=True,
        )
    return Turn(State(case), " · ".join(understood), " ".join(reasons))


def _reads_as_clause(name: str, facts: Mapping[str, Value]) -> bool:
    return vocabulary().facts[name].kind == "yes_no" and facts[name] != UNKNOWN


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
        return Turn(state, remark=_NOTHING_NEW, refused=True)
    fields = unanswered(reading, text, reading.place or state.case.place, None, interview=True)
    return Turn(state, remark=fields["note"], reading=fields.get("reading", ()))
