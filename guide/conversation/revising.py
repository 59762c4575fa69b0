"""How a case takes in what was just said, and what it then forgets."""

from collections.abc import Iterable, Mapping

from grammar.values import Value
from guide.answers.case import Case, contradiction
from guide.language.reading import Inquiry
from guide.models import Answer
from knowledge.script import script
from knowledge.vocabulary import vocabulary

_EVENT = "event"


def without(case: Case, names: Iterable[str]) -> Case:
    gone = set(names)
    return case._replace(
        facts={name: value for name, value in case.facts.items() if name not in gone},
        doubted=case.doubted - gone,
    )


def belonging_to(owner: str) -> list[str]:
    return [name for name, fact in vocabulary().facts.items() if owner in fact.belongs_to]


def on_topic(case: Case, topic: str) -> Case:
    """A follow-up keeps what is known."""
    topics, dates = vocabulary().topics, belonging_to(_EVENT)
    own = topics[topic].facts if topic in topics else ()
    # A spill and a deadline's event share their date facts, but never their dates.
    if (
        case.topic not in (None, topic)
        and set(dates) & set(own)
        and (_EVENT in own) != (_EVENT in case.facts)
    ):
        case = without(case, (_EVENT, *dates))
    return case.about(topic)


def carried_over(case: Case, answer: Answer, inquiry: Inquiry, afresh: bool) -> Case:
    """What a new question keeps of the case before it: all that is not about another thing of its kind."""
    topic, stated = vocabulary().topics[inquiry.topic], inquiry.stated.facts
    subject = topic.subject or ""
    another = subject in stated and case.facts.get(subject) != stated[subject]
    unnamed = bool(subject) and subject not in case.facts and not afresh
    retold = (afresh or bool(stated)) and not unnamed
    if retold if inquiry.topic == case.topic else another:
        case = without(
            case, (name for name in topic.facts if name not in script().lasting and _goes(name, subject))
        )
    decided = {
        name: value
        for one in script().implies
        if one.values.items() <= answer.values.items()
        for name, value in one.facts.items()
        if name in topic.facts
    }
    case = on_topic(case, inquiry.topic)
    return case._replace(
        facts={**decided, **case.facts}, proposed={}, danger=None if another else case.danger
    )


def _goes(name: str, subject: str) -> bool:
    """The sizes of a project are no less true for a new subject, such as another kind of water beside it."""
    return not subject or name not in vocabulary().topics["permit"].facts


def in_place(case: Case, place: str, correcting: bool) -> Case:
    """One place's permits and approvals are not another's."""
    moved = case.place not in (None, place) and not correcting
    return without(case, belonging_to("place") if moved else ())._replace(place=place)


def with_facts(
    case: Case, new: Mapping[str, Value], correcting: bool, overruling: bool
) -> tuple[Case, list[str]]:
    """The case with these facts, and each contradiction met.

    What was said of one substance is not said of the next, unless the person is only `correcting` its name.
    Of two facts that contradict, the new one is asked again, or the older one if `overruling`.
    """
    for name, value in new.items():
        if case.facts.get(name, value) != value and (name == _EVENT or not correcting):
            case = without(case, belonging_to(name))
    older = {name for name in case.facts if name not in new}
    facts = {name: case.facts[name] for name in case.facts if name in older}
    doubted, reasons = set(case.doubted) - new.keys(), []
    for name, value in new.items():
        while (clash := contradiction(name, value, facts)) and (overruling or clash[0] in new):
            reasons.append(clash[1])
            doubted |= {clash[0]} if clash[0] in older else {clash[0], name}
            del facts[clash[0]]
        if clash:
            reasons.append(clash[1])
            doubted.add(name)
        if name not in doubted:
            facts[name] = value
    return case._replace(facts=facts, doubted=frozenset(doubted)), reasons
