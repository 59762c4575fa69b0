"""An answer as a card: titled sections of lines, in the order in which every front end shows them."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from grammar.values import Value
from guide.answers.headlines import BADGES, Badge
from guide.answers.questions import capitalized
from guide.language.replies import read_reply
from guide.models import Answer, Branch, Citation, Figure, Finding
from guide.present.tables import Table
from knowledge.vocabulary import vocabulary

_LEVELS = {"state": "State law", "federal": "Federal law"}


class Line(NamedTuple):
    text: str
    lead: str = ""
    """A few words set off before the text, such as "Advice" or a figure's label."""
    detail: str = ""
    sources: str = ""
    cites: tuple[str, ...] = ()
    fact: str | None = None
    """The fact that the line states, which the person may change."""
    drawing: bool = False
    """Drawn in characters, and so of no use to a screen reader or on a narrow page."""
    table: Table | None = None
    """What `detail` says, for a front end that can set it in columns."""


class Section(NamedTuple):
    key: str
    title: str
    lines: tuple[Line, ...]


class Card(NamedTuple):
    urgent: tuple[Line, ...]
    badge: Badge | None
    headline: str
    sections: tuple[Section, ...]
    notice: str

    @property
    def background(self) -> list[Line]:
        """What is shown with the law, and left off the card itself."""
        return [line for section in self.sections if section.key == "background" for line in section.lines]


def card(answer: Answer) -> Card:
    citations = {citation.id: citation for citation in answer.citations}

    def lines(*roles: str) -> list[Line]:
        return [_line(finding, citations) for finding in answer.findings if finding.role in roles]

    steps = [Line(step) for step in answer.next_steps]
    if answer.office:
        steps.append(Line(f"the {answer.office}.", "Whom to ask", detail=answer.contact or ""))
    sections = [
        ("reasons", "", lines("warning", "safe_course", "reason")),
        ("figures", "", [_figure(figure) for figure in answer.figures]),
        ("branches", "", [line for branch in answer.branches for line in _branch(branch, answer, citations)]),
        (
            "assumed",
            "Assumed",
            [Line(f"{capitalized(row.clause)}.", fact=row.name) for row in _rows(answer, answer.assumed)],
        ),
        ("instead", "What to do instead", lines("instead")),
        ("next", "Next", steps),
        *(
            ("checklist", one.title, [_line(item, citations) for item in one.items])
            for one in answer.checklists
        ),
        ("reading", "Worth reading, though no answer", [_reading(citation) for citation in answer.reading]),
        ("notes", "Also know", lines("note")),
        ("background", "Background", lines("background")),
    ]
    return Card(
        urgent=tuple(lines("urgent")),
        badge=BADGES[answer.verdict] if answer.verdict else None,
        headline=answer.headline or "",
        sections=tuple(Section(key, title, tuple(found)) for key, title, found in sections if found),
        notice=answer.notice or "",
    )


class FactRow(NamedTuple):
    name: str
    label: str
    value: str
    clause: str
    assumed: bool


def fact_rows(answer: Answer) -> list[FactRow]:
    """The facts given, then those assumed."""
    return _rows(answer, answer.facts | answer.assumed)


def _rows(answer: Answer, written: Mapping[str, str]) -> list[FactRow]:
    facts, today = vocabulary().facts, answer.today or date.today()
    return [
        fact_row(name, read_reply(facts[name], text, today), name in answer.assumed)
        for name, text in written.items()
    ]


def fact_row(name: str, value: Value, assumed: bool = False) -> FactRow:
    fact = vocabulary().facts[name]
    return FactRow(name, fact.label, fact.shown(value), fact.stated(value), assumed)


def short_label(citation: Citation) -> str:
    if citation.level != "local" or not citation.lines:
        return citation.label
    if citation.ref is None:
        return f"“{citation.title}”, unnumbered"
    return f"§ {citation.ref}" + (", unconfirmed" if citation.basis == "estimated" else "")


def standing(citation: Citation) -> str:
    """What a citation is, in a word or two."""
    if citation.deciding:
        return "decides"
    return "advice, not law" if citation.level == "advice" else _LEVELS.get(citation.level, "").lower()


def provenance(citation: Citation) -> str:
    """How its number or its content is known, where that needs saying."""
    if citation.basis == "secondary" and citation.level != "advice":
        return "Taken from an account of this law, not from its own text."
    if citation.basis == "unnumbered":
        return "Our copy does not show this provision's number."
    return f"How the number is known: {citation.evidence}" if citation.evidence else ""


def _sources(citations: Iterable[Citation]) -> str:
    return "; ".join(dict.fromkeys(map(short_label, citations)))


def _line(finding: Finding, citations: Mapping[str, Citation]) -> Line:
    cited = [citations[name] for name in finding.cites]
    if finding.kind == "advice":
        lead = "Advice"
    elif finding.role == "warning":
        lead = "Caution"
    else:
        lead = _LEVELS.get(cited[0].level, "") if cited else ""
    return Line(finding.text, lead, sources=_sources(cited), cites=finding.cites)


def _reading(citation: Citation) -> Line:
    return Line(citation.summary, citation.title, sources=short_label(citation), cites=(citation.id,))


def _figure(figure: Figure) -> Line:
    text = figure.text + (f" ({figure.status})" if figure.status else "")
    return Line(text, figure.label, detail=capitalized(figure.working or ""), cites=figure.cites)


def _branch(branch: Branch, answer: Answer, citations: Mapping[str, Citation]) -> list[Line]:
    figures = [_figure(figure) for figure in branch.figures if figure not in answer.figures]
    details = [f"{line.lead}: {line.text}".removesuffix(".") + "." for line in figures]
    cites = tuple(dict.fromkeys(name for finding in branch.findings for name in finding.cites))
    return [
        Line(
            f"{BADGES[branch.verdict].sign} {branch.headline}",
            branch.when,
            detail=" ".join([*(finding.text for finding in branch.findings), *details]),
            sources=_sources(citations[name] for name in cites),
            cites=cites,
        )
    ]
