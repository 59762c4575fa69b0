"""Which language a conversation is in: the one that was asked for, or else the one last written."""

from typing import NamedTuple

from guide.language.languages import in_english, language_named
from guide.language.limits import LONGEST_MESSAGE


class Speech(NamedTuple):
    language: str
    chosen: bool = False

    def after(self, text: str) -> "Speech":
        """Known before the turn is taken, so that the turn's own remarks come in that language."""
        if named := language_named(text):
            return Speech(named, chosen=True)
        told = None if self.chosen else in_english(text[:LONGEST_MESSAGE]).language
        return Speech(told) if told else self
