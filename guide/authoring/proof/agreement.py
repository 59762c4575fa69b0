"""Sweeps pairs of topics over the same situations, and finds where their answers cannot both be right."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from grammar.expressions import truth
from grammar.values import UNKNOWN, Value
from guide.authoring.proof.faults import Fault
from guide.authoring.proof.samples import interviews
from guide.law.library import Law
from guide.rules.tree import Leaf, Tree
from knowledge.agreements import Conclusion, Premise, agreements
from knowledge.vocabulary import vocabulary


def disagreements(law: Law, topics: Collection[str]) -> Iterator[Fault]:
    @lru_cache(maxsize=8)
    def answered(topic: str, fixed: tuple[tuple[str, str], ...]) -> list[tuple[dict[str, Value], Leaf]]:
        tree = law.tree(topic)
        return [(facts, _leaf(tree, facts)[1]) for facts in interviews(tree, dict(fixed))]

    for agreement in agreements():
        where, then = agreement.where, agreement.then
        for other in then.topics:
            if (where.topic in topics or other in topics) and law.answers(where.topic) and law.answers(other):
                situations = answered(where.topic, tuple(where.facts.items()))
                held = ((facts, leaf) for facts, leaf in situations if _holds(where, facts, leaf))
                faults = (_against(law, where, then, other, facts, leaf) for facts, leaf in held)
                if fault := next(filter(None, faults), None):
                    yield fault


def _leaf(tree: Tree, facts: Mapping[str, Value]) -> tuple[Tree, Leaf]:
    tree = tree.narrowed(facts)
    leaf = tree.walk(facts, interview=False)
    assert isinstance(leaf, Leaf)
    return tree, leaf


def _holds(where: Premise, facts: Mapping[str, Value], leaf: Leaf) -> bool:
    ruling = leaf.ruling
    if where.unless and truth(where.unless, facts) is not False:
        return False
    given = {(grant.name, grant.formula) for grant in ruling.grants}
    return (not where.verdicts or ruling.verdict in where.verdicts) and given >= where.values.items()


def _against(
    law: Law, where: Premise, then: Conclusion, other: str, facts: Mapping[str, Value], first: Leaf
) -> Fault | None:
    """A fact that the first topic neither asked nor assumed made no difference to it, so it is left open."""
    words = vocabulary()
    unasked = {name: UNKNOWN for name in words.topics[where.topic].facts if name not in first.assumed}
    shared = {name: value for name, value in (unasked | dict(facts)).items() if name not in where.facts}
    situation: dict[str, Value] = shared | dict(then.facts)
    tree, second = _leaf(law.tree(other), situation)
    for verdict in then.never:
        if worlds := second.worlds & tree.book.verdicts[verdict]:
            said = (
                ", ".join(f"{name} {value}" for name, value in where.values.items()) or first.ruling.verdict
            )
            about = "".join(f" for {value}" for value in list(where.facts.values())[:1])
            known = {name: value for name, value in situation.items() if value != UNKNOWN}
            message = f"it says {verdict} where {where.topic} says {said}{about}"
            return Fault(
                "disagreement", message, other, tree.book.space.example(worlds) | known, caution=True
            )
    return None
