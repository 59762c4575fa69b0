"""Chooses the further findings that go with a case. None of them costs a question."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import get_args

from grammar.expressions import truth
from grammar.values import UNKNOWN, Value, quantity, spoken
from guide.library import Law
from guide.models import Finding, FindingRole
from knowledge import rules
from knowledge.vocabulary import Verdict, vocabulary

_ROLES = get_args(FindingRole)


def precedence(finding: Finding) -> tuple[int, bool]:
    """By role; and of what is urgent, a person's safety before a legal duty."""
    return _ROLES.index(finding.role), finding.role == "urgent" and finding.kind != "advice"


def relevant(
    findings: Iterable[rules.Finding], facts: Mapping[str, Value], verdicts: frozenset[Verdict]
) -> Iterator[tuple[rules.Finding, str]]:
    """Each finding that holds, with its sentence. `verdicts` are those still possible."""
    with_usual = vocabulary().usual | dict(facts)
    for finding in findings:
        if finding.on and not _goes_with(finding, verdicts):
            continue
        holds = truth(finding.when, facts if finding.if_unsure else with_usual)
        if holds:
            yield finding, finding.say
        elif holds is None and finding.if_unsure:
            yield finding, finding.if_unsure


def _goes_with(finding: rules.Finding, verdicts: frozenset[Verdict]) -> bool:
    """A safe way is worth giving if any branch needs it. Anything else must be true of every branch."""
    if finding.role in ("safe_course", "instead"):
        return not verdicts.isdisjoint(finding.on)
    return bool(verdicts) and verdicts.issubset(finding.on)


def with_doubts_unknown(facts: Mapping[str, Value], doubted: Iterable[str]) -> dict[str, Value]:
    return dict.fromkeys(doubted, UNKNOWN) | dict(facts)


def other_law(law: Law, topic: str, facts: Mapping[str, Value]) -> Iterator[Finding]:
    chapters = [
        chapter
        for chapter in law.place.other_law
        if topic in chapter.topics and (not chapter.when or truth(chapter.when, facts) is not False)
    ]
    if chapters:
        names = "; ".join(chapter.name for chapter in chapters)
        yield Finding(
            text=f"Other local law may apply, which this guide does not hold: {names}.", kind="guide"
        )
    for chapter in chapters:
        if chapter.address:
            yield Finding(text=f"See {chapter.address} for {chapter.name}.", role="background", kind="guide")


def office_fees(law: Law) -> Iterator[Finding]:
    if law.office and law.office.fees:
        fees = "; ".join(
            f"{name} {spoken(quantity(Fraction(fee), '$'))}" for name, fee in law.office.fees.items()
        )
        yield Finding(
            text=f"The office's current fees, which are not in the ordinance: {fees}.", kind="office"
        )
