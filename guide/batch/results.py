"""The columns that are added to each row."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from guide.batch.grid import Cell
from guide.models import Answer, Citation, Figure, Finding
from knowledge.vocabulary import vocabulary

_NOT_BINDING = "This is automated guidance. It does not bind the municipality."
_MORE_ASKED = "The verdict is for one question only. The others are answered under “also”."


class Results(NamedTuple):
    """Its fields' names are the headings."""

    verdict: str = ""
    headline: str = ""
    urgent: str = ""
    warnings: str = ""
    values: str = ""
    reasons: str = ""
    understood: str = ""
    assumed: str = ""
    citations: str = ""
    errors: str = ""
    notice: str = ""
    also: str = ""


class ResultRow(NamedTuple):
    """One row of the output. A title or an empty row has no answer."""

    label: str
    cells: Sequence[Cell]
    answer: Answer | None = None
    causes: Sequence[str] = ()
    """The answer's errors, each led by the cell that it is about."""
    is_header: bool = False
    overflow: Sequence[Cell] = ()
    """Cells past the last heading. They follow the results, so that a second run still sees the fault."""

    def laid_out(self) -> list[Cell]:
        if self.is_header:
            return [*self.cells, *Results._fields]
        added = results(self.answer, self.causes) if self.answer else Results()
        return [*self.cells, *added, *self.overflow]


def causes(answer: Answer, places: Mapping[str, str] | None = None) -> list[str]:
    return [
        cause if name == "request" else f"{(places or {}).get(name, name)}: {cause}"
        for name, cause in answer.errors.items()
    ]


def earlier_results(headings: Sequence[str]) -> set[int]:
    """The columns that an earlier run added, which this run replaces."""
    last = {heading.lower(): at for at, heading in enumerate(headings)}
    if not {"verdict", "headline"} <= last.keys():
        return set()
    return {last[heading] for heading in Results._fields if last.get(heading, -1) >= last["verdict"]}


def results(answer: Answer, errors: Sequence[str] = ()) -> Results:
    cited, facts = {citation.id: citation for citation in answer.citations}, vocabulary().facts
    urgent: list[str] = []
    reasons: list[str] = []
    warnings = [_MORE_ASKED] if answer.also else []
    columns = {"urgent": urgent, "warning": warnings, "safe_course": warnings, "reason": reasons}
    for finding in answer.findings:
        if finding.role in columns:
            columns[finding.role].append(_said(finding, cited))
    case = [f"{name}: {value}" for name, value in (("Place", answer.place), ("Topic", answer.topic)) if value]
    case += [f"{facts[name].label}: {facts[name].shown(value)}" for name, value in answer.facts.items()]
    return Results(
        verdict=answer.verdict or "",
        headline=answer.headline or answer.note or (answer.question.text if answer.question else ""),
        urgent=" ".join(urgent),
        warnings=" ".join(warnings),
        values="; ".join(map(_figure, answer.figures)),
        reasons=" ".join([*reasons, *_branches(answer, cited)]),
        understood="; ".join(case),
        assumed="; ".join([facts[name].stated(value) for name, value in answer.assumed.items()]),
        citations="; ".join(
            [one.label + " (decides)" if one.deciding else one.label for one in cited.values()]
        ),
        errors=" ".join(errors),
        notice=answer.notice or _NOT_BINDING,
        also="\n".join(map(_further, answer.also)),
    )


def _said(finding: Finding, cited: Mapping[str, Citation]) -> str:
    lead = "Advice: " if finding.kind == "advice" else "Caution: " if finding.role == "warning" else ""
    sources = "; ".join([_source(cited[name]) for name in finding.cites])
    return f"{lead}{finding.text} [{sources}]" if sources else lead + finding.text


def _source(citation: Citation) -> str:
    return f"§ {citation.ref}, unconfirmed" if citation.basis == "estimated" else citation.label


def _figure(figure: Figure) -> str:
    return f"{figure.label}: {figure.text}" + (f" ({figure.status})" if figure.status else "")


def _branches(answer: Answer, cited: Mapping[str, Citation]) -> Iterator[str]:
    for branch in answer.branches:
        yield f"{branch.when}: {branch.headline}"
        yield from (_said(finding, cited) for finding in branch.findings)
        yield from (f"{_figure(figure)}." for figure in branch.figures if figure not in answer.figures)


def _further(answer: Answer) -> str:
    """The answer to a further question in the row's text, in one cell."""
    found = results(answer, causes(answer))
    parts = (found.understood, found.headline, found.warnings, found.values, found.reasons, found.errors)
    assumed = f"Assumed: {found.assumed}" if found.assumed else ""
    return " | ".join(filter(None, (*parts, assumed)))
