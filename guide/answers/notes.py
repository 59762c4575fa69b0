"""The findings that come from a place's particulars and its office, and the order of all findings."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import get_args

from grammar.expressions import truth
from grammar.values import Value, quantity, spoken
from guide.law.library import Law
from guide.models import Finding, FindingRole

_ROLES = get_args(FindingRole)


class OtherLaw(Finding):
    """It only names local law that is not held."""


def precedence(finding: Finding) -> tuple[int, bool]:
    """By role; and of what is urgent, a person's safety before a legal duty."""
    return _ROLES.index(finding.role), finding.role == "urgent" and finding.kind != "advice"


def other_law(law: Law, topic: str, facts: Mapping[str, Value]) -> list[Finding]:
    chapters = (
        (chapter.name, chapter.address)
        for chapter in law.place.other_law
        if topic in chapter.topics and (not chapter.when or truth(chapter.when, facts) is not False)
    )
    return _not_held(tuple(chapters))


@lru_cache(maxsize=256)
def _not_held(chapters: tuple[tuple[str, str | None], ...]) -> list[Finding]:
    names = "; ".join(name for name, _ in chapters)
    note = OtherLaw(text=f"Other local law may apply, which this guide does not hold: {names}.", kind="guide")
    links = [
        Finding(text=f"See {at} for {name}.", role="background", kind="guide") for name, at in chapters if at
    ]
    return [note, *links] if chapters else []


def office_fees(law: Law) -> Iterator[Finding]:
    if law.office and law.office.fees:
        fees = "; ".join(
            f"{name} {spoken(quantity(Fraction(fee), '$'))}" for name, fee in law.office.fees.items()
        )
        yield Finding(
            text=f"The office's current fees, which are not in the ordinance: {fees}.", kind="office"
        )
