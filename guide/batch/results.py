"""The columns that are added to each row."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from guide.batch.grid import Cell
from guide.models import Answer
from guide.present.card import Line, card, fact_rows

HEADINGS = (
    "verdict",
    "headline",
    "urgent",
    "warnings",
    "values",
    "reasons",
    "understood",
    "assumed",
    "citations",
    "errors",
    "notice",
)
NOT_BINDING = "This is automated guidance. It does not bind the municipality."


class Entry(NamedTuple):
    """One row of the output. A title or an empty row has no answer."""

    label: str
    cells: Sequence[Cell]
    answer: Answer | None = None
    causes: Sequence[str] = ()
    """The answer's errors, each led by the cell that it is about."""
    is_header: bool = False
    overflow: Sequence[Cell] = ()
    """Cells past the last heading. They follow the results, so that a second run still sees the fault."""

    def results(self) -> dict[str, str]:
        """By heading."""
        return _results(self.answer, self.causes) if self.answer else {}

    def laid_out(self) -> list[Cell]:
        if self.is_header:
            return [*self.cells, *HEADINGS]
        added = self.results()
        return [*self.cells, *(added.get(heading, "") for heading in HEADINGS), *self.overflow]


def causes(answer: Answer, places: Mapping[str, str] | None = None) -> list[str]:
    return [
        cause if name == "request" else f"{(places or {}).get(name, name)}: {cause}"
        for name, cause in answer.errors.items()
    ]


def earlier_results(headings: Sequence[str]) -> set[int]:
    """The columns that an earlier run added, which this run replaces."""
    last = {heading.strip().lower(): at for at, heading in enumerate(headings)}
    if not {"verdict", "headline"} <= last.keys():
        return set()
    return {last[heading] for heading in HEADINGS if last.get(heading, -1) >= last["verdict"]}


def _results(answer: Answer, errors: Sequence[str]) -> dict[str, str]:
    shown = card(answer)
    sections = {section.key: section.lines for section in shown.sections}
    reasons = sections.get("reasons", ())
    cautions = {finding.text for finding in answer.findings if finding.role in ("warning", "safe_course")}
    facts = fact_rows(answer)
    case = [f"{name}: {value}" for name, value in (("Place", answer.place), ("Topic", answer.topic)) if value]
    deciding = {citation.label: " (decides)" for citation in answer.citations if citation.deciding}
    cited = deciding | {citation.label: deciding.get(citation.label, "") for citation in answer.citations}
    return {
        "verdict": answer.verdict or "",
        "headline": answer.headline or answer.note or (answer.question.text if answer.question else ""),
        "urgent": _joined(shown.urgent),
        "warnings": _joined(line for line in reasons if line.text in cautions),
        "values": "; ".join(f"{line.lead}: {line.text}" for line in sections.get("figures", ())),
        "reasons": _joined(
            [*(line for line in reasons if line.text not in cautions), *sections.get("branches", ())]
        ),
        "understood": "; ".join(case + [f"{row.label}: {row.value}" for row in facts if not row.assumed]),
        "assumed": "; ".join(row.clause for row in facts if row.assumed),
        "citations": "; ".join(label + role for label, role in cited.items()),
        "errors": " ".join(errors),
        "notice": answer.notice or NOT_BINDING,
    }


def _joined(lines: Iterable[Line]) -> str:
    return " ".join(
        (f"{line.lead}: " if line.lead else "")
        + " ".join(filter(None, (line.text, line.detail, line.sources and f"[{line.sources}]")))
        for line in lines
    )
