"""How every answer ends: a next step, whom to ask, that it does not bind, and its citations."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from guide.law.library import Law
from guide.models import Citation, Finding


def closing(law: Law, office: str | None, steps: Sequence[str]) -> dict[str, Any]:
    return {
        "next_steps": tuple(dict.fromkeys(steps)) or ("If anything here is in doubt, ask the office.",),
        "office": office or law.place.office,
        **_particulars(law),
    }


@lru_cache(maxsize=32)
def _particulars(law: Law) -> dict[str, Any]:
    place, settings, day = law.place, law.office, law.place.text_date
    own = ", ".join(filter(None, (settings.phone, settings.hours))) if settings else ""
    dated = f", as of {day:%B} {day.day}, {day.year}" if day else ""
    return {
        "contact": own or place.contact,
        "text_date": day,
        "notice": (
            f"Automated guidance from {place.chapter}{dated}. "
            f"It is not legal advice and does not bind the {place.government}."
        ),
    }


def cited(
    law: Law, deciding: Sequence[str], supporting: Sequence[str], said: Sequence[Finding]
) -> tuple[Citation, ...]:
    mentioned = [name for finding in said for name in finding.cites]
    return _citations(law, tuple(deciding), (*supporting, *mentioned))


@lru_cache(maxsize=4096)
def _citations(law: Law, deciding: tuple[str, ...], others: tuple[str, ...]) -> tuple[Citation, ...]:
    return tuple(law.citations.cite(name, name in deciding) for name in dict.fromkeys(deciding + others))
