"""What a place's text is, what it can answer, and its outline."""

from itertools import groupby
from typing import NamedTuple

from guide.library import Law
from guide.models import Citation
from knowledge.vocabulary import vocabulary


class OutlineSection(NamedTuple):
    id: str
    heading: str
    provisions: list[Citation]


def outline(law: Law) -> list[OutlineSection]:
    sections = []
    for name, members in groupby(law.pack.outline.provision, lambda provision: provision.partition("/")[0]):
        section = law.pack.outline.section[name]
        number = (
            f"§ {section.number}{' (unconfirmed)' if section.basis == 'estimated' else ''} "
            if section.number
            else ""
        )
        sections.append(
            OutlineSection(name, number + section.heading, list(map(law.citations.cite, members)))
        )
    return sections


def outline_text(law: Law) -> str:
    return "\n".join(f"{section.heading} [{section.id}]" for section in outline(law))


def about_place(law: Law) -> str:
    place = law.place
    dated = f", as of {place.text_date}" if place.text_date else ""
    lines = [
        f"{law.pack.id}: {place.government}, {place.state}",
        f"  Holds: {place.chapter}{dated}, on {place.covers}.",
        f"  Answers: {', '.join(filter(law.answers, vocabulary().topics)) or 'nothing yet'}.",
        *(f"  - {limit}" for limit in place.limits),
    ]
    return "\n".join(lines + ([f"  Published at {place.address}"] if place.address else []))
