"""The same facts in every place, side by side."""

from typing import NamedTuple

from guide.answers.case import Case
from guide.answers.headlines import BADGES, Badge
from guide.answers.respond import respond
from guide.conversation.state import PROJECT, topic_title
from guide.law.library import places
from guide.models import Answer
from guide.present.card import Line, card, fact_row
from guide.present.text import line_text, paragraphs

_COMPARED = ("reasons", "figures", "branches")


class Column(NamedTuple):
    place: str
    badge: Badge
    headline: str
    lines: tuple[Line, ...]
    answer: Answer


class Comparison(NamedTuple):
    title: str
    facts: str
    columns: tuple[Column, ...]


def compare(case: Case) -> Comparison:
    topic = "permit" if case.topic == PROJECT else case.topic or ""
    rows = [fact_row(name, value) for name, value in case.facts.items()]
    given = "; ".join(f"{row.label}: {row.value}" for row in rows) or "No facts given"
    return Comparison(
        title=topic_title(topic),
        facts=f"{given}. Each answer holds only in its own place, and none binds the municipality.",
        columns=tuple(
            _column(place.title, respond(case._replace(place=name, topic=topic), interview=False))
            for name, place in places().items()
        ),
    )


def _column(title: str, answer: Answer) -> Column:
    shown = card(answer)
    lines = [line for section in shown.sections if section.key in _COMPARED for line in section.lines]
    return Column(
        title, BADGES[answer.verdict or "not_covered"], shown.headline, (*shown.urgent, *lines), answer
    )


def comparison_text(comparison: Comparison) -> str:
    columns = (
        "\n".join(
            [
                f"{column.place}: {column.badge.sign} {column.headline}",
                *(line_text(line, "- ") for line in column.lines),
            ]
        )
        for column in comparison.columns
    )
    return paragraphs(f"{comparison.title}\n{comparison.facts}", *columns)
