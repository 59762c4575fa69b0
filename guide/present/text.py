"""Cards, questions and citations as plain text."""

import re
import textwrap
from collections.abc import Iterable

from grammar.translation import _
from guide.answers.case import matter_title
from guide.models import Answer, Citation
from guide.present.card import (
    Card,
    Line,
    Section,
    card,
    fact_rows,
    further,
    marked_heading,
    provenance,
    standing,
)
from guide.present.glance import glance

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BULLET = re.compile(r"^ *(?:(?:[^\w\s“§]|\d+\.) )?")


def printable(text: str) -> str:
    """Control characters in what someone typed must not drive the terminal."""
    return _CONTROLS.sub(" ", text)


def wrapped(text: str, width: int) -> str:
    """Wraps each line under its own indent or bullet. A width of 0 leaves the lines whole."""

    def wrap(line: str) -> str:
        indent = " " * (len(line) - len(_BULLET.sub("", line)))
        bound = line.replace("§ ", "§\xa0")  # The sign stays with its number.
        rows = textwrap.fill(
            bound, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
        return rows.replace("§\xa0", "§ ")

    return "\n".join(map(wrap, text.split("\n"))) if width else text


def line_text(line: Line, bullet: str = "") -> str:
    text = f"{line.lead}: {line.text}" if line.lead else line.text
    sources = f" [{line.sources}]" if line.sources else ""
    return bullet + text + (f"\n{textwrap.indent(line.detail, '  ')}" if line.detail else "") + sources


def _in_columns(line: Line) -> Line:
    return line._replace(detail=line.table.aligned()) if line.table else line


def urgent_text(shown: Card) -> str:
    return "\n".join(line_text(line, "! ") for line in shown.urgent)


def headline_text(shown: Card) -> str:
    return f"{shown.badge.sign} {shown.headline}" if shown.badge else shown.headline


def card_text(shown: Card, drawings: bool = True) -> str:
    """All but the notice, which closes whatever the card is part of."""
    return paragraphs(urgent_text(shown), headline_text(shown), sections_text(shown.sections, drawings))


def sections_text(sections: Iterable[Section], drawings: bool = True) -> str:
    blocks = []
    for section in sections:
        if section.key != "background":
            bullet = "- " if section.title or section.key == "branches" else ""
            shown_lines = [_in_columns(line) if drawings else line for line in section.lines]
            lines = [line_text(line, bullet) for line in shown_lines if drawings or not line.drawing]
            blocks.append("\n".join([f"{section.title}:", *lines] if section.title else lines))
    return paragraphs(*blocks)


def answer_text(answer: Answer) -> str:
    """The whole answer and those to any further questions, to be read with no conversation around them."""
    others = (
        paragraphs(f"--- {matter_title(other.topic)} ---", _one_answer(other))
        for other in answer.also
        if other.topic and other.verdict
    )
    return paragraphs(_one_answer(answer), *others, card(answer).notice)


def _one_answer(answer: Answer) -> str:
    """What to act on comes first."""
    shown, also = (
        card(answer if answer.verdict else answer.model_copy(update={"reading": ()})),
        further(answer),
    )
    parts = glance(shown)
    given = [f"- {row.label}: {row.value}" for row in fact_rows(answer) if not row.assumed]
    deciding = citations_text((citation for citation in answer.citations if citation.deciding), marked=True)
    elsewhere = [
        *(line_text(line, "- ") for line in shown.background if not line.cites),
        *dict.fromkeys(
            f"- {one.label}: {one.address}"
            for one in answer.citations
            if one.level in ("state", "federal") and one.address and not one.deciding
        ),
    ]
    return paragraphs(
        urgent_text(shown),
        answer.note or "",
        headline_text(shown),
        sections_text(parts.first),
        "" if answer.verdict else citations_text(answer.reading),
        sections_text([also] if also.lines else []),
        shown.legend,
        sections_text((*parts.then, *parts.folded)),
        _titled(_("Facts given:"), *given) if answer.verdict else "",
        _titled(_("The law:"), deciding),
        _titled(_("Other law:"), *elsewhere),
    )


def _titled(title: str, *lines: str) -> str:
    return "\n".join([title, *lines]) if any(lines) else ""


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def citations_text(citations: Iterable[Citation], in_full: bool = False, marked: bool = False) -> str:
    """`marked` is for beside a card, whose legend says what the mark on a number means."""

    def one(citation: Citation) -> str:
        role = f" ({standing(citation)})" if standing(citation) else ""
        label = marked_heading(citation) if marked else citation.label
        lines = [citation.summary]
        if citation.wording:
            lines += _("Wording: “{words}”").format(words=citation.wording).split("\n")
        if in_full:
            lines += [provenance(citation), citation.address or "", _("Id: {id}").format(id=citation.id)]
        elif citation.level != "local":
            lines.append(citation.address or "")
        return "\n  ".join([f"{label}: {citation.title}{role}", *filter(None, lines)])

    return ("\n\n" if in_full else "\n").join(map(one, citations))


def gist(shown: Card) -> str:
    """The headline, the figures and whom to ask: enough for someone who asks again."""
    lines = [*shown.lines("figures"), *shown.lines("next")[-1:]]
    return "\n".join(filter(None, [shown.headline, *map(line_text, lines)]))
