"""Finds what a carried sentence says that is true only of the place that it came from."""

import re

from guide.law.wording.normal_form import sentence_spans
from guide.law.wording.recognizing import mentions

BLANK = "[name it]"
"""Stands where another place's agency or official was named."""
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][A-Za-z]+(?:(?: of| and)? [A-Z][A-Za-z]+)*|\b[A-Z]{3,}\b")


class Strangers:
    def __init__(self, own_words: str) -> None:
        self._own_words = " ".join(own_words.casefold().split())

    def are_in(self, passage: str) -> bool:
        return self.removed(passage) != passage

    def removed(self, passage: str) -> str:
        """Without its sentences on the gaps in the other copy, and with a blank for each unknown name."""
        said = (passage[start:end] for start, end in sentence_spans(passage, 0, len(passage)))
        kept = "".join(one for one in said if not mentions("<about_our_copy>", one)).rstrip()
        return _NAME.sub(lambda name: name[0] if name[0].casefold() in self._own_words else BLANK, kept)
