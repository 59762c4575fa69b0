"""A handout as a tagged PDF. Its words reach the template as data, so none of them can act as markup."""

import json
import re
from importlib.resources import files
from typing import Any

import typst

from grammar.translation import _
from guide.answers.sheet.milestones import Timeline
from guide.errors import Refusal
from guide.present.card import Line, Section
from guide.present.handout import Handout
from guide.present.sheet.layout import in_summary
from guide.present.sheet.timeline import SCALE_WIDTH, numbered, remark_lines, scale, short_line
from guide.present.text import printable
from knowledge.catalogs import speaking

# Latin letters, common punctuation, and the signs of the verdicts. The built-in fonts have them all.
_RARE = re.compile("[^ -~\xa0-\u017f\u2010-\u2015\u2018-\u2022\u2026\u2032\u2033≤≥▲●○◆✓✗]")


def as_pdf(*handouts: Handout) -> bytes:
    """Each starts a page, in its own language."""
    sheets = []
    for handout in handouts:
        with speaking(handout.answer.lang):
            sheets.append(_contents(handout))
    return typeset(files(__package__).joinpath("handout.typ").read_bytes(), {"sheets": sheets})


def typeset(template: bytes, words: dict[str, Any]) -> bytes:
    """The built-in fonts give the same page everywhere. The system's are tried only for letters they lack."""
    sheet = json.dumps(words, ensure_ascii=False)
    spelled_out = _RARE.sub(lambda found: f"[U+{ord(found[0]):04X}]", sheet)
    for data, system_fonts in ((sheet, False), (sheet, True), (spelled_out, False)):
        try:
            made = typst.compile(
                template,
                sys_inputs={"sheet": data},
                ignore_system_fonts=not system_fonts,
                pdf_standards=["ua-1"],
            )
        except typst.TypstError as error:
            cause = str(error)
        else:
            if isinstance(made, bytes):
                return made
    raise Refusal(
        _("The PDF could not be made: {cause}. A .txt file holds the same answer.").format(cause=cause)
    )


def _contents(handout: Handout) -> dict[str, Any]:
    shown, timeline = handout.card, handout.timeline
    sections = [_section(section, timeline) for section in shown.sections]
    first = [not timeline or in_summary(section) for section in shown.sections]
    return {
        "lang": handout.answer.lang,
        "title": _clean(handout.title),
        "place": _clean(handout.place),
        "answered": handout.answered,
        "sign": shown.badge.sign if shown.badge else "",
        "headline": _clean(shown.headline),
        "urgent": list(map(_line, shown.urgent)),
        "first": [section for section, is_first in zip(sections, first, strict=True) if is_first],
        "rest": [section for section, is_first in zip(sections, first, strict=True) if not is_first],
        "timeline": timeline and _timeline(timeline),
        "notice": _clean(shown.notice),
        "words": {"today": _("Today"), "page": _("Page {number} of {count}"), "rest": _("The detail")},
    }


def _section(section: Section, timeline: Timeline | None) -> dict[str, Any]:
    lines = remark_lines(timeline) if timeline and section.key == "timeline" else section.lines
    return {"key": section.key, "title": _clean(section.title), "lines": list(map(_line, lines))}


def _timeline(timeline: Timeline) -> dict[str, Any]:
    marks = scale(timeline) if timeline.dated else []
    return {
        "scale": [{"at": place / (SCALE_WIDTH - 1), "number": number} for place, number in marks],
        "rows": [
            _line(short_line(one)) | {"number": number, "planned": one.planned}
            for number, one in numbered(timeline)
        ],
    }


def _line(line: Line) -> dict[str, Any]:
    words = {name: _clean(getattr(line, name)) for name in ("lead", "text", "detail", "sources")}
    rows = line.table and [list(map(_clean, row)) for row in (line.table.heads, *line.table.rows)]
    return words | {"table": rows}


def _clean(text: str) -> str:
    return " ".join(printable(text).split()).replace("§ ", "§\xa0")
