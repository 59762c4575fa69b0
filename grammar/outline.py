"""Reads the heading or the labels that open a line of an ordinance, and nests the labels."""

import re
from typing import Literal, NamedTuple

from grammar.parsers import parser

DEEPEST = 8
_LOOKED_AT = 120
_CAPITAL = r"[\"“(\[]?[A-Z]"
# "§ 12-3 of this article" is a sentence that wrapped.
_RUNS_ON = r"(of|and|or|to|through|in|is|are|shall|may|et|for|as|above|below|here\w+)\b"
_TITLE = rf"{_CAPITAL}|(?!{_RUNS_ON})[a-z]"
_ROMAN = [
    tens + ones
    for tens in ("", "x", "xx")
    for ones in ("", *["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"])
]


class Opening(NamedTuple):
    kind: Literal["division", "section", "item", "text"]
    rest: int = 0
    """Where the words after the number or the labels begin."""
    number: str = ""
    labels: tuple[str, ...] = ()
    signed: bool = False


def read_opening(line: str) -> Opening:
    from lark import UnexpectedInput

    try:
        tree = parser("outline").parse(line[:_LOOKED_AT])
    except UnexpectedInput:
        return Opening("text")
    *marks, words = tree.children
    rest = min(len(line), _LOOKED_AT) if words is None else getattr(words, "start_pos", 0)
    if tree.data == "item":
        return Opening("item", rest, labels=tuple(map(str, marks)))
    if words is not None and not re.match(_TITLE if tree.data == "signed" else _CAPITAL, str(words)):
        return Opening("text")
    if tree.data == "division":
        return Opening("division", rest, f"{str(marks[0]).title()} {marks[1]}", signed=True)
    return Opening("section", rest, str(marks[0]).replace("–", "-"), signed=tree.data == "signed")


class Level(NamedTuple):
    label: str
    style: str
    """The first label of its list, such as (a)."""
    position: int


def readings(label: str) -> list[Level]:
    """Each list that the label could belong to: (i) is a letter or a numeral."""
    mark = label.split()[-1].strip("()[].")
    firsts = {"1": int(mark)} if mark.isdecimal() else {}
    if len(mark) == 1 and mark.isalpha():
        firsts["a"] = ord(mark.lower()) - ord("a") + 1
    if mark.lower() in _ROMAN:
        firsts["i"] = _ROMAN.index(mark.lower())
    shape = label.replace("Subdivision", "Subd.")
    return [
        Level(label, shape.replace(mark, first.upper() if mark.isupper() else first), position)
        for first, position in firsts.items()
    ]


def nested(path: tuple[Level, ...], label: str) -> tuple[Level, ...]:
    """The open lists after this label: the next item of one, the first of a new one, or one after a gap."""
    options = readings(label)
    siblings = [
        (depth, one)
        for depth in reversed(range(len(path)))
        for one in options
        if one.style == path[depth].style
    ]
    for depth, one in siblings:
        if one.position == path[depth].position + 1:
            return (*path[:depth], one)
    for one in options:
        if one.position == 1:
            depth = next((depth for depth, same in siblings if same is one), min(len(path), DEEPEST - 1))
            return (*path[:depth], one)
    if siblings:
        return (*path[: siblings[0][0]], siblings[0][1])
    return (*path[: DEEPEST - 1], *options[:1])


def subsection(path: tuple[Level, ...]) -> str:
    """As it is cited: B(1)(a)."""
    marks = [level.label.rstrip(".").replace("Subdivision", "Subd.") for level in path]
    return "".join(
        mark
        if mark[0] in "([" or (depth == 0 and mark.isupper() and mark.isalpha())
        else f"({mark.rstrip(')')})"
        for depth, mark in enumerate(marks)
    )
