"""A place's rules, findings and checklists alike: what each says, cites and counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal

from grammar.expressions import Comparison, Offset, parts_of, tests_in
from grammar.values import Quantity
from guide.law.wording.numbers import Number, numbers_in
from knowledge.packs import DRAFTED, Pack
from knowledge.rules import Finding, Rule
from knowledge.schema import Checklist


@dataclass
class Statement:
    kind: Literal["rule", "finding", "checklist"]
    path: Path
    id: str
    source: Rule | Finding | Checklist
    cite: tuple[str, ...]
    also: tuple[str, ...]
    sentences: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"{self.path.stem}/{'note:' * (self.kind == 'finding')}{self.id}"

    @property
    def is_generated(self) -> bool:
        """Written from a town's clauses, and so confirmed through them."""
        return self.path.name.startswith(DRAFTED)

    @property
    def derived(self) -> list[Number]:
        keys = () if isinstance(self.source, Checklist) else self.source.derived
        return [number for key in keys for number in numbers_in(key)]

    def operative(self) -> list[Number]:
        """The numbers that its conditions and formulas work with."""
        if isinstance(self.source, Checklist):
            return []
        tables = self.source.values.values() if isinstance(self.source, Rule) else ()
        rows = [row for table in tables for row in table]
        given = self.source.given if isinstance(self.source, Rule) else None
        conditions = filter(None, (self.source.when, given, *(when for when, _ in rows)))
        tests = [test for when in conditions for test in tests_in(when)]
        found = [Number(*test.threshold) for test in tests if isinstance(test, Comparison)]
        for part in (part for _, formula in rows for part in parts_of(formula)):
            if isinstance(part, Quantity):
                found.append(Number(*part))
            elif isinstance(part, Offset):
                found.append(Number(part.unit, Fraction(abs(part.count))))
        return [number for number in dict.fromkeys(found) if number.amount]

    def spoken(self) -> list[Number]:
        return [number for number in numbers_in("; ".join(self.sentences), firm=True) if number.amount]

    def numbers(self) -> list[Number]:
        return list(dict.fromkeys([*self.operative(), *self.spoken()]))


def statements(pack: Pack) -> Iterator[Statement]:
    for path, file in pack.files.items():
        for rule in file.rule:
            said = tuple(filter(None, (rule.say, rule.headline, *rule.next)))
            yield Statement("rule", path, rule.id, rule, rule.cite, rule.also, said)
        for one in file.finding:
            yield Statement(
                "finding", path, one.id, one, one.cite, (), tuple(filter(None, (one.say, one.if_unsure)))
            )
    for name, checklist in pack.checklists.items():
        cite = tuple(dict.fromkeys(cited for item in checklist.items for cited in item.cite))
        said = tuple(item.say for item in checklist.items)
        yield Statement("checklist", pack.folder / "checklists.toml", name, checklist, cite, (), said)
