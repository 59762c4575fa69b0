"""Cards, questions and citations as plain text."""

import re
import textwrap
from collections.abc import Iterable

from guide.models import Answer, Citation
from guide.present.card import Card, Line, card, fact_rows, provenance, standing

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Control characters in what someone typed must not drive the terminal."""
    return _CONTROLS.sub(" ", text)


def wrapped(text: str, width: int) -> str:
    """Wraps each line under its own indent or bullet. A width of 0 leaves the lines whole."""

    def wrap(line: str) -> str:
        indent = " " * len(re.split(r"(?=[^\s-])", line, maxsplit=1)[0])
        return textwrap.fill(
            line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )

    return "\n".join(map(wrap, text.split("\n"))) if width else text


def line_text(line: Line, bullet: str = "") -> str:
    text = f"{line.lead}: {line.text}" if line.lead else line.text
    sources = f" [{line.sources}]" if line.sources else ""
    return bullet + text + (f"\n{textwrap.indent(line.detail, '  ')}" if line.detail else "") + sources


def _in_columns(line: Line) -> Line:
    return line._replace(detail=line.table.aligned()) if line.table else line


def urgent_text(shown: Card) -> str:
    return "\n".join(line_text(line, "! ") for line in shown.urgent)


def card_text(shown: Card, drawings: bool = True) -> str:
    """All but the notice, which closes whatever the card is part of."""
    blocks = [urgent_text(shown), f"{shown.badge.sign} {shown.headline}" if shown.badge else shown.headline]
    for section in shown.sections:
        if section.key != "background":
            bullet = "- " if section.title or section.key == "branches" else ""
            shown_lines = [_in_columns(line) if drawings else line for line in section.lines]
            lines = [line_text(line, bullet) for line in shown_lines if drawings or not line.drawing]
            blocks.append("\n".join([f"{section.title}:", *lines] if section.title else lines))
    return paragraphs(*blocks)


def answer_text(answer: Answer) -> str:
    """The whole answer, to be read with no conversation around it."""
    given = [f"- {row.label}: {row.value}" for row in fact_rows(answer) if not row.assumed]
    deciding = citations_text(citation for citation in answer.citations if citation.deciding)
    return paragraphs(
        answer.note or "",
        card_text(card(answer)),
        "\n".join(["Facts given:", *given]) if given and answer.verdict else "",
        f"The law:\n{deciding}" if deciding else "",
        answer.notice or "",
    )


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def citations_text(citations: Iterable[Citation], in_full: bool = False) -> str:
    def one(citation: Citation) -> str:
        role = f" ({standing(citation)})" if standing(citation) else ""
        lines = [f"{citation.label}: {citation.title}{role}", f"  {citation.summary}"]
        if citation.wording:
            lines.append(f"  Wording: “{citation.wording}”".replace("\n", "\n  "))
        if in_full:
            lines += [
                f"  {more}" for more in (provenance(citation), citation.address, f"Id: {citation.id}") if more
            ]
        return "\n".join(lines)

    return ("\n\n" if in_full else "\n").join(map(one, citations))


def gist(shown: Card) -> str:
    """The headline, the figures and whom to ask: enough for someone who asks again."""
    lines = [line for section in shown.sections if section.key == "figures" for line in section.lines]
    lines += [line for section in shown.sections if section.key == "next" for line in section.lines[-1:]]
    return "\n".join(filter(None, [urgent_text(shown), shown.headline, *map(line_text, lines)]))
