"""Reads a whole message: the place, the topic, and every fact that it states."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from types import MappingProxyType

from grammar.values import Value
from grammar.words import Word, split, word
from guide.language.gazetteer import find_places
from guide.language.limits import check_length
from guide.language.sentence import Sentence, with_figures
from guide.language.stated import read_stated
from guide.language.terms import find_term
from knowledge.lexicon import lexicon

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
    topics = _raised(sentence, weights, topic)
    subjects = sentence.names("outside")
    on_subject = bool(sentence.marked("stormwater"))
    if subjects and (not on_subject or all(weights[name] <= OUTSIDE for name in topics)):
        topics = ()
    wanted = {fact for name in topics or ([topic] if topic else []) for fact in lexicon().topics[name].reads}
    facts, doubts = read_stated(sentence, wanted, today, known if topic and topics in ((), (topic,)) else {})
    if "definition" in topics and (term := find_term(text, sentence)):
        facts["term"] = term
    if len(places.held) > 1:
        doubts["place"] = "That names more than one place."
    unplaced = not (topics or facts or doubts) and _asks_something(sentence, later=bool(topic))
    in_scope = unplaced and on_subject and not subjects
    return Reading(
        place=places.held[0] if len(places.held) == 1 and not places.foreign else None,
        foreign_place=places.foreign,
        topics=topics,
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


def _raised(sentence: Sentence, weights: dict[str, int], current: str | None) -> tuple[str, ...]:
    top = max(weights.values())
    enough = ENOUGH - (current is None and len(_content(sentence)) == 1)
    leaders = tuple(name for name, weight in weights.items() if weight == top >= enough)[:_MOST_TOPICS]
    # A topic that only shares another's facts yields to the one with a telling word of its own.
    telling = {name: max(_said(sentence, name).values(), default=0) for name in leaders}
    leaders = tuple(name for name in leaders if telling[name] == max(telling.values()))
    if current is None:
        return leaders
    same_case = bool(sentence.marked("same_case"))
    asks = bool(sentence.marked("question"))
    follow_ups = [name for name in sentence.names("follow_up") if name != current]
    if asks and follow_ups and top < OUTSIDE:
        return (max(follow_ups, key=weights.__getitem__),)
    if weights[current] + STAYING > top:
        return (current,) if asks and not same_case and weights[current] > ENOUGH + STAYING else ()
    # Facts alone are no new question: "it's about 2 acres" does not ask about a permit.
    return leaders if (asks and not same_case) or top >= OUTSIDE + same_case else ()


def _without_places(words: list[Word], at: set[int]) -> list[Word]:
    """Mends the spelling, and puts #place for a name, so that its "lake" or "ferry" means nothing."""
    kept = [
        word("#place") if n in at else one for n, one in enumerate(words) if n not in at or n - 1 not in at
    ]
    return lexicon().speller.mend(kept)


def _content(sentence: Sentence) -> list[Word]:
    words = sentence.unexplained(sentence.covered("greeting", "same_case"))
    return [one for one in words if one.text != "#place"]


def _asks_something(sentence: Sentence, *, later: bool) -> bool:
    if sentence.names("outside"):
        return True
    new_question = bool(sentence.marked("question")) and not sentence.marked("same_case")
    return bool(_content(sentence)) and (new_question or not later)
