"""The findings that come from a place's particulars and its office, and the order of all findings."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import get_args

from grammar.expressions import truth
from grammar.translation import _, is_readable
from grammar.values import Value, quantity, spoken
from guide.law.library import Law
from guide.models import Finding, FindingRole

_ROLES = get_args(FindingRole)


class OtherLawNote(Finding):
    """It only names local law that is not held."""


def precedence(finding: Finding) -> tuple[int, bool]:
    """By role; and of what is urgent, a person's safety before a legal duty."""
    return _ROLES.index(finding.role), finding.role == "urgent" and finding.kind != "advice"


def other_law(law: Law, topic: str, facts: Mapping[str, Value]) -> Iterator[Finding]:
    chapters = {
        _(chapter.name): chapter.address
        for chapter in law.place.other_law
        if topic in chapter.topics and (not chapter.when or truth(chapter.when, facts) is not False)
    }
    if chapters:
        note = _("Other local law may apply, which this guide does not hold: {chapters}.")
        yield OtherLawNote(text=note.format(chapters="; ".join(chapters)), kind="guide")
    for name, address in chapters.items():
        if address:
            link = _("See {address} for {chapter}.").format(address=address, chapter=name)
            yield Finding(text=link, role="background", kind="guide")


def untranslated(sentences: Iterable[str]) -> Iterator[Finding]:
    if not all(map(is_readable, sentences)):
        note = _("Part of this answer is in English, because it has not been translated.")
        yield Finding(text=note, role="warning", kind="guide")


def office_fees(law: Law) -> Iterator[Finding]:
    if law.office and law.office.fees:
        fees = "; ".join(
            f"{name} {spoken(quantity(Fraction(fee), '$'))}" for name, fee in law.office.fees.items()
        )
        note = _("The office's current fees, which are not in the ordinance: {fees}.")
        yield Finding(text=note.format(fees=fees), kind="office")
