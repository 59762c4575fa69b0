"""Proves that an answer about an adverse act of the office cites the way to contest it."""

from collections.abc import Iterator
from datetime import date

from grammar.expressions import truth
from grammar.values import Value
from guide.answers.case import Case
from guide.answers.verdicts import Decision
from guide.authoring.proof.faults import Fault
from guide.law.library import Law
from guide.rules.rulebook import Rulebook
from guide.rules.tree import Leaf
from knowledge.rules import Rule
from knowledge.vocabulary import vocabulary


def appeal_provisions(law: Law) -> set[str]:
    """What the place cites when asked for an appeal, or for the last day of one."""
    rules = [rule for file in law.pack.files.values() for rule in file.rule]
    on_appeals = (
        rule
        for rule in rules
        if truth(rule.when, {"relief_kind": "appeal"}) is not False
        and truth(rule.when, {"relief_kind": "waiver"}) is False
    )
    return {
        *(name for rule in on_appeals for name in rule.cite or rule.also),
        *(rule.cite[0] for rule in rules if "appeal_by" in rule.values and "comply_by" not in rule.values),
    }


def missing_appeals(law: Law, topic: str) -> Iterator[Fault]:
    subject = vocabulary().topics[topic].subject
    adverse = vocabulary().facts[subject].adverse if subject else ()
    if not subject or not adverse or not (appeals := appeal_provisions(law)):
        return
    whole = law.tree(topic)
    narrower = (rule.id for rule in whole.book.written.rules if rule.given and not rule.outside)
    for tree in (whole, *(whole.with_rules(frozenset({name})) for name in narrower)):
        for choice in adverse:
            for rule, facts in _decided(tree.book, subject, choice):
                leaf = tree.walk(facts, interview=False)
                assert isinstance(leaf, Leaf)
                answer = Decision(law, tree.book, Case(law.pack.id, topic, facts, date.min), leaf).fields()
                if appeals.isdisjoint(citation.id for citation in answer["citations"]):
                    message = f"{rule.id!r} answers on {choice} and cites no way to contest it"
                    yield Fault("no appeal", message, topic, facts, caution=True)


def _decided(book: Rulebook, subject: str, choice: str) -> Iterator[tuple[Rule, dict[str, Value]]]:
    """A case for each rule that decides this act. One that cites nothing has no appeal to cite, either."""
    about = book.space.consistent_with({subject: choice})
    for rule in book.rules:
        if rule.reviewed and (rule.cite or rule.also) and (worlds := book.wins(rule) & about):
            yield rule, book.space.example(worlds) | {subject: choice}
