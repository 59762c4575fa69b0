"""Every situation that a topic's conditions can tell apart, as the bits of one integer.

A *world* is one cell for each fact, and a set of worlds is an int with a bit for each. A condition compiles
to the worlds where it holds, so `and`, `or` and `not` are single operations on all situations at once. It is
true if it holds in every world that the known facts leave, false if in none, and otherwise unknown.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import TypeAlias

from grammar.expressions import Condition, Logic
from grammar.values import UNKNOWN, Value
from guide.rules.cells import Choices, Spans, cut_all
from knowledge.files import DataError
from knowledge.vocabulary import ceilings, floors, vocabulary

Worlds: TypeAlias = int

MOST_WORLDS = 2_000_000


def union(sets: Iterable[Worlds]) -> Worlds:
    return reduce(or_, sets, 0)


class Space:
    def __init__(self, conditions: Iterable[Condition]) -> None:
        self.cells = cut_all(conditions)

        # A world's bit is a number with one digit a fact; `stride` is that digit's place value.
        self._stride: dict[str, int] = {}
        size = 1
        for name, cells in self.cells.items():
            self._stride[name] = size
            size *= len(cells.samples)
        if size > MOST_WORLDS:
            raise DataError(f"one topic's rules tell apart {size:,} situations; the limit is {MOST_WORLDS:,}")
        self._all = (1 << size) - 1
        self._first_cell = {name: self._worlds_of_first_cell(name, size) for name in self.cells}
        self.possible = self._all & ~self._contradictory()

    def where(self, fact: str, cells: Iterable[int]) -> Worlds:
        return union(self._first_cell[fact] << cell * self._stride[fact] for cell in cells)

    def left_by(self, facts: Mapping[str, Value], name: str) -> Sequence[int]:
        """The cells of one fact that are still possible: by its value, or by the amounts that bound it."""
        cells, value = self.cells[name], facts.get(name, UNKNOWN)
        if isinstance(cells, Choices) and isinstance(value, str) and value in cells.fact.partial:
            return cells.left_by(value)
        if value != UNKNOWN:
            return (cells.locate(value),)

        def located(bounds: Iterable[str]) -> list[int]:
            return [cells.locate(facts[one]) for one in bounds if facts.get(one, UNKNOWN) != UNKNOWN]

        lowest = max([0, *located(floors(name))])
        return range(lowest, min([len(cells.samples) - 1, *located(ceilings(name))]) + 1)

    def consistent_with(self, facts: Mapping[str, Value]) -> Worlds:
        return reduce(
            and_, (self.where(name, self.left_by(facts, name)) for name in self.cells), self.possible
        )

    def holding(self, condition: Condition) -> Worlds:
        if not isinstance(condition, Logic):
            samples = enumerate(self.cells[condition.fact].samples)
            return self.where(condition.fact, (cell for cell, group in samples if condition.passes(group[0])))
        parts = map(self.holding, condition.parts)
        if condition.connective == "all":
            return reduce(and_, parts, self._all)
        return union(parts) if condition.connective == "any" else self._all ^ union(parts)

    def flattened(self, worlds: Worlds, fact: str, cell: int) -> Worlds:
        """The worlds in one cell of a fact, moved to its first cell so that cells can be compared."""
        return worlds >> cell * self._stride[fact] & self._first_cell[fact]

    def varied(self, worlds: Worlds, fact: str) -> Worlds:
        """The worlds reached by changing this one fact, and no other."""
        cells = range(len(self.cells[fact].samples))
        shadow = union(self.flattened(worlds, fact, cell) for cell in cells)
        return union(shadow << cell * self._stride[fact] for cell in cells)

    def example(self, worlds: Worlds) -> dict[str, Value]:
        """Facts for one of these worlds, as usual as it allows."""
        usual = vocabulary().usual
        for name in self.cells:
            if name in usual:
                worlds = worlds & self.where(name, [self.cells[name].locate(usual[name])]) or worlds
        world = (worlds & -worlds).bit_length() - 1
        facts = {
            name: cells.samples[world // self._stride[name] % len(cells.samples)][0]
            for name, cells in self.cells.items()
        }
        return {name: max(facts[one] for one in (name, *floors(name)) if one in facts) for name in facts}

    def _worlds_of_first_cell(self, fact: str, size: int) -> Worlds:
        pattern = (1 << self._stride[fact]) - 1
        period = self._stride[fact] * len(self.cells[fact].samples)
        while period < size:
            pattern |= pattern << period
            period *= 2
        return pattern & self._all

    def _contradictory(self) -> Worlds:
        """The worlds where an amount exceeds one that bounds it."""
        spans = {name: cells for name, cells in self.cells.items() if isinstance(cells, Spans)}
        return union(
            self.where(name, [cell]) & self.where(ceiling, [upper])
            for name, cells in spans.items()
            for ceiling in ceilings(name)
            if ceiling in spans
            for cell in range(len(cells.samples))
            for upper in range(len(spans[ceiling].samples))
            if not cells.can_be_within(cell, spans[ceiling], upper)
        )
