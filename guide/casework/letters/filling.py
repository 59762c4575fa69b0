"""Fills a template. Only the template's own text is read for markup, never what is put into it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grammar.translation import _
from guide.casework.letters.model import BLANKS, LONG_BLANKS, SIGNATURE, Block, Grounds, Letter, Run, Style
from guide.errors import Refusal
from guide.present.text import printable
from knowledge.files import load
from knowledge.letters import Template

LONGEST_FILL = 6000

_FIELD = re.compile(r"\{(\w*)\}")
_MARKUP = re.compile(r"(\{\w*\}|\[[^\[\]]+\])")
_HEADING = "# "
_SIGNATURE = "signature"
_ROOM = 2


def filled(path: Path, grounds: Grounds, given: Mapping[str, str]) -> Letter:
    template = load(Template, path)
    named = list(dict.fromkeys(_FIELD.findall(template.body)))
    if strange := [name for name in named if name not in (*grounds.fields, *BLANKS, _SIGNATURE)]:
        known = ", ".join(dict.fromkeys((*grounds.fields, *BLANKS, _SIGNATURE)))
        raise Refusal(f"{path}: there is no field {{{strange[0]}}}. The fields are: {known}.")
    if lacking := [name for name in grounds.needs if name not in named]:
        raise Refusal(f"{path} leaves out {{{lacking[0]}}}, which this place's ordinance requires.")
    blanks = [name for name in named if name in BLANKS and name not in grounds.fields]
    supplied = _checked(given, blanks)
    fields = {**grounds.fields, **supplied}
    paragraphs = re.split(r"\n\s*\n", template.body.strip())
    blocks = tuple(block for paragraph in paragraphs for block in _blocks(paragraph, fields))
    unfilled = tuple(name for name in blanks if name not in supplied)
    return Letter(_clean(template.title), blocks, tuple(map(_clean, grounds.reminders)), unfilled)


def runs(line: str, fields: Mapping[str, str | Sequence[Block]]) -> tuple[Run, ...]:
    def run(at: int, piece: str) -> Run:
        name = piece[1:-1]
        if at % 2 == 0:
            return Run(_clean(piece))
        if piece.startswith("["):
            return Run(_clean(name), blank=True)
        if name == _SIGNATURE:
            return SIGNATURE
        if name not in fields:
            return Run(BLANKS.get(name, name), blank=True, room=_ROOM * (name in LONG_BLANKS))
        if not isinstance(text := fields[name], str):
            raise Refusal(f"In a template, {{{name}}} must be a paragraph by itself.")
        return Run(_clean(text))

    return tuple(run(at, piece) for at, piece in enumerate(_MARKUP.split(line)) if piece)


def _blocks(paragraph: str, fields: Mapping[str, str | Sequence[Block]]) -> Iterator[Block]:
    if (alone := _FIELD.fullmatch(paragraph)) and not isinstance(listed := fields.get(alone[1], ""), str):
        for block in listed:
            cleaned = (tuple(run._replace(text=_clean(run.text)) for run in line) for line in block.lines)
            yield block._replace(lines=tuple(cleaned))
        return
    style: Style = "heading" if paragraph.startswith(_HEADING) else "text"
    lines = paragraph.removeprefix(_HEADING).splitlines()
    applying = [line for line in lines if all(fields.get(name) != "" for name in _FIELD.findall(line))]
    if applying:
        yield Block(style, tuple(runs(line, fields) for line in applying))


def _checked(given: Mapping[str, str], blanks: Sequence[str]) -> dict[str, str]:
    for name, text in given.items():
        if name not in blanks:
            raise Refusal(f"This letter has no blank {name[:40]!r}. Its blanks are: {', '.join(blanks)}.")
        if len(text) > LONGEST_FILL:
            reason = _("“{blank}” may have {most:,} characters at most.")
            raise Refusal(reason.format(blank=_(BLANKS[name]), most=LONGEST_FILL))
    return {name: text for name, raw in given.items() if (text := _clean(raw).strip())}


def _clean(text: str) -> str:
    """Word's XML cannot hold the last two code points of the basic plane, nor any control character."""
    return re.sub("[\ufffe\uffff]", " ", printable(text.replace("\r\n", "\n"))).replace("§ ", "§\xa0")
