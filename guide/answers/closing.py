"""How every answer ends: a next step, whom to ask, that it does not bind, and its citations."""

from collections.abc import Sequence
from typing import Any

from grammar.translation import ENGLISH, _, language
from grammar.values import spoken_in_full
from guide.law.library import Law
from guide.models import Citation, Finding


def closing(law: Law, office: str | None, steps: Sequence[str]) -> dict[str, Any]:
    place, settings, day = law.place, law.office, law.place.text_date
    own = ", ".join(filter(None, (settings.phone, settings.hours))) if settings else ""
    source = (
        _("Automated guidance from {chapter}, as of {day}.").format(
            chapter=place.spoken_chapter, day=spoken_in_full(day)
        )
        if day
        else _("Automated guidance from {chapter}.").format(chapter=place.spoken_chapter)
    )
    standing = _("It is not legal advice and does not bind the {government}.")
    return {
        "next_steps": tuple(dict.fromkeys(steps)) or (_("If anything here is in doubt, ask the office."),),
        "office": _(office or place.office),
        "contact": own or (place.contact and _(place.contact)),
        "text_date": day,
        "notice": f"{source} {standing.format(government=place.government)} {translation_notice()}".rstrip(),
    }


def translation_notice() -> str:
    if language() == ENGLISH:
        return ""
    return _("An AI model translated this answer. The ordinance in English is what governs.")


def cited(
    law: Law, deciding: Sequence[str], supporting: Sequence[str], said: Sequence[Finding]
) -> tuple[Citation, ...]:
    names = dict.fromkeys([*deciding, *supporting, *(name for finding in said for name in finding.cites)])
    return tuple(law.citations.cite(name, name in deciding) for name in names)
