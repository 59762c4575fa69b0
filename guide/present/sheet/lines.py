"""The kinds of line that the summary and the detail share."""

from collections.abc import Iterable

from grammar.prose import listed
from grammar.translation import _
from guide.models import Answer, Figure, Finding
from guide.present.card import Line, card, sources
from knowledge.vocabulary import vocabulary


def finding_lines(findings: Iterable[Finding], whole: Answer) -> list[Line]:
    """In the order given. `whole` holds their citations."""
    alone = (Answer(findings=(finding,), citations=whole.citations) for finding in findings)
    return [line for shown in map(card, alone) for section in shown.sections for line in section.lines]


def sourced(line: Line, cites: Iterable[str], whole: Answer) -> Line:
    citations = {citation.id: citation for citation in whole.citations}
    names = tuple(dict.fromkeys(cites))
    return line._replace(sources=sources(citations[name] for name in names), cites=names)


def judged_figures(part: Answer, whole: Answer) -> list[Figure]:
    """A part's figures as the whole sheet has them, where the proposals are judged."""
    judged = {figure.name: figure for figure in whole.figures if figure.proposed}
    return [judged.get(figure.name, figure) for figure in part.figures]


def figure_text(figure: Figure) -> str:
    return f"{figure.text} ({figure.status})" if figure.status else figure.text


def facts_named(names: Iterable[str]) -> str:
    facts = [vocabulary().facts[name] for name in names]
    return listed([_(fact.noun) if fact.noun else f"“{_(fact.label)}”" for fact in facts])
