"""Walks every interview, and holds each answer against a plain reading of the rules, without the tree."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import NamedTuple

from grammar.expressions import truth
from grammar.values import Quantity, Value
from guide.answers.case import Case, contradiction
from guide.answers.verdicts import Decision
from guide.authoring.proof.faults import Fault
from guide.authoring.proof.samples import A_MOMENT, samples_of, some, within_bounds
from guide.law.library import Law
from guide.rules.formulas import Sheet
from guide.rules.outcomes import strictest, strictness
from guide.rules.paths import paths
from guide.rules.rulebook import Grant, Rulebook
from guide.rules.tree import Leaf
from knowledge.files import DataError
from knowledge.vocabulary import STRICTNESS, Verdict, vocabulary

_LATER = (timedelta(1), timedelta(1000))


class Plain(NamedTuple):
    verdict: Verdict | None
    values: dict[str, Value | None]


class Walk:
    def __init__(self, law: Law, topic: str) -> None:
        self._law = law
        self._topic = topic
        self._book: Rulebook = law.tree(topic).book
        self._read: dict[frozenset[tuple[str, Value]], Plain] = {}
        self.paths = self.cases = self.longest = 0

    def faults(self) -> list[Fault]:
        found: dict[str, Fault] = {}
        for given, _ in paths(self._law.tree(self._topic)):
            self.paths += 1
            self.longest = max(self.longest, len(given))
            for facts in self._cases(given):
                self.cases += 1
                try:
                    faults = list(self._judge(facts))
                except DataError as error:
                    faults = [("gap", str(error))]
                for kind, message in faults:
                    found.setdefault(message, Fault(kind, message, self._topic, facts))
        return list(found.values())

    def _cases(self, given: Mapping[str, int]) -> Iterator[dict[str, Value]]:
        """The path's lowest facts; then each amount in turn at each end of its span."""
        samples = samples_of(self._book, given)
        lowest = {name: values[0] for name, values in samples.items()}
        others = [
            {name: one} for name, values in samples.items() for one in values[1:] if isinstance(one, Quantity)
        ]
        for change in ({}, *others):
            yield within_bounds(lowest | change)

    def _judge(self, facts: dict[str, Value]) -> Iterator[tuple[str, str]]:
        leaf = self._law.tree(self._topic).walk(facts, interview=True)
        if not isinstance(leaf, Leaf):
            return
        decision = Decision(
            self._law, self._book, Case(self._law.pack.id, self._topic, facts, date.min), leaf
        )
        whole = self._completed(facts, leaf)
        plain = self._plainly(whole)
        values = {name: worked.value for name, worked in decision.figures.worked.items()}
        if (leaf.ruling.verdict, values) != (plain.verdict or "not_covered", plain.values):
            yield (
                "clash",
                f"the tree answers {leaf.ruling.verdict}, but the rules read plainly give another answer",
            )
        for name in self._book.order:
            for other in () if name in facts else self._alternatives(name, whole):
                if not contradiction(name, other, facts) and _stricter(
                    self._plainly(whole | {name: other}), plain
                ):
                    yield (
                        "risky assumption",
                        f"{name} is not asked, yet another value makes the answer stricter",
                    )

    def _completed(self, facts: dict[str, Value], leaf: Leaf) -> dict[str, Value]:
        words = vocabulary()
        unasked = {name: words.usual.get(name) or some(name) for name in self._book.order}
        whole = unasked | self._book.space.example(leaf.worlds) | facts
        return whole | {
            name: whole[words.follows[name]] for name in whole.keys() - facts.keys() if name in words.follows
        }

    def _alternatives(self, name: str, facts: Mapping[str, Value]) -> list[Value]:
        if cells := self._book.space.cells.get(name):
            return [samples[0] for samples in cells.samples]
        return [A_MOMENT + later for later in _LATER] if vocabulary().facts[name].kind == "date" else []

    def _plainly(self, facts: dict[str, Value]) -> Plain:
        key = frozenset(facts.items())
        if key not in self._read:
            holding = [rule for rule in self._book.rules if truth(rule.when, facts)]
            overridden = {name for rule in holding for name in rule.overrides}
            binding = [rule for rule in holding if rule.id not in overridden]
            verdict = next((one for one in STRICTNESS if any(rule.verdict == one for rule in binding)), None)
            grants = [
                Grant(rule, name, formula, 0)
                for rule in binding
                for name, table in rule.values.items()
                for when, formula in table
                if verdict != "prohibited" and truth(when, facts)
            ]
            worked = Sheet(grants, facts, self._law.calendar).values
            self._read[key] = Plain(verdict, {name: one.value for name, one in worked.items()})
        return self._read[key]


def _stricter(other: Plain, answer: Plain) -> bool:
    if strictness(other.verdict) != strictness(answer.verdict):
        return strictness(other.verdict) > strictness(answer.verdict)
    for name, value in other.values.items():
        known = answer.values.get(name)
        if (
            value is not None
            and value != known
            and (
                known is None
                or not vocabulary().values[name].stricter
                or strictest(name, [known, value]) != known
            )
        ):
            return True
    return False
