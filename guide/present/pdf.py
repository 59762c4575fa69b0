"""A handout as a tagged PDF. Its words reach the template as data, so none of them can act as markup."""

import json
import re
from importlib.resources import files
from typing import Any

import typst

from grammar.values import spoken
from guide.answers.sheet.milestones import Timeline
from guide.errors import Refusal
from guide.present.card import Line
from guide.present.handout import Handout
from guide.present.text import printable
from guide.present.timeline import SCALE_WIDTH, milestone_line, numbered, remark_lines, scale

# Latin letters, common punctuation, and the signs of the verdicts. The built-in fonts have them all.
_RARE = re.compile("[^ -~\xa0-\u017f\u2010-\u2015\u2018-\u2022\u2026\u2032\u2033≤≥▲●○◆✓✗]")


def as_pdf(handout: Handout) -> bytes:
    """The built-in fonts give the same page everywhere. The system's are tried only for letters they lack."""
    sheet = json.dumps(_sheet(handout), ensure_ascii=False)
    spelled_out = _RARE.sub(lambda found: f"[U+{ord(found[0]):04X}]", sheet)
    template = files(__package__).joinpath("handout.typ").read_bytes()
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
    raise Refusal(f"The PDF could not be made: {cause}. A .txt file holds the same answer.")


def _sheet(handout: Handout) -> dict[str, Any]:
    shown, timeline = handout.card, handout.timeline
    return {
        "title": _clean(handout.title),
        "place": _clean(handout.place),
        "answered": spoken(handout.today),
        "sign": shown.badge.sign if shown.badge else "",
        "headline": _clean(shown.headline),
        "urgent": list(map(_line, shown.urgent)),
        "sections": [
            {
                "key": section.key,
                "title": _clean(section.title),
                "lines": list(
                    map(
                        _line,
                        remark_lines(timeline) if timeline and section.key == "timeline" else section.lines,
                    )
                ),
            }
            for section in shown.sections
        ],
        "timeline": timeline and _timeline(timeline),
        "notice": _clean(shown.notice),
    }


def _timeline(timeline: Timeline) -> dict[str, Any]:
    marks = scale(timeline) if timeline.dated else []
    return {
        "scale": [{"at": place / (SCALE_WIDTH - 1), "number": number} for place, number in marks],
        "rows": [
            _line(milestone_line(one, number))
            | {"number": number, "lead": spoken(one.when) if one.when else one.stage, "planned": one.planned}
            for number, one in numbered(timeline)
        ],
    }


def _line(line: Line) -> dict[str, Any]:
    return {name: _clean(getattr(line, name)) for name in ("lead", "text", "detail", "sources")}


def _clean(text: str) -> str:
    return " ".join(printable(text).split()).replace("§ ", "§\xa0")
