"""An answer as a sheet to take away: what is on it, and its forms as plain text and Markdown."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from grammar.translation import _
from grammar.values import spoken
from guide.answers.case import SHEET, matter_title
from guide.answers.sheet.milestones import Timeline
from guide.answers.sheet.project import ProjectSheet
from guide.errors import Refusal
from guide.law.library import open_law
from guide.models import Answer, Citation
from guide.present.card import Card, Line, Section, card, fact_rows, footnote, further, marked_heading
from guide.present.sheet.layout import sheet_card
from guide.present.tables import Table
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
        return f"{self.place} · {self.answered}"

    @property
    def answered(self) -> str:
        return _("Answered {day}").format(day=spoken(self.today))


def answer_handout(answer: Answer) -> Handout:
    if not (answer.verdict and answer.topic):
        raise Refusal(_("There is no answer to hand out yet."))
    cited = (citation for one in (answer, *answer.also) for citation in (*one.citations, *one.reading))
    shown = card(answer)._replace(legend=footnote(cited))
    sections = [
        *(section for section in shown.sections if section.key not in ("background", "assumed")),
        further(answer),
        _given(answer),
        *(section for section in shown.sections if section.key == "assumed"),
        _law(answer.citations, shown),
    ]
    return _handout(answer.topic, answer, shown, sections)


def sheet_handout(sheet: ProjectSheet) -> Handout:
    """Only the law on the permits is set out. Every other line carries its section's number."""
    shown = sheet_card(sheet)
    sections = [*shown.sections, _given(sheet.answer), _law(sheet.permits.answer.citations, shown)]
    return _handout(SHEET, sheet.answer, shown, sections)._replace(timeline=sheet.timeline)


def _given(answer: Answer) -> Section:
    lines = tuple(Line(row.value, row.label) for row in fact_rows(answer) if not row.assumed)
    return Section("given", _("Facts given"), lines)


def _handout(matter: str, answer: Answer, shown: Card, sections: Sequence[Section]) -> Handout:
    return Handout(
        title=matter_title(matter),
        place=open_law(answer.place or "").place.title,
        today=answer.today or date.today(),
        card=shown._replace(
            sections=tuple(section for section in sections if section.lines),
            notice=f"{shown.legend} {shown.notice}".strip(),
        ),
        answer=answer,
    )


def _law(citations: Sequence[Citation], shown: Card) -> Section:
    """The deciding provisions. Where none decides, the first few that the sheet cites."""
    lines = [line for section in shown.sections if section.key != "background" for line in section.lines]
    mentioned = {name for line in (*shown.urgent, *lines) for name in line.cites}
    supporting = [one for one in citations if one.id in mentioned and one.level == "local"]
    cited = [one for one in citations if one.deciding] or supporting[:MOST_SUPPORTING]
    addresses = dict.fromkeys(citation.address for citation in cited if citation.address)
    links = [Line(address, _("Read it at")) for address in addresses]
    return Section("law", _("The law"), (*map(_provision, cited), *links))


def _provision(citation: Citation) -> Line:
    wording = (
        _("Wording: “{words}”").format(words=" ".join(citation.wording.split())) if citation.wording else ""
    )
    return Line(f"{citation.title}. {citation.summary}", marked_heading(citation), detail=wording)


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
        if line.table:
            return f"{bullet}{_escaped(line.text)}\n\n{_table(line.table)}\n"
        lead = f"**{_escaped(line.lead)}:** " if line.lead else ""
        detail = f"\\\n  {_escaped(line.detail)}" if line.detail else ""
        sources = f" ({_escaped(line.sources)})" if line.sources else ""
        return bullet + lead + _escaped(line.text) + detail + sources

    return "\n".join(map(item, lines))


def _table(table: Table) -> str:
    rows = [
        map(_escaped, table.heads),
        ["---"] * len(table.heads),
        *(map(_escaped, row) for row in table.rows),
    ]
    return "\n".join(f"  | {' | '.join(row)} |" for row in rows)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
