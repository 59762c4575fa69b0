"""Finds the term that a message asks the meaning of."""

import re
from collections.abc import Iterator

from grammar.words import BREAKS
from guide.language.languages import as_typed
from guide.language.passage import Passage
from knowledge.lexicon import lexicon

_QUOTED = re.compile(r"""(?<!\w)["“‘']([^"“”‘’']{2,60})["”’'](?!\w)""")
_MOST_WORDS = 6


def find_term(text: str, passage: Passage, whole: Passage) -> str | None:
    """What is in quotes; else what is plainly asked about; else any word of the trade."""
    jargon = whole.covered("term")
    asked = list(_after_openers(passage))
    if quoted := _QUOTED.search(text):
        term = quoted[1].strip(" ?.,").lower()
        # The question may name only a part of what the story quotes.
        parts = (_wording(passage, one.at[0], one.at[-1] + 1) for one in passage.marked("term"))
        asking = _wording(passage, min(passage.positions, default=0), max(passage.positions, default=0) + 1)
        return next((part for part in parts if part in term and term not in asking), term) or None
    named = [span for span, _closed in _after_openers(whole) if span.start - 1 in whole.covered("term_named")]
    known = [range(one.at[0], one.at[-1] + 1) for one in passage.marked("term") or whole.marked("term")]
    spans = (
        *(span for span, closed in asked if closed or span.start in jargon),
        *(next((one for one in known if one.start == span.start), span) for span in named),
        *(span for span, _closed in asked),
        *known,
    )
    for span in spans:
        return as_typed(passage.words[span.start : span.stop], text) or _wording(
            passage, span.start, span.stop
        )
    return None


def _after_openers(passage: Passage) -> Iterator[tuple[range, bool]]:
    """The words after each opener, the last first, and whether a word such as "mean" closes them."""
    words, classes = passage.words, lexicon().classes
    closing = {match.at[0] for match in passage.marked("term_closes")}
    idle = {*classes["filler"], *classes["the"], *classes["a_term"], "they", "by"}
    for opener in sorted(passage.marked("term_opens"), key=lambda match: -match.at[-1]):
        start = end = opener.at[-1] + 1
        if start < len(words) and words[start].text == "it":
            continue
        while end < len(words) and end not in closing and words[end].text not in BREAKS:
            end += 1
        while start < end and words[start].text in idle:
            start += 1
        trade = next((one.at for one in passage.marked("term") if one.at[0] == start), None)
        if 0 < end - start <= _MOST_WORDS:
            yield range(start, end), end in closing
        elif trade and start < end:
            yield range(start, trade[-1] + 1), False


def _wording(passage: Passage, start: int, end: int) -> str:
    """The words as mended, with a figure joined to the letters before it, as in MS4."""
    parts = (one.typed if one.text.startswith("#") else f" {one.text}" for one in passage.words[start:end])
    return "".join(parts).strip()
