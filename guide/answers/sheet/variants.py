"""How an answer varies with what is not known: its figures as tables, and each of its reasons once.

An answer's branches cross every unknown fact with every other, and so repeat themselves. Here each figure
and each reason is set against only the facts that change it.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from guide.answers.case import Case
from guide.answers.figures import Figures
from guide.answers.headlines import BADGES
from guide.answers.phrasing import Phrasing
from guide.law.library import Law
from guide.models import Figure, Finding, Values
from guide.rules.rulebook import Rulebook
from guide.rules.space import Worlds, union
from knowledge.rules import Rule
from knowledge.vocabulary import vocabulary

MOST_ROWS = 20
MOST_FACTS = 4
MOST_CONDITIONS = 3

_Path: TypeAlias = tuple[tuple[str, tuple[int, ...]], ...]
"""The cells that each fact is held to, on the way to one part of the worlds."""
_Way: TypeAlias = tuple[_Path, int]


class Row(NamedTuple):
    where: dict[str, str]
    """A label for each fact that matters in this row."""
    figures: dict[str, Figure]
    values: Values
    exempt: bool


class Tabulation(NamedTuple):
    facts: tuple[str, ...]
    names: tuple[str, ...]
    """The values that it gives."""
    rows: tuple[Row, ...]


class Reason(NamedTuple):
    conditions: tuple[tuple[str, ...], ...]
    """It holds where all the clauses of any one of these do."""
    finding: Finding


class Variants(NamedTuple):
    tabulations: tuple[Tabulation, ...]
    reasons: tuple[Reason, ...]

    def rows_by_value(self) -> dict[str, tuple[Row, ...]]:
        return {name: one.rows for one in self.tabulations for name in one.names}


def variants(law: Law, case: Case) -> Variants | None:
    """None where so much is unknown that no table could be read."""
    case = case.with_implied()
    tree = law.tree(case.topic or "").narrowed(case.facts)
    leaf = tree.walk(case.facts, False, case.doubted)
    if isinstance(leaf, str):
        return None
    sweep = _Sweep(Phrasing(law, tree.book, case, leaf))
    try:
        found = Variants(tuple(sweep.tabulations()), tuple(sweep.reasons()))
    except _TooMany:
        return None
    too_large = any(len(one.rows) > MOST_ROWS for one in found.tabulations)
    too_long = any(len(one.conditions) > MOST_CONDITIONS for one in found.reasons)
    return None if too_large or too_long else found


class _TooMany(Exception):
    """More facts bear on one thing than a table has room for."""


class _Sweep:
    def __init__(self, phrasing: Phrasing) -> None:
        self._phrasing, self._book, self._leaf = phrasing, phrasing.book, phrasing.leaf

    def tabulations(self) -> Iterator[Tabulation]:
        """A value joins another's table wherever that takes no more rows."""
        given = {name for outcome in self._book.outcomes_in(self._leaf.worlds) for name, _ in outcome.values}
        names = [name for name in vocabulary().values if name in given]
        sizes = {name: self._size([name]) for name in names}
        groups: list[list[str]] = []
        for name in sorted((one for one in names if sizes[one] > 1), key=lambda one: -sizes[one]):
            if home := next((one for one in groups if self._fits(name, one)), None):
                home.append(name)
            else:
                groups.append([name])
        for group in groups:
            paths = self._ways(self._parts(group))
            used = {fact for path, _ in paths for fact, _ in path}
            yield Tabulation(
                tuple(fact for fact in self._book.order if fact in used),
                tuple(name for name in names if name in group),
                tuple(self._row(path, group) for path, _ in paths),
            )

    def reasons(self) -> Iterator[Reason]:
        """Those that hold in some cases only. Rules that say the same thing are taken together."""
        worlds, alike = self._leaf.worlds, dict[object, list[Rule]]()
        shared = {rule.id for rule in self._leaf.ruling.rules}
        for rule in self._book.rules:
            if self._book.speaks(rule) & worlds and rule.id not in shared:
                alike.setdefault((rule.say, rule.cite), []).append(rule)
        for rules in alike.values():
            spoken_in = union(map(self._book.speaks, rules)) & worlds
            paths = self._ways((spoken_in, worlds & ~spoken_in))
            cells = self._book.space.cells
            conditions = tuple(
                tuple(cells[fact].clause(held) for fact, held in path)
                for path, part in paths
                if path and not part
            )
            speaking = self._phrasing.ruling(spoken_in)._replace(rules=(rules[0],), either_way=False)
            yield Reason(conditions, next(self._phrasing.reasons(speaking, self._figures(spoken_in))))

    def _fits(self, name: str, group: list[str]) -> bool:
        """Whether each row of the group's table has only one figure for this value."""
        parts = self._parts([name])
        rows = [self._within(path) for path, _ in self._ways(self._parts(group))]
        return all(sum(bool(part & row) for part in parts) == 1 for row in rows)

    def _within(self, path: _Path) -> Worlds:
        worlds = self._leaf.worlds
        for fact, cells in path:
            worlds &= self._book.space.where(fact, cells)
        return worlds

    def _size(self, names: Sequence[str]) -> int:
        return len(self._ways(self._parts(names)))

    def _parts(self, names: Sequence[str]) -> tuple[Worlds, ...]:
        """The worlds, divided by what they give for these values."""
        parts: dict[object, Worlds] = {}
        for outcome, where in self._book.outcomes.items():
            exempt = BADGES[outcome.verdict or "not_covered"].tone == "go"
            key = tuple(outcome.formulas(name) or exempt for name in names)
            parts[key] = parts.get(key, 0) | where
        return tuple(parts.values())

    def _ways(self, parts: tuple[Worlds, ...]) -> tuple[_Way, ...]:
        return _ways(self._book, self._leaf.worlds, parts, self._book.order)

    def _row(self, path: _Path, names: Sequence[str]) -> Row:
        space, worlds = self._book.space, self._within(path)
        figures = self._figures(worlds)
        return Row(
            {fact: space.cells[fact].label(cells) for fact, cells in path},
            {one.name: one for one in figures.shown if one.name in names},
            {name: value for name, value in figures.values.items() if name in names},
            all(BADGES[verdict].tone == "go" for verdict in self._phrasing.ruling(worlds).possible),
        )

    def _figures(self, worlds: Worlds) -> Figures:
        return self._phrasing.figures(self._phrasing.ruling(worlds).grants)


@lru_cache(maxsize=4096)
def _ways(
    book: Rulebook, worlds: Worlds, parts: tuple[Worlds, ...], facts: tuple[str, ...]
) -> tuple[_Way, ...]:
    """Each path to one of the parts, with that part's place. Cells that go the same ways are merged.

    The fact that gives the fewest ways comes first, so that an exemption takes only one row.
    """
    reached = [part for part in parts if part & worlds]
    if len(reached) == 1:
        return (((), parts.index(reached[0])),)
    telling = tuple(name for name in facts if book.cuts_across(name, worlds, reached))
    if not 0 < len(telling) <= MOST_FACTS:
        raise _TooMany

    def by(fact: str) -> tuple[_Way, ...]:
        others = tuple(name for name in telling if name != fact)
        alike: dict[tuple[_Way, ...], list[int]] = {}
        for cell in range(len(book.space.cells[fact].samples)):
            if within := worlds & book.space.where(fact, [cell]):
                alike.setdefault(_ways(book, within, parts, others), []).append(cell)
        return tuple(
            (((fact, tuple(cells)), *path), part) for ways, cells in alike.items() for path, part in ways
        )

    return min(map(by, telling), key=len)
