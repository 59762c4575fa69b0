"""What a place's text is, what it can answer, and its outline; and what each topic asks."""

from itertools import groupby
from typing import NamedTuple

from grammar.translation import _
from guide.law.library import Law
from guide.models import Citation
from knowledge.schema import section_id
from knowledge.vocabulary import vocabulary


class OutlineSection(NamedTuple):
    id: str
    heading: str
    provisions: list[Citation]


def outline(law: Law) -> list[OutlineSection]:
    sections = []
    for name, members in groupby(law.pack.outline.provision, section_id):
        section = law.citations.outline.section[name]
        heading = section.heading
        if section.number:
            numbered = (
                _("§ {number} (unconfirmed) {heading}")
                if section.basis == "estimated"
                else "§ {number} {heading}"
            )
            heading = numbered.format(number=section.number, heading=heading)
        sections.append(OutlineSection(name, heading, list(map(law.citations.cite, members))))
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
        *dict.fromkeys(
            f"  Not held: {one.name}" + (f", at {one.address}" if one.address else "")
            for one in place.other_law
        ),
    ]
    return "\n".join(lines + ([f"  Published at {place.address}"] if place.address else []))


def topics_text() -> str:
    words, lines = vocabulary(), []
    for group, title in words.groups.items():
        lines += [
            title,
            *(f"  {name}: {one.title}" for name, one in words.topics.items() if one.group == group),
        ]
    return "\n".join(lines)


def about_topic(topic: str) -> str:
    words = vocabulary()
    lines = [words.topics[topic].title]
    for fact in (words.facts[name] for name in words.topics[topic].facts):
        takes = ", ".join(fact.options) or f"such as {fact.example}"
        lines += [
            f"{fact.name} ({fact.label}): {fact.question}",
            f"  {takes}" + (f"; usually {fact.usual}" if fact.usual else ""),
        ]
    return "\n".join(lines)
