"""What the conversation says of itself, and the words that steer it."""

from functools import cache
from typing import Literal, TypeAlias

from grammar.cache import cached
from knowledge.files import CODE, DATA, Record, load

Lead: TypeAlias = Literal["correction", "supposition", "fresh"]


class Move(Record):
    help: str | None = None
    takes: bool = False
    phrases: tuple[str, ...]


class Implication(Record):
    """Facts that a follow-up may take from the answer before it."""

    values: dict[str, str]
    facts: dict[str, str]


class Script(Record):
    welcome: str
    help: str
    examples: tuple[str, ...]
    search_filler: str
    group_hints: dict[str, str]
    pointing_back: tuple[str, ...]
    referrals: dict[str, str]
    dangers: dict[str, str]
    lasting: tuple[str, ...]
    implies: tuple[Implication, ...]
    leads: dict[Lead, tuple[str, ...]]
    move: dict[str, Move]


@cache
def script() -> Script:
    return cached("script", CODE, lambda: load(Script, DATA / "conversation.toml"))
