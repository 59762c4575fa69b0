"""The ways in which words can fall short of a value, each with what would settle it."""

from typing import NamedTuple

from grammar.values import Unreadable, Value


class Doubt(NamedTuple):
    reason: str
    likely: tuple[str, ...] = ()
    """The two or three choices that the words could mean."""


class Ambiguous(Unreadable):
    def __init__(self, reason: str, *likely: str) -> None:
        super().__init__(reason)
        self.likely = likely


class Unsure(Unreadable):
    """The words seem to give a value, which a plain yes would confirm."""

    def __init__(self, reason: str, value: Value) -> None:
        super().__init__(reason)
        self.value = value


class OnlyAPart(Unreadable):
    """The figure is one of several, or is multiplied."""
