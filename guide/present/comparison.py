"""The places' answers to one question, laid out side by side."""

from typing import NamedTuple

from grammar.translation import _
from guide.answers.case import Case, matter_title
from guide.answers.compare import in_every_place
from guide.answers.headlines import BADGES, Badge
from guide.law.library import places
from guide.models import Answer
from guide.present.card import Line, card, fact_row, footnote
from guide.present.text import line_text, paragraphs

_COMPARED = ("reasons", "figures", "branches")


class Column(NamedTuple):
    place: str
    badge: Badge
    headline: str
    lines: tuple[Line, ...]
    answer: Answer


class SideBySide(NamedTuple):
    title: str
    facts: str
    columns: tuple[Column, ...]


def comparison(case: Case) -> SideBySide:
    rows = [fact_row(name, value) for name, value in case.facts.items()]
    given = "; ".join(f"{row.label}: {row.value}" for row in rows) or _("No facts given")
    caution = _("Each answer holds only in its own place, and none binds the municipality.")
    answers = in_every_place(case)
    marks = footnote(citation for answer in answers.values() for citation in answer.citations)
    return SideBySide(
        title=matter_title(case.topic or ""),
        facts=f"{given}. {caution} {marks}".strip(),
        columns=tuple(_column(places()[name].title, answer) for name, answer in answers.items()),
    )


def _column(title: str, answer: Answer) -> Column:
    shown = card(answer)
    lines = [line for section in shown.sections if section.key in _COMPARED for line in section.lines]
    return Column(
        title, BADGES[answer.verdict or "not_covered"], shown.headline, (*shown.urgent, *lines), answer
    )


def comparison_text(compared: SideBySide) -> str:
    columns = (
        "\n".join(
            [
                f"{column.place}: {column.badge.sign} {column.headline}",
                *(line_text(line, "- ") for line in column.lines),
            ]
        )
        for column in compared.columns
    )
    return paragraphs(f"{compared.title}\n{compared.facts}", *columns)
