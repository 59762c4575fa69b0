"""How a case takes in what was just said, and what it then forgets."""

from collections.abc import Iterable, Mapping

from grammar.values import Value
from guide.case import Case, contradiction
from knowledge.vocabulary import vocabulary

_DATED_BY = "event"


def without(case: Case, names: Iterable[str]) -> Case:
    gone = set(names)
    return case._replace(
        facts={n: v for n, v in case.facts.items() if n not in gone}, doubted=case.doubted - gone
    )


def _dates_of_the_event() -> list[str]:
    return [name for name in vocabulary().topics["deadline"].facts if vocabulary().facts[name].kind == "date"]


def on_topic(case: Case, topic: str, afresh: bool = False) -> Case:
    """A follow-up keeps what is known, but for another event's dates. `afresh` drops the topic's facts."""
    topics = vocabulary().topics
    own = topics[topic].facts if topic in topics else ()
    if afresh:
        case = without(case, own)
    if case.topic and topic != case.topic:
        dates = [name for name in case.facts if vocabulary().facts[name].kind == "date"]
        case = without(case, dates if set(dates) & set(own) else ())
    return case._replace(topic=topic)


def with_facts(case: Case, new: Mapping[str, Value], overruling: bool) -> tuple[Case, list[str]]:
    """The case with these facts, and each contradiction met. `overruling` doubts the older fact of two."""
    if _DATED_BY in new and case.facts.get(_DATED_BY, new[_DATED_BY]) != new[_DATED_BY]:
        case = without(case, _dates_of_the_event())
    older = {name for name in case.facts if name not in new}
    facts = {name: case.facts[name] for name in case.facts if name in older}
    doubted, reasons = set(case.doubted), []
    for name, value in new.items():
        while (clash := contradiction(name, value, facts)) and overruling and clash[0] in older:
            reasons.append(clash[1])
            doubted.add(clash[0])
            del facts[clash[0]]
        if clash:
            reasons.append(clash[1])
            doubted.add(name)
        else:
            facts[name] = value
            doubted.discard(name)
    return case._replace(facts=facts, doubted=frozenset(doubted)), reasons
