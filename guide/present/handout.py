"""An answer as a sheet to take away: what is on it, and its forms as plain text and Markdown."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from grammar.values import spoken
from guide.answers.case import SHEET, matter_title
from guide.answers.sheet.milestones import Timeline
from guide.answers.sheet.project import ProjectSheet
from guide.errors import Refusal
from guide.law.library import open_law
from guide.models import Answer, Citation
from guide.present.card import Card, Line, Section, card, fact_rows
from guide.present.sheet import sheet_card
from guide.present.text import card_text, paragraphs, printable

MOST_SUPPORTING = 3

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


class Handout(NamedTuple):
    title: str
    place: str
    today: date
    card: Card
    answer: Answer
    timeline: Timeline | None = None

    @property
    def dateline(self) -> str:
        return f"{self.place} · Answered {spoken(self.today)}"


def answer_handout(answer: Answer) -> Handout:
    if not (answer.verdict and answer.topic):
        raise Refusal("There is no answer to hand out yet.")
    return _handout(answer.topic, answer, card(answer), answer.citations)


def sheet_handout(sheet: ProjectSheet) -> Handout:
    """Only the law on the permits is set out. Every other line carries its section's number."""
    shown = sheet_card(sheet)
    permits = next(section for section in shown.sections if section.key == "permits")
    names = {name for line in permits.lines for name in line.cites}
    citations = [citation for citation in sheet.answer.citations if citation.id in names]
    return _handout(SHEET, sheet.answer, shown, citations)._replace(timeline=sheet.timeline)


def _handout(topic: str, answer: Answer, shown: Card, citations: Sequence[Citation]) -> Handout:
    given = [Line(row.value, row.label) for row in fact_rows(answer) if not row.assumed]
    sections = [
        *(section for section in shown.sections if section.key not in ("background", "assumed")),
        Section("given", "Facts given", tuple(given)),
        *(section for section in shown.sections if section.key == "assumed"),
        Section("law", "The law", tuple(_law(citations, shown))),
    ]
    return Handout(
        title=matter_title(topic),
        place=open_law(answer.place or "").place.title,
        today=answer.today or date.today(),
        card=shown._replace(sections=tuple(section for section in sections if section.lines)),
        answer=answer,
    )


def _law(citations: Sequence[Citation], shown: Card) -> list[Line]:
    """The deciding provisions. Where none decides, the first few that the sheet cites."""
    lines = [line for section in shown.sections if section.key != "background" for line in section.lines]
    mentioned = {name for line in (*shown.urgent, *lines) for name in line.cites}
    supporting = [one for one in citations if one.id in mentioned and one.level == "local"]
    cited = [one for one in citations if one.deciding] or supporting[:MOST_SUPPORTING]
    addresses = dict.fromkeys(citation.address for citation in cited if citation.address)
    return [*map(_provision, cited), *(Line(address, "Read it at") for address in addresses)]


def _provision(citation: Citation) -> Line:
    wording = f"Wording: “{' '.join(citation.wording.split())}”" if citation.wording else ""
    return Line(f"{citation.title}. {citation.summary}", citation.label, detail=wording)


def as_text(handout: Handout) -> str:
    heading = f"{handout.title}\n{handout.dateline}"
    return printable(paragraphs(heading, card_text(handout.card), handout.card.notice)) + "\n"


def as_markdown(handout: Handout) -> str:
    shown = handout.card
    verdict = f"{shown.badge.sign} {shown.headline}" if shown.badge else shown.headline
    blocks = [f"# {_escaped(handout.title)}", _escaped(handout.dateline)]
    blocks += [_listed(shown.urgent, "> - "), f"**{_escaped(verdict)}**"]
    for section in shown.sections:
        blocks.append(f"## {_escaped(section.title)}" if section.title else "")
        blocks.append(_listed(section.lines, "- [ ] " if section.key == "checklist" else "- "))
    return paragraphs(*blocks, f"*{_escaped(shown.notice)}*") + "\n"


def _listed(lines: Iterable[Line], bullet: str) -> str:
    def item(line: Line) -> str:
        lead = f"**{_escaped(line.lead)}:** " if line.lead else ""
        detail = f"\\\n  {_escaped(line.detail)}" if line.detail else ""
        sources = f" ({_escaped(line.sources)})" if line.sources else ""
        return bullet + lead + _escaped(line.text) + detail + sources

    return "\n".join(map(item, lines))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
