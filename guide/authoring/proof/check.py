"""Runs every proof on one place."""

from collections.abc import Collection
from dataclasses import dataclass, field

from guide.authoring.proof.coverage import Coverage, coverage
from guide.authoring.proof.faults import Fault
from guide.authoring.proof.logic import logic_faults
from guide.authoring.proof.walk import Walk
from guide.authoring.texts.proof import unproved
from guide.law.library import Law
from guide.law.wording.statements import statements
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
    numbers: int | None = None
    """How many were looked for in the wording. None where no text is attached."""


def check(law: Law, topics: Collection[str] = ()) -> Report:
    """With `topics`, only those are proved, and the outline is not accounted for."""
    rules = [rule for file in law.pack.files.values() for rule in file.rule]
    report = Report(coverage(law.pack), rules=len(rules), unreviewed=sum(not rule.reviewed for rule in rules))
    for topic in topics or vocabulary().topics:
        if vocabulary().topics[topic].answered_from == "rules":
            walk = Walk(law, topic)
            report.faults += [*logic_faults(law.tree(topic).book), *walk.faults()]
            report.paths += walk.paths
            report.cases += walk.cases
            report.longest = max(report.longest, walk.longest)
    _prove_numbers(law, topics, report)
    # A place that is still being reviewed has not yet said which provisions its rules cite.
    if not topics and not report.unreviewed:
        report.faults += [
            Fault("unaccounted", f"{name!r} is neither cited nor marked as deciding nothing")
            for name in report.coverage.unaccounted
        ]
    return report


def _prove_numbers(law: Law, topics: Collection[str], report: Report) -> None:
    pack, text = law.pack, law.citations.official
    if not text or not text.has_text:
        return
    report.numbers = 0
    for one in statements(pack):
        served = pack.files[one.path].topics if one.path in pack.files else ()
        if not one.source.reviewed or (topics and set(topics).isdisjoint(served)):
            continue
        report.numbers += len(one.numbers())
        report.faults += [
            Fault(
                "number", f"{one.key} has {number}, which is not in the wording that it cites or in `derived`"
            )
            for number in unproved(one, pack, text.wording)
        ]
        if one.key in text.doubted:
            report.faults.append(Fault("amended", f"{one.key} rests on changed wording, and awaits review"))
