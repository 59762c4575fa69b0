"""Reads a text as sentences, each with the heading and the lead-ins that it stands under."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from guide.law.wording.normal_form import Unwrapper, has_words, sentence_spans
from guide.law.wording.outlining import Paragraph

_LONGEST_CATCH_LINE = 8
_LONGEST_UNLABELED_ITEM = 200
_LONGEST_LEAD_IN = 400
_DEEPEST_SETTING = 8
_OPERATIVE = re.compile(
    r"\b(shall(?! mean| include| have| be defined)|must|(is|are) (prohibited|unlawful|exempt))\b"
)


class Sentence(NamedTuple):
    words: str
    start: int
    """Its position in the text."""
    setting: tuple[str, ...]
    """The section's heading, and then each lead-in above it, the nearest last."""
    section: int
    division: int
    """Which section and which article it is in, counted from the top."""


def sentences_of(text: str, paragraphs: list[Paragraph]) -> Iterator[Sentence]:
    unwrapped, has_headings = Unwrapper(text), any(one.kind == "section" for one in paragraphs)
    section = division = 0
    heading, follows_heading = "", False
    above: tuple[str, ...] = ()  # What a list that began here would stand under.
    lists: dict[int, tuple[str, ...]] = {}
    unlabeled_list: tuple[str, ...] = ()
    number = ""
    numbered: dict[
        str, tuple[str, ...]
    ] = {}  # Under each section's number, what its decimal parts stand under.
    for one, following in zip_longest(paragraphs, paragraphs[1:]):
        if one.kind == "section":
            numbered[number], number = above, one.number
            parent = number.rpartition(".")[0]
            if parent and parent in numbered and one.body == one.end:
                above = unlabeled_list = numbered[parent]
                continue
        if one.kind != "text":
            title = unwrapped(text[one.body : one.end])
            is_term = one.kind == "term" and not _gives_orders(text, following)
            heading = heading if is_term else title
            section += not is_term or not has_headings
            division += one.kind == "division" and not one.number.startswith("Division")
            above = unlabeled_list = (f"{title} means",) if is_term else ()
            follows_heading = True
            continue
        if one.labels:
            if one.path[-1].position == 1:
                lists[len(one.path)] = above
            leads, unlabeled_list = lists.get(len(one.path), ()), ()
        else:
            is_item = one.end - one.body <= _LONGEST_UNLABELED_ITEM or (above == unlabeled_list)
            leads = unlabeled_list = unlabeled_list if is_item else ()
            if not has_headings and not leads and not follows_heading:
                section, heading = section + 1, ""
        spans = [span for span in sentence_spans(text, one.body, one.end) if has_words(text[slice(*span)])]
        said = [unwrapped(text[start:end]) for start, end in spans]
        for index, (words, (start, _)) in enumerate(zip(said, spans, strict=True)):
            yield Sentence(words, start, (heading, *leads), section, division)
            is_short = len(words.split()) <= _LONGEST_CATCH_LINE and not _OPERATIVE.search(words)
            if not index and len(said) > 1 and is_short:
                leads = (*leads, words)
        follows_heading = False
        above = (*leads, *(words[-_LONGEST_LEAD_IN:] for words in said[-1:]))[-_DEEPEST_SETTING:]
        if said and re.search(r":\W*$", said[-1]):
            unlabeled_list = above


def _gives_orders(text: str, paragraph: Paragraph | None) -> bool:
    """A line in capitals above such a paragraph is a heading, and not a defined term."""
    if not paragraph:
        return False
    start, end = sentence_spans(text, paragraph.body, paragraph.end)[0]
    return bool(_OPERATIVE.search(text, start, end))
