"""Counts a deadline's dates for other days, without writing out the whole answer for each."""

from collections.abc import Mapping

from grammar.values import Value
from guide.answers.case import Case
from guide.answers.phrasing import Phrasing
from guide.law.library import open_law
from guide.rules.formulas import Sheet, Worked
from guide.rules.tree import Leaf
from knowledge.vocabulary import vocabulary


class Recount:
    """No rule's condition compares a date, so cases that differ only in their days share one ruling."""

    def __init__(self, model: Case) -> None:
        law, case = open_law(model.place or ""), model.with_implied()
        tree = law.tree(case.topic or "").narrowed(case.facts)
        leaf = tree.walk(case.facts, False, case.doubted)
        assert isinstance(leaf, Leaf)
        phrasing, follows = Phrasing(law, tree.book, case, leaf), vocabulary().follows
        self._grants, self._calendar = phrasing.ruling(leaf.worlds).grants, law.calendar
        self._facts = phrasing.facts
        self._following = {name: follows[name] for name in phrasing.assumed if name in follows}
        self.complete = not leaf.missing
        """Whether every fact that the dates need is known."""

    def worked(self, facts: Mapping[str, Value]) -> Mapping[str, Worked]:
        assumed = {name: facts[leader] for name, leader in self._following.items()}
        return Sheet(self._grants, {**self._facts, **facts, **assumed}, self._calendar).values
