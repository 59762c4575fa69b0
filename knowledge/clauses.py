"""The clause patterns: how to recognize each clause that ordinances share, and the rules that it yields."""

import re
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import ConfigDict

from grammar.cache import cached
from knowledge.files import CODE, DATA, Record, load
from knowledge.vocabulary import vocabulary

FOLDER = DATA / "clauses"
_GAP = "[^¶]{0,240}?"


class Choice(Record):
    label: str
    find: tuple[str, ...] = ()
    """The one choice with nothing to find is taken where no other is."""
    context: str = ""
    """To be found somewhere in its section as well."""
    means: str = ""
    """Its words in a rule."""


class Blank(Record):
    question: str
    choice: dict[str, Choice]
    """The strictest first."""


class Finder(Record):
    """Regular expressions, in small letters. clauses/words.toml explains what they are tried on."""

    find: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    means: str = ""
    """Its condition in a rule."""


class Item(Finder):
    label: str


class Clause(Finder):
    title: str
    question: str
    context: str = ""
    """To be found somewhere in its section."""
    figure: Literal["period", "years", "money"] | None = None
    gives: str | None = None
    """The value that its figure sets."""
    blank: dict[str, Blank] = {}
    blank_like: str | None = None
    """Another clause, whose blanks it shares."""
    item: dict[str, Item] = {}
    """A clause with items is a checklist."""
    enough: int = 1
    """With fewer items than this, a list is not taken to be whole until a clerk says so."""
    bears_on: dict[str, str] = {}
    """By topic, the cases that such a clause may touch when an amendment adds it."""


class Template(Record):
    """A rule or a finding as in a rule file, with the clauses that it needs and cites."""

    model_config = ConfigDict(extra="allow")

    id: str
    found: tuple[str, ...] = ()
    lacking: tuple[str, ...] = ()
    each: str | None = None
    """It is written once for every proposal with this tag."""
    cite: tuple[str, ...] = ()
    also: tuple[str, ...] = ()

    @property
    def written(self) -> dict[str, Any]:
        return dict(self.model_extra or {})


class TopicFile(Record):
    """clauses/TOPIC.toml"""

    clause: dict[str, Clause] = {}
    terms: dict[str, str] = {}
    rule: tuple[Template, ...] = ()
    finding: tuple[Template, ...] = ()


class Sample(Record):
    question: str
    topic: str
    facts: dict[str, str]


class _Common(Record):
    word: dict[str, tuple[str, ...]]
    event: dict[str, str]
    undecided: dict[str, Any]
    unread: dict[str, Any]
    scope: dict[str, Any]
    mention: dict[str, Any]
    touches: dict[str, tuple[str, ...]]
    sample: tuple[Sample, ...]


class Patterns(NamedTuple):
    common: _Common
    topics: dict[str, TopicFile]
    clauses: dict[str, Clause]


@cache
def patterns() -> Patterns:
    def read() -> Patterns:
        paths = (FOLDER / f"{topic}.toml" for topic in vocabulary().topics)
        topics = {path.stem: load(TopicFile, path) for path in paths if path.exists()}
        clauses = {name: clause for file in topics.values() for name, clause in file.clause.items()}
        for name, clause in clauses.items():
            if clause.blank_like:
                clauses[name] = clause.model_copy(update={"blank": clauses[clause.blank_like].blank})
        return Patterns(load(_Common, FOLDER / "words.toml"), topics, clauses)

    return cached("clauses", [*CODE, FOLDER], read)


@cache
def expression(source: str) -> re.Pattern[str]:
    """`<name>` stands for any of those words, and ` ... ` for a gap within one sentence."""
    return re.compile(_spelled_out(source))


def _spelled_out(source: str) -> str:
    words = patterns().common.word
    named = re.sub(
        r"(?<!\?P)<([a-z_]+)>", lambda name: f"(?:{_spelled_out('|'.join(words[name[1]]))})", source
    )
    return named.replace(" ... ", _GAP)
