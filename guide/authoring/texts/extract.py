"""What is taken out of a document."""

from typing import NamedTuple

STRUCK = "Words that are struck out, deleted or hidden were left out."


class Extract(NamedTuple):
    text: str
    cautions: tuple[str, ...] = ()
    """What was left out, guessed or could not be seen, for whoever imports it."""
