"""Finds the term that a message asks the meaning of."""

import re

from grammar.words import BREAKS
from guide.language.passage import Passage
from knowledge.lexicon import lexicon

_QUOTED = re.compile(r"""(?<!\w)["“‘']([^"“”‘’']{2,60})["”’'](?!\w)""")
_MOST_WORDS = 6


def find_term(text: str, passage: Passage, whole: Passage) -> str | None:
    """What is in quotes; else what stands between "what does" and "mean"; else any word of the trade."""
    if quoted := _QUOTED.search(text):
        return quoted[1].strip(" ?.,").lower() or None
    closing = {match.at[0] for match in passage.marked("term_closes")}
    known = [match.at for match in passage.marked("term") or whole.marked("term")]
    idle = {*lexicon().classes["filler"], *lexicon().classes["the"], "they", "by"}
    idle |= {*lexicon().classes["a_term"]}
    for opener in sorted(passage.marked("term_opens"), key=lambda match: -match.at[-1]):
        start = end = opener.at[-1] + 1
        while end < len(passage.words) and end not in closing and passage.words[end].text not in BREAKS:
            end += 1
        while start < end and passage.words[start].text in idle:
            start += 1
        pointing = all(one.text in idle for one in passage.words[start:end])
        if end - start <= _MOST_WORDS and not pointing:
            return _wording(passage, start, end)
    return _wording(passage, known[0][0], known[0][-1] + 1) if known else None


def _wording(passage: Passage, start: int, end: int) -> str:
    """The words as mended, with a figure joined to the letters before it, as in MS4."""
    parts = (one.typed if one.text.startswith("#") else f" {one.text}" for one in passage.words[start:end])
    return "".join(parts).strip()
