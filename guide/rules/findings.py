"""Chooses the findings that go with a case. None of them costs a question."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from grammar.expressions import truth
from grammar.values import UNKNOWN, Value
from guide.rules.cells import cut_all
from knowledge.rules import Finding
from knowledge.vocabulary import Verdict, vocabulary


class Findings:
    """Like the question tree, it tells cases apart only by their cells, and is built as it is used."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.all = [finding for finding in findings if finding.reviewed]
        self._cells = cut_all(finding.when for finding in self.all)
        self._choose = lru_cache(maxsize=4096)(self._choose_for)

    def relevant(self, facts: Mapping[str, Value], verdicts: frozenset[Verdict]) -> list[tuple[Finding, str]]:
        """Each finding that holds, with its sentence. `verdicts` are those still possible."""
        cells = tuple(
            value if (value := facts.get(name)) is None or value == UNKNOWN else cells.locate(value)
            for name, cells in self._cells.items()
        )
        return self._choose(cells, verdicts)

    def _choose_for(
        self, cells: tuple[object, ...], verdicts: frozenset[Verdict]
    ) -> list[tuple[Finding, str]]:
        stated = {
            name: self._cells[name].samples[cell][0] if isinstance(cell, int) else UNKNOWN
            for name, cell in zip(self._cells, cells, strict=True)
            if cell is not None
        }
        with_usual = vocabulary().usual | stated
        chosen = []
        for finding in self.all:
            holds = _goes_with(finding, verdicts) and truth(
                finding.when, stated if finding.if_unsure else with_usual
            )
            if sentence := finding.say if holds else finding.if_unsure if holds is None else None:
                chosen.append((finding, sentence))
        return chosen


def _goes_with(finding: Finding, verdicts: frozenset[Verdict]) -> bool:
    """A safe way is worth giving if any branch needs it. Anything else must be true of every branch."""
    if not finding.on:
        return True
    if finding.role in ("safe_course", "instead"):
        return not verdicts.isdisjoint(finding.on)
    return bool(verdicts) and verdicts.issubset(finding.on)
