"""An answer as a card: titled sections of lines, in the order in which every front end shows them."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from grammar.prose import capitalized, with_periods
from grammar.translation import N_, _
from grammar.values import Value
from guide.answers.case import matter_title
from guide.answers.closing import translation_notice
from guide.answers.headlines import BADGES, Badge
from guide.language.replies import read_reply
from guide.models import Answer, Branch, Citation, Figure, Finding, FindingRole
from guide.present.tables import Table
from knowledge.vocabulary import vocabulary

MARK = "*"
"""Follows a section number that is our estimate. The card's `legend` says so, once."""

_LEVELS = {"state": N_("State law"), "federal": N_("Federal law")}
_STANDINGS = {"state": N_("state law"), "federal": N_("federal law"), "advice": N_("advice, not law")}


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
    dated: bool = False
    """It gives a day by which something is due."""
    role: FindingRole | None = None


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
    legend: str = ""
    folded: tuple[str, ...] = ()
    """For a card with an order of its own, the keys of the sections that a small screen holds back."""

    @property
    def warnings(self) -> list[Line]:
        """Such as a clock that is running. Like what is urgent, they are shown while a question is open."""
        return [line for line in self.lines("reasons") if line.role == "warning"]

    @property
    def background(self) -> list[Line]:
        """What is shown with the law, and left off the card itself."""
        return self.lines("background")

    def lines(self, *keys: str) -> list[Line]:
        return [line for section in self.sections if section.key in keys for line in section.lines]


def card(answer: Answer) -> Card:
    citations = {citation.id: citation for citation in answer.citations}

    def lines(*roles: str) -> list[Line]:
        return [_line(finding, citations) for finding in answer.findings if finding.role in roles]

    steps = [Line(step) for step in answer.next_steps]
    if answer.office and answer.role != "staff":
        office = _("the {office}.").format(office=answer.office)
        steps.append(Line(office, _("Whom to ask"), detail=answer.contact or ""))
    sections = [
        ("reasons", "", lines("warning", "safe_course", "reason")),
        ("figures", "", [_figure(figure) for figure in answer.figures]),
        ("branches", "", [line for branch in answer.branches for line in _branch(branch, answer, citations)]),
        (
            "assumed",
            _("Assumed"),
            [Line(f"{capitalized(row.clause)}.", fact=row.name) for row in _rows(answer, answer.assumed)],
        ),
        ("instead", _("What to do instead"), lines("instead")),
        ("next", _("Next"), steps),
        *(
            ("checklist", one.title, [_line(item, citations) for item in one.items])
            for one in answer.checklists
        ),
        (
            "reading",
            _("Worth reading, though no answer"),
            [_reading(citation) for citation in answer.reading],
        ),
        ("notes", _("Also know"), lines("note")),
        ("background", _("Background"), lines("background")),
    ]
    return Card(
        urgent=tuple(lines("urgent")),
        badge=BADGES[answer.verdict] if answer.verdict else None,
        headline=answer.headline or "",
        sections=tuple(Section(key, title, tuple(found)) for key, title, found in sections if found),
        notice=(answer.notice or "").removesuffix(translation_notice()).rstrip(),
        legend=(footnote if answer.verdict else legend)((*answer.citations, *answer.reading)),
    )


def further(answer: Answer) -> Section:
    """Each further question's answer in a line or two, with its dates."""
    lines = []
    for other in answer.also:
        shown = card(other)
        dates = " ".join(f"{line.lead}: {line.text}." for line in shown.lines("figures") if line.dated)
        deciding = [one for one in other.citations if one.deciding]
        title = f"“{matter_title(other.topic or '')}”"
        lines += [Line(shown.headline, title, dates, sources(deciding))] if other.verdict else []
    return Section("also", _("You also asked"), tuple(lines))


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
    return FactRow(name, _(fact.label), fact.shown(value), fact.stated(value), assumed)


def short_label(citation: Citation) -> str:
    """For where it stands alone. On a card, use `sources`."""
    if citation.basis == "estimated" and citation.ref:
        return _("§ {number}, unconfirmed").format(number=citation.ref)
    if citation.level != "local" or not citation.lines:
        return citation.label
    if citation.ref:
        return f"§ {citation.ref}"
    return _("“{title}”, unnumbered").format(title=citation.english_title or citation.title)


def marked_label(citation: Citation) -> str:
    return f"§ {citation.ref}{MARK}" if _estimated(citation) else short_label(citation)


def marked_heading(citation: Citation) -> str:
    """An estimated number goes beside its section's heading, by which the official text can be searched."""
    return f"{marked_label(citation)}, “{citation.heading}”" if _estimated(citation) else citation.label


def sources(citations: Iterable[Citation]) -> str:
    return "; ".join(dict.fromkeys(map(marked_label, citations)))


def legend(citations: Iterable[Citation]) -> str:
    meaning = _("{mark} Number unconfirmed, so quote the section's heading too.").format(mark=MARK)
    return meaning if any(map(_estimated, citations)) else ""


def footnote(citations: Iterable[Citation]) -> str:
    """What stays in sight under a verdict while the notice is folded away."""
    return f"{legend(citations)} {translation_notice()}".strip()


def _estimated(citation: Citation) -> bool:
    return citation.basis == "estimated" and citation.ref is not None


def standing(citation: Citation) -> str:
    """What a citation is, in a word or two."""
    if citation.deciding:
        return _("decides")
    return _(_STANDINGS[citation.level]) if citation.level in _STANDINGS else ""


def provenance(citation: Citation) -> str:
    """How its number or its content is known, where that needs saying."""
    if citation.basis == "secondary" and citation.level != "advice":
        return _("Taken from an account of this law, not from its own text.")
    if citation.basis == "unnumbered":
        return _("Our copy does not show this provision's number.")
    known = _("How the number is known: {evidence}")
    return known.format(evidence=_(citation.evidence)) if citation.evidence else ""


def _line(finding: Finding, citations: Mapping[str, Citation]) -> Line:
    cited = [citations[name] for name in finding.cites]
    if finding.kind == "advice":
        lead = _("Advice")
    elif finding.role == "warning":
        lead = _("Caution")
    else:
        lead = _(_LEVELS[cited[0].level]) if cited and cited[0].level in _LEVELS else ""
    return Line(finding.text, lead, sources=sources(cited), cites=finding.cites, role=finding.role)


def _reading(citation: Citation) -> Line:
    words = citation.summary or _("Wording: “{words}”").format(words=citation.wording)
    return Line(words, citation.title, sources=marked_label(citation), cites=(citation.id,))


def _figure(figure: Figure) -> Line:
    text = figure.text + (f" ({figure.status})" if figure.status else "")
    working, dated = capitalized(figure.working or ""), figure.days_left is not None
    return Line(text, figure.label, detail=working, cites=figure.cites, dated=dated)


def _branch(branch: Branch, answer: Answer, citations: Mapping[str, Citation]) -> list[Line]:
    figures = [_figure(figure) for figure in branch.figures if figure not in answer.figures]
    details = [with_periods(f"{line.lead}: {line.text}") for line in figures]
    cites = tuple(dict.fromkeys(name for finding in branch.findings for name in finding.cites))
    return [
        Line(
            f"{BADGES[branch.verdict].sign} {branch.headline}",
            branch.when,
            detail=" ".join([*(finding.text for finding in branch.findings), *details]),
            sources=sources(citations[name] for name in cites),
            cites=cites,
        )
    ]
