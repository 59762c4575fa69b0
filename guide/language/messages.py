"""Reads a whole message: the place, the topic, and every fact that it states."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from datetime import date
from types import MappingProxyType

from grammar.phrases import longest
from grammar.values import Value
from grammar.words import Word, split, word
from guide.language.gazetteer import find_places
from guide.language.limits import check_length
from guide.language.sentence import Sentence, with_figures
from guide.language.stated import read_stated
from guide.language.terms import find_term
from knowledge.lexicon import lexicon
from knowledge.vocabulary import vocabulary

ENOUGH = 4
"""The weight of signs that raises a topic."""
OUTSIDE = 7
"""The weight of a subject that the guide does not cover, in a message that also speaks of stormwater."""
STAYING = 2
"""How far another topic must lead the one in hand to replace it."""
_MOST_TOPICS = 3


@dataclass(frozen=True)
class Reading:
    place: str | None = None
    foreign_place: str | None = None
    """A municipality that we do not hold, as typed."""
    topics: tuple[str, ...] = ()
    """One; several in real doubt, the likeliest first; none if the message asks nothing of its own."""
    again: bool = False
    """Whether a later turn asks what the answer in hand already tells: "by when?" after a deadline."""
    outside: str | None = None
    """What the question is about, when that is outside the subject."""
    about_stormwater: bool = False
    """Whether it is within the subject though no topic fits."""
    facts: dict[str, Value] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)
    """Why each fact that was stated, or the place, could not be taken."""


def read_message(
    text: str, today: date, topic: str | None = None, known: Mapping[str, Value] = MappingProxyType({})
) -> Reading:
    """`topic` and `known`, the facts so far with the latest last, make it a later turn of a conversation."""
    check_length(text)
    places = find_places(text)
    plain = Sentence(_without_places(split(text), places.at))
    sentence = with_figures(plain, today, dates=True, amounts=True)
    weights = weigh_topics(sentence, today)
    if topic:
        topics, again = _raised_later(sentence, weights, topic)
    else:
        topics, again = _leaders(sentence, weights, ENOUGH - (len(_content(sentence)) == 1)), False
    subjects = sentence.names("outside")
    on_subject = bool(sentence.marked("stormwater"))
    if subjects and (not on_subject or all(weights[name] <= OUTSIDE for name in topics)):
        topics, again = (), False
    wanted = {fact for name in topics or ([topic] if topic else []) for fact in lexicon().topics[name].reads}
    later = bool(topic and not topics)
    facts, doubts = read_stated(sentence, wanted, today, known if later else {}, later)
    if later and not (facts or doubts or subjects):
        # A due date or a plan changes nothing, and the answer in hand is what speaks to it.
        dated = any(isinstance(figure, date) for figure in sentence.figures.values())
        again = (
            again or any(map(sentence.set_aside, wanted)) or (dated and bool(sentence.marked("supposing")))
        )
    if "definition" in topics and (term := find_term(text, sentence)):
        facts["term"] = term
    held = places.held or (places.nearby if "jurisdiction" in topics else [])
    if len(held) > 1:
        doubts["place"] = "That names more than one place."
    elif places.nearby and not (held or places.foreign):
        doubts["place"] = "A place's rules may stop at its limits. Which place is the property in?"
    unplaced = not (topics or again or facts or doubts) and _asks_something(sentence, later=bool(topic))
    in_scope = unplaced and on_subject and not subjects
    return Reading(
        place=held[0] if len(held) == 1 and not places.foreign else None,
        foreign_place=places.foreign,
        topics=topics,
        again=again,
        outside=next(iter(subjects), "that") if unplaced and not in_scope else None,
        about_stormwater=in_scope,
        facts=facts,
        doubts=doubts,
    )


def weigh_topics(sentence: Sentence, today: date) -> dict[str, int]:
    """The weight of each topic's signs in the sentence."""
    facts, doubts = read_stated(sentence, sentence.names("fact"), today, {})
    shown = {*facts, *doubts, *(f"{name}={value}" for name, value in facts.items())}
    weights = {}
    for name, traits in lexicon().topics.items():
        said = _said(sentence, name)
        weights[name] = sum(
            weight
            for position, (weight, signs) in enumerate(traits.signs)
            if position in said or not shown.isdisjoint(signs)
        )
    return weights


def _said(sentence: Sentence, topic: str) -> dict[int, int]:
    """The weight of each sign whose words are there, by its position."""
    signs = lexicon().topics[topic].signs
    return {one.meaning.rank: signs[one.meaning.rank][0] for one in sentence.matches("topic", topic)}


def _leaders(sentence: Sentence, weights: dict[str, int], enough: int) -> tuple[str, ...]:
    top = max(weights.values())
    leaders = [name for name, weight in weights.items() if weight == top >= enough][:_MOST_TOPICS]
    # A topic that only shares another's facts yields to the one with a telling word of its own.
    telling = {name: max(_said(sentence, name).values(), default=0) for name in leaders}
    return tuple(name for name in leaders if telling[name] == max(telling.values()))


def _raised_later(sentence: Sentence, weights: dict[str, int], current: str) -> tuple[tuple[str, ...], bool]:
    """The topics that a later turn raises, and whether it only asks again about the case in hand."""
    if follow_up := _follow_up(sentence, weights, current):
        return ((), True) if follow_up == current else ((follow_up,), False)
    if _only_states_facts(sentence, current):
        return (), False
    top = max(weights.values())
    same_case = bool(sentence.marked("same_case"))
    asks = bool(sentence.marked("question")) and not same_case
    if weights[current] + STAYING <= top:
        # Facts alone are no new question: "it's about 2 acres" does not ask about a permit.
        return _leaders(sentence, weights, ENOUGH) if asks or top >= OUTSIDE + same_case else (), False
    subject = vocabulary().topics[current].subject
    if asks and weights[current] > ENOUGH + STAYING and (not subject or subject in sentence.names("fact")):
        return (current,), False
    return (), asks and weights[current] >= ENOUGH


def _only_states_facts(sentence: Sentence, topic: str) -> bool:
    """Whether a change to the case has no word beyond the topic's own facts: "what if our permit expired"."""
    phrases = [one.at for name in lexicon().topics[topic].reads for one in sentence.statements(name)]
    stating = {position for at in phrases for position in at}
    return bool(stating and sentence.marked("same_case")) and not _content(sentence, stating)


def _follow_up(sentence: Sentence, weights: dict[str, int], current: str) -> str | None:
    """The topic of a short question that leans on the last answer. One meant for that answer comes first."""
    found = longest(
        match
        for name in sentence.names("follow_up")
        for match in sentence.matches("follow_up", name)
        if match.meaning.value in ("", current)
    )
    if not found:
        calling = sentence.covered("whom_to_ask")
        return current if calling and len(_content(sentence, calling)) <= 1 else None
    best = max(found, key=lambda one: (one.meaning.value, weights[one.meaning.name])).meaning
    alone = not _content(sentence, {at for match in found for at in match.at})
    unrivaled = max(weights.values()) < OUTSIDE
    return best.name if alone or (unrivaled and sentence.marked("question")) else None


def _without_places(words: list[Word], at: set[int]) -> list[Word]:
    """Mends the spelling, and puts #place for a name, so that its "lake" or "ferry" means nothing."""
    kept = [
        word("#place") if n in at else one for n, one in enumerate(words) if n not in at or n - 1 not in at
    ]
    return lexicon().speller.mend(kept)


def _content(sentence: Sentence, explained: Set[int] = frozenset()) -> list[Word]:
    words = sentence.unexplained(sentence.covered("greeting", "same_case") | explained)
    return [one for one in words if one.text != "#place"]


def _asks_something(sentence: Sentence, *, later: bool) -> bool:
    if sentence.names("outside"):
        return True
    new_question = bool(sentence.marked("question")) and not sentence.marked("same_case")
    return bool(_content(sentence)) and (new_question or not later)
