"""One step of the conversation: a state and what was typed or picked give the next state."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date

from grammar.values import Quantity, Unreadable, Value
from guide.answers.definitions import everyday_meaning
from guide.answers.openings import foreign_note, unanswered
from guide.answers.respond import respond
from guide.conversation.moves import read_lead
from guide.conversation.revising import belonging_to, on_topic, without
from guide.conversation.state import ELSEWHERE, State, Turn, View, refused, view
from guide.conversation.taking import follow, once_more, take
from guide.errors import Refusal
from guide.language.figures import ONLY_A_PART
from guide.language.limits import check_length
from guide.language.messages import Reading, read_message
from guide.language.places import read_place
from guide.language.replies import read_reply
from guide.language.topics import read_topic
from knowledge.script import Lead, script
from knowledge.vocabulary import Fact, vocabulary

_CLAUSE_BREAK = re.compile(r"[,;]\s|\.\s|\s(?:and|but|on|of|out of)\s")
_NOTHING_NEW = (
    "I didn't find a change or a question in that. Ask a follow-up, or say “change”, “start over” or “help”."
)


def pick(state: State, value: str) -> Turn:
    """Takes one of the options that the state's view offers."""
    kind, _, name = value.partition(":")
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
    question = view(state).question
    if question is None:
        return Turn(state)
    if value == ELSEWHERE:
        return Turn(state, remark=foreign_note(None))
    if question.fact == "place":
        return Turn(State(state.case._replace(place=value)))
    if question.fact == "topic":
        return Turn(State(on_topic(state.case, value)))
    return take(state, {question.fact: value})._replace(understood="")


def hear(state: State, text: str) -> Turn:
    try:
        check_length(text)
        return _hear(state, view(state), text.strip())
    except (Unreadable, Refusal) as error:
        return refused(state, str(error))


def _hear(state: State, seen: View, text: str) -> Turn:
    case, asked = state.case, seen.question.fact if seen.question else None
    if seen.numbered and text.isdecimal() and not 1 <= int(text) <= len(seen.options):
        raise Unreadable(f"The choices go from 1 to {len(seen.options)}.")
    fact = vocabulary().facts.get(asked or "")
    reading, lead = _read(state, seen, text, replying=fact is not None)

    if reading.foreign_place:
        left = without(follow(state, seen, reading, lead).state.case, belonging_to("place"))
        return Turn(State(left._replace(place=None)), remark=foreign_note(reading.foreign_place))
    if "term" in reading.facts and case.topic not in (None, "definition"):
        return _in_passing(state, str(reading.facts["term"]))
    asks_again = reading.again and not reading.facts and not reading.place
    # Words about a date may be a reply that deserves its reason: "it says to fix it by March 20".
    if fact and not _turns_away(fact, reading, lead) and (fact.kind == "date" or not asks_again):
        return _reply(state, seen, fact, text, reading)
    if asks_again:
        return once_more(state, seen)
    if reading.topics:
        return follow(state, seen, reading, lead)
    if asked == "place" and not reading.place and not reading.facts:
        return pick(state, read_place(text))
    if asked == "topic":
        with suppress(Unreadable):
            return pick(state, read_topic(text))
    if reading.outside or not (reading.facts or reading.place or reading.doubts):
        return _unanswered(state, reading, text)
    return follow(state, seen, reading, lead)


def _read(state: State, seen: View, text: str, replying: bool) -> tuple[Reading, Lead | None]:
    """A whole new question is read as an opening. Anything else is read in the light of the case."""
    case, lead = state.case, read_lead(text)
    topic = seen.answer.topic if case.sheet else case.topic
    # A bare figure corrects the last one given, unless it is the reply to a question.
    figures_too = not replying or lead in ("correction", "supposition")
    known = {name: one for name, one in case.facts.items() if figures_too or isinstance(one, str)}
    later = read_message(text, case.today, topic, known)
    if lead == "fresh" and topic:
        opening = read_message(text, case.today)
        if opening.topics and (opening.facts or not later.again or topic in opening.topics):
            return opening, lead
        # It asks of something new, in words that name no topic: the old facts cannot answer it.
        if not later.topics and not later.again and not later.outside:
            return replace(later, topics=(topic,)), lead
    return later, lead


def _turns_away(fact: Fact, reading: Reading, lead: Lead | None) -> bool:
    """Whether the words are a correction or a question of their own, rather than a reply."""
    if lead in ("correction", "supposition"):
        return bool(reading.facts or reading.place)
    return (
        fact.kind != "text" and bool(reading.topics) and (lead == "fresh" or fact.name not in reading.facts)
    )


def _reply(state: State, seen: View, fact: Fact, text: str, reading: Reading) -> Turn:
    """The words answer the question if they can, and may say more besides."""
    more = {name: one for name, one in reading.facts.items() if name != fact.name}
    try:
        value = _value_in(
            text, fact, state.case.today, says_more=bool(more) and fact.name not in reading.doubts
        )
    except Unreadable as error:
        if fact.name in reading.facts:
            value = reading.facts[fact.name]
        elif more or reading.place:
            return follow(state, seen, reading, None)
        elif reading.about_stormwater or reading.outside not in (None, "that"):
            return _unanswered(state, reading, text)
        else:
            example = f" For example: {fact.example}." if fact.example else ""
            raise Unreadable(f"{error}{example}") from None
    if fact.name not in reading.facts and any(_is_really(value, fact, *other) for other in more.items()):
        return take(state, more, reading)
    # A reply's side remarks add to what is known, but only a correction replaces it.
    more = {
        name: one
        for name, one in more.items()
        if name not in state.case.facts and (isinstance(one, str) or one != value)
    }
    return take(state, {fact.name: value} | more, reading)


def _is_really(value: Value, asked: Fact, name: str, stated: Value) -> bool:
    """“The lot is 2 acres” is not the ground disturbed, nor is “I got it Friday” the date on the notice."""
    told_apart = isinstance(value, Quantity) or vocabulary().follows.get(name) == asked.name
    return told_apart and stated == value


def _value_in(text: str, fact: Fact, today: date, says_more: bool) -> Value:
    try:
        return read_reply(fact, text, today)
    except Unreadable as error:
        if not says_more or str(error) == ONLY_A_PART:
            raise
        return read_reply(fact, _CLAUSE_BREAK.split(text, maxsplit=1)[0], today)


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
    case = state.case
    if case.topic and not reading.outside and not reading.about_stormwater:
        return refused(state, _NOTHING_NEW)
    if case.topic and reading.outside == "that":
        reading = replace(reading, outside=None, about_stormwater=True)
    fields = unanswered(reading, text, reading.place or case.place, None, interview=True)
    return Turn(state, remark=fields["note"], reading=fields.get("reading", ()))
