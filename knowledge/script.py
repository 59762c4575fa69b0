"""What the conversation says of itself, and the words that steer it."""

from functools import cache
from typing import Literal

from grammar.cache import cached
from knowledge.files import CODE, DATA, Record, load


class Move(Record):
    help: str | None = None
    takes: bool = False
    phrases: tuple[str, ...]


class Script(Record):
    welcome: str
    help: str
    examples: tuple[str, ...]
    search_filler: str
    group_hints: dict[str, str]
    revisions: dict[Literal["correction", "supposition"], tuple[str, ...]]
    move: dict[str, Move]


@cache
def script() -> Script:
    return cached("script", CODE, lambda: load(Script, DATA / "conversation.toml"))
