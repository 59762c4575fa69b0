"""The findings that come from a place's particulars and its office, and the order of all findings."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import get_args

from grammar.expressions import truth
from grammar.values import Value, quantity, spoken
from guide.library import Law
from guide.models import Finding, FindingRole

_ROLES = get_args(FindingRole)


def precedence(finding: Finding) -> tuple[int, bool]:
    """By role; and of what is urgent, a person's safety before a legal duty."""
    return _ROLES.index(finding.role), finding.role == "urgent" and finding.kind != "advice"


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
