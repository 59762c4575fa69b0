"""What an office records on a saved case, and the words that it does so with."""

from functools import cache
from typing import Literal, TypeAlias

from grammar.cache import cached
from grammar.prose import capitalized
from knowledge.files import CODE, DATA, Record, load
from knowledge.vocabulary import vocabulary

Whose: TypeAlias = Literal["office", "theirs"]


class SetDate(Record):
    """A date that the office chooses, and that no rule counts."""

    value: str
    label: str
    whose: Whose


class EventKind(Record):
    """The keys are explained in casework.toml."""

    label: str = ""
    phrases: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()
    ends: tuple[str, ...] = ()
    gives: str | None = None
    due: SetDate | None = None


class Count(Record):
    label: str
    events: tuple[str, ...]


class Casework(Record):
    format: Literal[1]
    opens: dict[str, tuple[str, ...]]
    letters: dict[str, str]
    nouns: dict[str, str]
    words: dict[str, tuple[str, ...]]
    event: dict[str, EventKind]
    tally: dict[str, Count]


@cache
def casework() -> Casework:
    return cached("casework", CODE, lambda: load(Casework, DATA / "casework.toml"))


def event_kinds() -> dict[str, EventKind]:
    """All that can be recorded: the events that the rules know, and the office's own."""
    listed = casework().event
    ruled = {
        name: listed.get(name, EventKind()).model_copy(update={"label": capitalized(label)})
        for name, label in vocabulary().facts["event"].choices.items()
    }
    return {name: kind for name, kind in (listed | ruled).items() if kind.label}
