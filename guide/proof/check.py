"""Runs every proof on one place."""

from collections.abc import Collection
from dataclasses import dataclass, field

from guide.library import Law
from guide.proof.coverage import Coverage, coverage
from guide.proof.faults import Fault
from guide.proof.logic import logic_faults
from guide.proof.walk import Walk
from knowledge.vocabulary import vocabulary


@dataclass
class Report:
    coverage: Coverage
    faults: list[Fault] = field(default_factory=list)
    rules: int = 0
    unreviewed: int = 0
    paths: int = 0
    cases: int = 0
    longest: int = 0


def check(law: Law, topics: Collection[str] = ()) -> Report:
    """With `topics`, only those are proved, and the outline is not accounted for."""
    rules = [rule for file in law.pack.files.values() for rule in file.rule]
    report = Report(coverage(law.pack), rules=len(rules), unreviewed=sum(not rule.reviewed for rule in rules))
    for topic in topics or vocabulary().topics:
        if topic != "definition":
            walk = Walk(law, topic)
            report.faults += [*logic_faults(law.tree(topic).book), *walk.faults()]
            report.paths += walk.paths
            report.cases += walk.cases
            report.longest = max(report.longest, walk.longest)
    if not topics:
        report.faults += [
            Fault("unaccounted", f"{name!r} is neither cited nor marked as deciding nothing")
            for name in report.coverage.unaccounted
        ]
    return report
