"""Runs every proof on one place."""

from collections.abc import Collection
from dataclasses import dataclass, field

from guide.authoring.proof.agreement import disagreements
from guide.authoring.proof.appeals import missing_appeals
from guide.authoring.proof.coverage import Coverage, coverage
from guide.authoring.proof.faults import Fault
from guide.authoring.proof.logic import logic_faults, narrowed_faults
from guide.authoring.proof.numbers import unproved
from guide.authoring.proof.scopes import out_of_scope, unknown_names
from guide.authoring.proof.unread import unread_facts
from guide.authoring.proof.walk import Walk
from guide.law.library import Law
from guide.law.wording.statements import statements
from knowledge.vocabulary import vocabulary


@dataclass
class Report:
    coverage: Coverage
    faults: list[Fault] = field(default_factory=list)
    cautions: list[Fault] = field(default_factory=list)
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
    ruled = [name for name, topic in vocabulary().topics.items() if topic.answered_from == "rules"]
    proved = [name for name in ruled if name in topics or not topics]
    found = [fault for topic in proved for fault in _topic_faults(law, topic, report)]
    found += [*unknown_names(law.pack), *disagreements(law, proved)]
    for fault in {(one.topic, one.message): one for one in found}.values():
        (report.cautions if fault.caution and not law.place.strict else report.faults).append(fault)
    _prove_numbers(law, topics, report)
    # A place that is still being reviewed has not yet said which provisions its rules cite.
    if not topics and not report.unreviewed:
        report.faults += [
            Fault("unaccounted", f"{name!r} is neither cited nor marked as deciding nothing")
            for name in report.coverage.unaccounted
        ]
    return report


def _topic_faults(law: Law, topic: str, report: Report) -> list[Fault]:
    tree, walk = law.tree(topic), Walk(law, topic)
    faults = [*logic_faults(tree.book), *narrowed_faults(tree), *walk.faults()]
    report.paths += walk.paths
    report.cases += walk.cases
    report.longest = max(report.longest, walk.longest)
    # These ask for whole answers, which rules that are not whole cannot give.
    appeals = () if any(not fault.caution for fault in faults) else missing_appeals(law, topic)
    return [*faults, *unread_facts(law, topic), *out_of_scope(tree.book), *appeals]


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
