"""Finds the term that a message asks the meaning of."""

import re

from grammar.words import BREAKS
from guide.language.sentence import Sentence
from knowledge.lexicon import lexicon

_QUOTED = re.compile(r"""(?<!\w)["“‘']([^"“”‘’']{2,60})["”’'](?!\w)""")
_MOST_WORDS = 6


def find_term(text: str, sentence: Sentence) -> str | None:
    """What is in quotes; else what stands between "what does" and "mean"; else any word of the trade."""
    if quoted := _QUOTED.search(text):
        return quoted[1].strip(" ?.,").lower() or None
    closing = {match.at[0] for match in sentence.marked("term_closes")}
    known = [match.at for match in sentence.marked("term")]
    idle = {*lexicon().classes["filler"], *lexicon().classes["the"], "they", "by"}
    for opener in sorted(sentence.marked("term_opens"), key=lambda match: -match.at[-1]):
        start = end = opener.at[-1] + 1
        while end < len(sentence.words) and end not in closing and sentence.words[end].text not in BREAKS:
            end += 1
        while start < end and sentence.words[start].text in idle:
            start += 1
        if 0 < end - start <= _MOST_WORDS:
            return _wording(sentence, start, end)
    return _wording(sentence, known[0][0], known[0][-1] + 1) if known else None


def _wording(sentence: Sentence, start: int, end: int) -> str:
    """The words as mended, with a figure joined to the letters before it, as in MS4."""
    parts = (one.typed if one.text.startswith("#") else f" {one.text}" for one in sentence.words[start:end])
    return "".join(parts).strip()
