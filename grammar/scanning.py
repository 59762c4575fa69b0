"""Runs an LALR grammar over part of a sentence, to find the stretches that it accepts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from grammar.parsers import parser
from grammar.words import Word

if TYPE_CHECKING:
    from lark import Tree

Terminal: TypeAlias = tuple[str, Any]
"""A terminal's name in the grammar, and what the words stand for."""

SKIPPED = ""
"""The name of a terminal that may stand anywhere inside a stretch."""

_LONGEST_TERM = 4
_MOST_WORDS = 20


class Stretch(NamedTuple):
    start: int
    end: int
    tree: "Tree[Any]"


def terms(name: str, meanings: Mapping[str, Any] | str) -> dict[str, Terminal]:
    """A table of terms from comma-separated spellings, each with its meaning if it has one."""
    table = {meanings: None} if isinstance(meanings, str) else meanings
    return {term: (name, meaning) for spellings, meaning in table.items() for term in spellings.split(", ")}


def scan(
    grammar: str,
    words: Sequence[Word],
    table: Mapping[str, Terminal],
    figure: Callable[[str], Terminal | None],
    essential: frozenset[str],
) -> Iterator[Stretch]:
    """The longest stretches, left to right. Only a run with an `essential` terminal is parsed at all."""
    texts = [one.text for one in words]
    lexed = [_term_at(texts, start, table, figure) for start in range(len(texts))]
    start = 0
    while start < len(texts):
        run: list[tuple[Terminal, int]] = []
        at = start
        while at < min(len(texts), start + _MOST_WORDS) and (term := lexed[at]):
            if term[0][0] != SKIPPED:
                run.append(term)
            elif not run:
                break
            at = term[1]
        worthwhile = any(name in essential for (name, _), _ in run)
        if worthwhile and (stretch := _longest(grammar, start, run)):
            yield stretch
            start = stretch.end
        else:
            start += 1


def _term_at(
    texts: list[str], start: int, table: Mapping[str, Terminal], figure: Callable[[str], Terminal | None]
) -> tuple[Terminal, int] | None:
    for end in range(min(start + _LONGEST_TERM, len(texts)), start, -1):
        if found := table.get(" ".join(texts[start:end])):
            return found, end
    found = figure(texts[start]) if texts[start][:1] in "0123456789." and texts[start] != "." else None
    return (found, start + 1) if found else None


def _longest(grammar: str, start: int, run: list[tuple[Terminal, int]]) -> Stretch | None:
    from lark import Token, UnexpectedToken

    while run:
        parsing = parser(grammar).parse_interactive("")
        fed = 0
        try:
            for (name, meaning), _ in run:
                token = Token(name, "")
                token.value = meaning
                parsing.feed_token(token)
                fed += 1
            return Stretch(start, run[-1][1], parsing.feed_token(Token("$END", "")))
        except UnexpectedToken:
            run = run[: min(fed, len(run) - 1)]
    return None


def evaluate(node: Any, rules: Mapping[str, Callable[..., Any]]) -> Any:
    """A tree's value, each branch worked out by the function of its name."""
    if hasattr(node, "children"):
        return rules[node.data](*(evaluate(child, rules) for child in node.children))
    return None if node is None else node.value
