"""Pairs of topics that must not contradict each other on one situation: agreements.toml."""

from functools import cache
from itertools import permutations

from knowledge.files import DATA, Record, load
from knowledge.rules import FactName, TopicName, When
from knowledge.vocabulary import Verdict

_RULES_OUT: dict[Verdict, tuple[Verdict, ...]] = {
    "prohibited": ("allowed", "permit_required"),
    "permit_required": ("allowed",),
    "unclear": ("allowed",),
}


class Premise(Record):
    """An answer that one topic gives."""

    topic: TopicName
    facts: dict[FactName, str] = {}
    """What puts the situation in this topic's own terms."""
    unless: When | None = None
    verdicts: tuple[Verdict, ...] = ()
    values: dict[str, str] = {}


class Conclusion(Record):
    """What other topics may then not say."""

    topics: tuple[TopicName, ...]
    facts: dict[FactName, str] = {}
    never: tuple[Verdict, ...]


class Agreement(Record):
    where: Premise
    then: Conclusion


class _File(Record):
    same: tuple[dict[TopicName, dict[FactName, str]], ...]
    agreement: tuple[Agreement, ...]


@cache
def agreements() -> tuple[Agreement, ...]:
    file = load(_File, DATA / "agreements.toml")
    both_ways = (
        Agreement(
            where=Premise(topic=first, facts=same[first], verdicts=(verdict,)),
            then=Conclusion(topics=(second,), facts=same[second], never=never),
        )
        for same in file.same
        for first, second in permutations(same, 2)
        for verdict, never in _RULES_OUT.items()
    )
    return (*both_ways, *file.agreement)
