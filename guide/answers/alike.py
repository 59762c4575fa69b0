"""Tells when two cases must get the same answer, so that it is written only once."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from datetime import date
from fractions import Fraction

from grammar.expressions import Comparison, Condition, names_in, tests_in
from grammar.values import Quantity
from guide.answers.case import Case
from guide.law.library import Law
from guide.rules.cells import quick
from knowledge.vocabulary import ceilings, floors, vocabulary


class Likeness:
    """An amount that feeds no formula counts only by where it stands among the thresholds."""

    def __init__(self, law: Law, topic: str) -> None:
        written = law.tree(topic).book.written
        rows = [row for rule in written.rules for table in rule.values.values() for row in table]
        conditions: list[Condition | None] = [
            *(one.when for one in written.rules),
            *(one.given for one in written.rules),
            *(one.when for one in written.findings),
            *(one.when for one in written.scopes),
            *(one.when for one in law.place.other_law),
            *(when for when, _ in rows),
            *vocabulary().implied.values(),
        ]
        marks: dict[str, set[int | Fraction]] = {name: set() for name in vocabulary().facts}
        for test in (test for condition in conditions if condition for test in tests_in(condition)):
            if isinstance(test, Comparison):
                # An amount also narrows those that it bounds, so their thresholds count for it too.
                for name in (test.fact, *floors(test.fact), *ceilings(test.fact)):
                    marks[name].add(quick(test.threshold.amount))
        inputs = {name for _, formula in rows for name in names_in(formula)}
        self._thresholds = {name: sorted(own) for name, own in marks.items() if name not in inputs}

    def of(self, case: Case) -> Hashable:
        key: list[Hashable] = [case.doubted]
        for name, value in case.facts.items():
            if isinstance(value, Quantity) and (marks := self._thresholds.get(name)) is not None:
                amount = quick(value.amount)
                key += (name, bisect_left(marks, amount) + bisect_right(marks, amount))
            else:
                key += (name, value, case.today) if isinstance(value, date) else (name, value)
        return tuple(key)
