"""Divides a text into headings and paragraphs, each with its section and its place in the lists."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal

from grammar.outline import Level, Opening, nested, read_opening, readings
from guide.law.wording.normal_form import sentence_spans

_LONGEST_WRAPPED_LINE = 170
_LONGEST_HEADING = 140
_FINISHED = re.compile(
    r"([.:;?!|\]][\"”’)]?|[;,] (and|or|and/or)|[ -]\d{4}\)+)$"
)  # Or a note of its history.
_PAGE_NUMBER = re.compile(r"(?i)page \d+( of \d+)?|- ?\d+ ?-")
_SHORTEST_RUN_ON = 300
_RUN_ON_LABEL = re.compile(
    r"(?:(?<=[.:;])|(?<=[;,] and)|(?<=[;,] or))"
    r" +(?=(?P<label>\(\w{1,3}\)|\w{1,3}[.)])(?P<gap> +)(?P<next>\S?))"
    r"|(?<=[.:;\"”)]) {4,}(?=\S)"
)


@dataclass(eq=False)
class Paragraph:
    """`start`, `body` and `end` are positions in the text. The number or labels lie before `body`."""

    kind: Literal["division", "section", "term", "text"]
    start: int
    body: int
    end: int
    number: str = ""
    labels: tuple[str, ...] = ()
    path: tuple[Level, ...] = ()
    in_definition: bool = False
    section: "Paragraph | None" = field(default=None, repr=False)


def lines_of(text: str) -> Iterator[tuple[int, int]]:
    """Where each line's first and last printed characters stand."""
    return (match.span() for match in re.finditer(r"\S(?:[^\n]*\S)?", text))


def unfolded(text: str) -> str:
    """Starts a line at each label that runs on within a paragraph. Only spaces are replaced."""
    lines = text.split("\n")
    return "\n".join(map(_unfolded, lines))


def _unfolded(line: str) -> str:
    """A label set off by one space must open a sentence, in a list that runs on in one long line."""
    gaps = list(_RUN_ON_LABEL.finditer(line))
    levels = {gap: readings(gap["label"]) if gap["label"] else [] for gap in gaps}
    own = [level for label in read_opening(line).labels for level in readings(label)]
    present = {(one.style, one.position) for some in (own, *levels.values()) for one in some}

    is_long = len(line) >= _SHORTEST_RUN_ON

    def breaks(gap: re.Match[str]) -> bool:
        in_list = any((one.style, one.position + step) in present for one in levels[gap] for step in (-1, 1))
        set_off = levels[gap] and (len(gap["gap"]) > 1 or (in_list and is_long and gap["next"].isupper()))
        return bool(set_off) or len(gap[0]) > 3

    cuts = [gap.span() for gap in gaps if breaks(gap)]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(line)]
    return "\n".join(line[start:end] for start, end in zip(starts, ends, strict=True))


def is_row(line: str) -> bool:
    return "|" in line or "\t" in line


def outline(text: str, breaks: Collection[int] = (), runs_on: Collection[int] = ()) -> list[Paragraph]:
    """`breaks` and `runs_on` are the starts of lines known to open a paragraph, or to continue a sentence."""
    lines = list(lines_of(text))
    lengths = sorted(end - start for start, end in lines)
    outliner = _Outliner(text, lengths[len(lengths) * 9 // 10] if lengths else 0)
    for start, end in lines:
        if start in runs_on and outliner.found and not is_row(text[start:end]):
            outliner.extend(start, end)
        else:
            outliner.read(start, end, start in breaks)
    _place(outliner.found)
    return outliner.found


class _Outliner:
    def __init__(self, text: str, width: int) -> None:
        self._text = text
        self._width = width
        self._line = ""
        self._numbers: set[str] = set()
        self.found: list[Paragraph] = []

    def read(self, start: int, end: int, known_break: bool) -> None:
        line, last = self._text[start:end], self.found[-1] if self.found else None
        if last and last.kind == "text" and _PAGE_NUMBER.fullmatch(line):
            return
        opening = read_opening(line)
        fresh = known_break or last is None or self._breaks_before(start, line)
        may_open = fresh or (last and last.kind != "text") or _FINISHED.search(self._line[-12:])
        if opening.kind in ("section", "division") and self._is_heading(opening, line, bool(may_open)):
            self._heading(opening, start, end)
        elif opening.kind == "item" and (may_open or opening.rest == len(line)):
            if last and last.labels and last.body == last.end:
                last.labels, last.body, last.end = last.labels + opening.labels, start + opening.rest, end
            else:
                self.found.append(Paragraph("text", start, start + opening.rest, end, labels=opening.labels))
        elif last and last.body == last.end and (last.labels or (not known_break and _is_title(line))):
            last.body, last.end = start, end
        elif may_open and _is_term(line):
            self.found.append(Paragraph("term", start, start, end))
        elif fresh or last is None:
            self.found.append(Paragraph("text", start, start, end))
        else:
            last.end = end
        self._line = line

    def extend(self, start: int, end: int) -> None:
        self.found[-1].end = end
        self._line = self._text[start:end]

    def _breaks_before(self, start: int, line: str) -> bool:
        last, finished = self.found[-1], bool(_FINISHED.search(self._line[-12:]))
        if is_row(line) or is_row(self._line[last.body - last.start if last.labels else 0 :]):
            return True
        if line[0].islower() and not finished:
            return False
        if last.kind != "text" or self._text.count("\n", last.end, start) > 1:
            return True
        if self._width > _LONGEST_WRAPPED_LINE:
            return True
        room = len(self._line) + len(line.split(maxsplit=1)[0]) < self._width * (0.9 if finished else 0.6)
        return room and not line[0].islower()

    def _is_heading(self, opening: Opening, line: str, may_open: bool) -> bool:
        title = line[opening.rest :]
        if is_row(title) or (not title and opening.kind == "section" and not may_open):
            return False
        if opening.kind == "division" or title[:1].islower():
            return may_open and (not title or _is_title(title))
        return may_open or (opening.signed and _is_title(title) and not self._line[-1:].islower())

    def _heading(self, opening: Opening, start: int, end: int) -> None:
        """A section's first sentence may follow its title on the same line, or stand in the title's place.

        6.1 within section 6 is a paragraph, however short, and has no title.
        """
        body = start + opening.rest
        _, after = sentence_spans(self._text, body, end)[0]
        if label := re.search(r"(?<=\.)\s+(?=\(\w\)\s)", self._text[body:after]):
            after = body + label.end()
        title = self._text[body:after].rstrip()
        is_part = not opening.signed and opening.number.rpartition(".")[0] in self._numbers
        if opening.kind == "section":
            self._numbers.add(opening.number)
        if is_part or (title and not _is_title(title)):
            title, after = "", body
        kind: Literal["division", "section"] = "division" if opening.kind == "division" else "section"
        self.found.append(Paragraph(kind, start, body, body + len(title), opening.number))
        if after < end:
            rest = read_opening(self._text[after:end])
            self.found.append(
                Paragraph("text", after, after + rest.rest * bool(rest.labels), end, labels=rest.labels)
            )


def _is_title(line: str) -> bool:
    words = len(line.split())
    sentence = re.search(r"\b(shall|means)\b" if words <= 12 else r"\b(shall|means|must|may|is|are)\b", line)
    return len(line) <= _LONGEST_HEADING and not sentence and not read_opening(line).labels


def _is_term(line: str) -> bool:
    """A line in capitals: a defined term, or a heading with no number."""
    if len(line) > _LONGEST_HEADING or line[-1] in ".,;" or is_row(line):
        return False
    bare = re.sub(r"\([^()]*\)|\b(or|and)\b", "", line)
    return bare.isupper() and bool(re.search(r"[A-Z]{2}", bare))


def _place(paragraphs: list[Paragraph]) -> None:
    section: Paragraph | None = None
    path: tuple[Level, ...] = ()
    in_definition = False
    for paragraph in paragraphs:
        if paragraph.kind != "text":
            path, in_definition = (), paragraph.kind == "term"
        if paragraph.kind in ("section", "division"):
            section = paragraph if paragraph.kind == "section" else None
        for label in paragraph.labels:
            path = nested(path, label)
        paragraph.path, paragraph.section, paragraph.in_definition = path, section, in_definition
