"""Cuts a fact into cells: the groups of its values that no condition tells apart."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, cast

from grammar.expressions import Comparison, Condition, Test, tests_in
from grammar.prose import listed
from grammar.translation import _
from grammar.values import Measure, Quantity, Value, spoken
from knowledge.vocabulary import Fact, vocabulary


class _Piece(NamedTuple):
    """A threshold itself (`low == high`), or the open span between two."""

    low: Fraction
    high: Fraction | None
    samples: tuple[Fraction, ...]

    @property
    def exact(self) -> bool:
        return self.low == self.high


class Choices:
    def __init__(self, fact: Fact, tests: Sequence[Test]) -> None:
        self.fact = fact
        groups: dict[tuple[bool, ...], list[Value]] = {}
        for choice in fact.options:
            if choice not in fact.partial:
                groups.setdefault(tuple(test.passes(choice) for test in tests), []).append(choice)
        self.samples: list[list[Value]] = list(groups.values())
        self._cell = {choice: cell for cell, group in enumerate(self.samples) for choice in group}

    def locate(self, value: Value) -> int:
        return self._cell[value]

    def left_by(self, partial: str) -> tuple[int, ...]:
        return tuple(sorted({self._cell[choice] for choice in self.fact.partial[partial]}))

    def label(self, cells: Iterable[int]) -> str:
        return listed([self.fact.shown(choice) for cell in cells for choice in self.samples[cell]], "or")

    def clause(self, cells: Sequence[int]) -> str:
        choices = [choice for cell in cells for choice in self.samples[cell]]
        if len(choices) == 1:
            return self.fact.stated(choices[0])
        return _(self.fact.clause).format(self.label(cells))


class Spans:
    """The stretches of an amount between its thresholds, each with samples at and just inside its ends."""

    def __init__(self, fact: Fact, tests: Sequence[Test]) -> None:
        self.fact = fact
        self._kind = cast(Measure, fact.kind)
        thresholds = {test.threshold.amount for test in tests if isinstance(test, Comparison)}
        ends = {Fraction(100)} if fact.kind == "percent" else set()
        self._marks = sorted(
            mark for mark in thresholds | ends | {Fraction(fact.least)} if mark >= fact.least
        )
        self._quick_marks = list(map(quick, self._marks))

        def signature(piece: _Piece) -> list[bool]:
            return [test.passes(Quantity(self._kind, piece.samples[0])) for test in tests]

        pieces = list(self._pieces())
        self._spans = [list(run) for _key, run in groupby((p for p in pieces if p.samples), signature)]
        cell_of = {piece: cell for cell, span in enumerate(self._spans) for piece in span}
        self._cell = [cell_of.get(piece, len(self._spans) - 1) for piece in pieces]
        self.samples: list[list[Value]] = [
            [Quantity(self._kind, amount) for piece in span for amount in piece.samples]
            for span in self._spans
        ]

    def _pieces(self) -> Iterator[_Piece]:
        whole = self._kind == "count"
        step = Fraction(1) if whole or self._kind == "area" else Fraction(1, 100)
        for low, high in zip(self._marks, [*self._marks[1:], None], strict=True):
            yield _Piece(low, low, (low,))
            if high is None:
                yield _Piece(low, None, () if self._kind == "percent" and low >= 100 else (low + step,))
            elif high - low > step:
                yield _Piece(low, high, tuple(sorted({low + step, high - step})))
            else:
                yield _Piece(low, high, () if whole else ((low + high) / 2,))

    def locate(self, value: Value) -> int:
        amount = quick(cast(Quantity, value).amount)
        piece = bisect_left(self._quick_marks, amount) + bisect_right(self._quick_marks, amount) - 1
        return self._cell[max(piece, 0)]

    def can_be_within(self, cell: int, other: "Spans", other_cell: int) -> bool:
        """Whether some amount of this cell is no more than some amount of the other fact's."""
        first, last = self._spans[cell][0], other._spans[other_cell][-1]
        return (
            last.high is None
            or first.low < last.high
            or (first.low == last.high and first.exact and last.exact)
        )

    def label(self, cells: Iterable[int]) -> str:
        adjoining = groupby(enumerate(cells), lambda pair: pair[1] - pair[0])
        runs = [[cell for _index, cell in run] for _gap, run in adjoining]
        return listed([self._stretch(run[0], run[-1]) for run in runs], "or")

    def clause(self, cells: Sequence[int]) -> str:
        return _("{thing} is {amount}").format(thing=_(self.fact.noun), amount=self.label(cells))

    def _stretch(self, first_cell: int, last_cell: int) -> str:
        first, last = self._spans[first_cell][0], self._spans[last_cell][-1]
        low, high = (spoken(Quantity(self._kind, amount or Fraction())) for amount in (first.low, last.high))
        if first is last and first.exact:
            return low
        above = (_("at least {amount}") if first.exact else _("over {amount}")).format(amount=low)
        below = (_("at most {amount}") if last.exact else _("under {amount}")).format(amount=high)
        if last_cell == len(self._spans) - 1:
            return above if first_cell else _("any amount")
        return _("{above} but {below}").format(above=above, below=below) if first_cell else below


def quick(amount: Fraction) -> int | Fraction:
    """Whole numbers compare many times faster than fractions."""
    numerator, denominator = amount.as_integer_ratio()
    return numerator if denominator == 1 else amount


def cut_all(conditions: Iterable[Condition]) -> dict[str, Choices | Spans]:
    """The cells of each fact that these conditions test."""
    tests: dict[str, dict[Test, None]] = {}
    for condition in conditions:
        for test in tests_in(condition):
            tests.setdefault(test.fact, {})[test] = None
    facts = vocabulary().facts
    return {
        name: (Choices if facts[name].options else Spans)(facts[name], list(found))
        for name, found in tests.items()
    }
