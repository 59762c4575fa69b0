"""Chooses the findings that go with a case. None of them costs a question."""

from collections.abc import Iterable, Mapping

from grammar.expressions import truth
from grammar.values import Value
from knowledge.rules import Finding
from knowledge.vocabulary import Verdict, vocabulary


class Findings:
    def __init__(self, findings: Iterable[Finding]) -> None:
        self.all = [finding for finding in findings if finding.reviewed]

    def relevant(self, facts: Mapping[str, Value], verdicts: frozenset[Verdict]) -> list[tuple[Finding, str]]:
        """Each finding that holds, with its sentence. `verdicts` are those still possible."""
        stated = _readings(facts)
        with_usual = [vocabulary().usual | one for one in stated]
        chosen = []
        for finding in self.all:
            if _goes_with(finding, verdicts):
                truths = {truth(finding.when, one) for one in (stated if finding.if_unsure else with_usual)}
                if truths == {True}:
                    chosen.append((finding, finding.say))
                elif truths != {False} and finding.if_unsure:
                    chosen.append((finding, finding.if_unsure))
        return chosen


def _readings(facts: Mapping[str, Value]) -> list[dict[str, Value]]:
    """The facts once for each choice that a partial answer leaves open."""
    readings, declared = [dict(facts)], vocabulary().facts
    for name, value in facts.items():
        if isinstance(value, str) and (choices := declared[name].partial.get(value)):
            readings = [one | {name: choice} for one in readings for choice in choices]
    return readings


def _goes_with(finding: Finding, verdicts: frozenset[Verdict]) -> bool:
    """A safe way is worth giving if any branch needs it. Anything else must be true of every branch."""
    if not finding.on:
        return True
    if finding.role in ("safe_course", "instead"):
        return not verdicts.isdisjoint(finding.on)
    return bool(verdicts) and verdicts.issubset(finding.on)
