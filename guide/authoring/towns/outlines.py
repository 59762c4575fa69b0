"""Drafts a place's outline from its text."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from grammar.outline import subsection
from guide.errors import Refusal
from guide.law.citations import NO_SUMMARY
from guide.law.wording.normal_form import Stream, Unwrapper, has_words, opening_words
from guide.law.wording.outlining import Paragraph, is_row, lines_of, outline, unfolded

MOST_PROVISIONS = 3000
MOST_LINES = 10_000
LONGEST_PARAGRAPH = 20_000
_CHAPTER_ALONE = "Use the stormwater chapter alone."
_DEFINITION = re.compile(r"[\"“]?([A-Za-z][\w ()/-]{1,60}?)[.,:]?[\"”]? (?:shall )?means?\b")
_LONGEST_LEAD_IN = 4


def draft_outline(text: str) -> dict[str, Any]:
    """The content of outline.toml. No number is given that the text does not print."""
    text = unfolded(text)
    paragraphs, unwrapped = _paragraphs(text), Unwrapper(text)
    has_headings = any(one.kind == "section" for one in paragraphs)
    groups = list(_provisions(text, paragraphs))
    if len(groups) > MOST_PROVISIONS:
        raise Refusal(f"The text has more than {MOST_PROVISIONS:,} paragraphs. {_CHAPTER_ALONE}")
    sections: dict[str, Any] = {}
    provisions: dict[str, Any] = {}
    key, previous, line, counted_to = "", None, 1, 0
    for group in groups:
        first, heading = group[0], group[0].section
        said = [unwrapped(text[one.body : one.end]) for one in group]
        terms = _terms(first, said)
        title = terms[0].capitalize() if terms else opening_words(said[0])
        stands_alone = not has_headings and not first.labels and not terms
        if not key or heading is not previous or stands_alone:
            named = unwrapped(text[heading.body : heading.end]).rstrip(".") if heading else ""
            key = _unused(_slug(named or title), sections)
            numbered = {"number": heading.number, "basis": "printed"} if heading else {"basis": "unnumbered"}
            sections[key] = {"heading": named or title, **numbered}
        previous = heading
        labels = subsection(first.path) if first.labels else ""
        line, counted_to = line + text.count("\n", counted_to, first.start), first.start
        part = labels or (_slug(terms[0]) if terms else "")
        entry: dict[str, Any] = {"ref": heading.number + labels} if heading else {}
        entry |= {
            "lines": [line, line + text.count("\n", first.start, group[-1].end)],
            "title": title if part or key in provisions else sections[key]["heading"],
            "summary": " ".join(said[first.kind == "term" :]) if terms else NO_SUMMARY,
        }
        entry |= {"defines": terms} if terms else _idleness(first, said, has_headings)
        provisions[_unused(f"{key}/{part}" if part else key, provisions, "-" if part else "/")] = entry
    return {"format": 1, "section": sections, "provision": provisions}


def _paragraphs(text: str) -> list[Paragraph]:
    if sum(1 for _ in lines_of(text)) > MOST_LINES:
        raise Refusal(f"The text has more than {MOST_LINES:,} lines. {_CHAPTER_ALONE}")
    paragraphs = outline(text)
    if not any(one.kind == "section" for one in paragraphs) and "\n\n" not in text.strip():
        # Nothing shows where a section ends. One provision cut in two does less harm than two run together.
        paragraphs = outline(text, {gap.end() for gap in re.finditer(r"\.[ \t]*\n\s*(?=[A-Z])", text)})
    if any(one.end - one.start > LONGEST_PARAGRAPH for one in paragraphs):
        raise Refusal(
            f"The text has a paragraph of more than {LONGEST_PARAGRAPH:,} characters. "
            "Use a copy in which each paragraph starts a new line."
        )
    return paragraphs


def _provisions(text: str, paragraphs: list[Paragraph]) -> Iterator[list[Paragraph]]:
    """A table, a note of amendment, and a term's meaning and list stay with what introduces them."""
    group: list[Paragraph] = []
    for one in paragraphs:
        line = text[one.body : one.end]
        if group and one.kind == "text":
            defining = group[0].kind == "term" and (len(group) == 1 or one.labels)
            tabular = is_row(line) or re.match(r"Table\b|[^a-zA-Z]*$", line) or text[group[-1].end - 1] == "|"
            if defining or (not one.labels and (tabular or not has_words(line) or line[0].islower())):
                group.append(one)
                continue
        if group:
            yield group
        group = [] if one.number or not Stream(line).letters else [one]
    if group:
        yield group


def _idleness(first: Paragraph, said: list[str], has_headings: bool) -> dict[str, str]:
    """Why no rule need cite it, where that is plain."""
    if has_headings and not first.section:
        return {"idle": "history"}
    if len(" ".join(said).split()) <= _LONGEST_LEAD_IN and len(first.path) < 2:
        return {"idle": "lead-in"}
    return {}


def _terms(first: Paragraph, said: list[str]) -> list[str]:
    if first.kind == "term" and len(said) > 1:
        term = said[0]
    elif defined := _DEFINITION.match(said[0]):
        term = defined[1]
    else:
        return []
    return [name for part in re.split(r" or |[()]", term) if (name := part.strip(" :").casefold())]


def _slug(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", title.casefold())[:4]) or "part"


def _unused(name: str, taken: Collection[str], joint: str = "-") -> str:
    if name not in taken:
        return name
    return next(
        other for count in range(2, len(taken) + 3) if (other := f"{name}{joint}{count}") not in taken
    )
