"""Rules that put glossed pieces into English order. docs/language.md has the notation."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

_REFERENCE = re.compile(r"([$%])(\d)")
_ARITHMETIC = re.compile(r"\[([\d+*]+)\]")


class Piece(NamedTuple):
    """A foreign word or phrase, in English."""

    english: str
    base: str
    """The same in its dictionary form."""
    marks: frozenset[str]
    """What a rule may know it by: its foreign spelling, and each of its tags after an @."""


class _Step(NamedTuple):
    number: int
    """Its place among the steps that are replaced, from 1. A step that is only context has 0."""
    conditions: tuple[tuple[frozenset[str], bool], ...]
    """Sets of marks, and whether the piece must have one of the set or none."""

    def fits(self, piece: Piece) -> bool:
        return all(marks.isdisjoint(piece.marks) != wanted for marks, wanted in self.conditions)


class Rule:
    def __init__(self, pattern: str, english: str, tags: str = "") -> None:
        """The pieces that fit become one, with `tags` and the last one's. A "$2" in `tags` names another."""
        self._english = english
        self._tags = tagged(_REFERENCE.sub("", tags).split())
        self._head = int(head[2]) if (head := _REFERENCE.search(tags)) else None
        choices: list[list[_Step | None]] = []
        replaced = 0
        for written in pattern.split():
            is_context = written.startswith("(")
            replaced += not is_context
            step = _Step(0 if is_context else replaced, _conditions(written.strip("()?")))
            choices.append([step, None] if written.endswith("?") else [step])
        if any(int(number) > replaced for _, number in _REFERENCE.findall(english)):
            raise ValueError(f"the rule {pattern!r} has too few steps for {english!r}")
        self._shapes = [[step for step in shape if step] for shape in product(*choices)]
        self._needed = [marks for step in self._shapes[-1] for marks, wanted in step.conditions if wanted]

    def may_fit(self, present: set[str]) -> bool:
        return not any(map(present.isdisjoint, self._needed))

    def apply(self, pieces: list[Piece]) -> None:
        start = 0
        while start < len(pieces):
            for shape in self._shapes:
                stretch = pieces[start : start + len(shape)]
                if len(stretch) == len(shape) and all(map(_Step.fits, shape, stretch)):
                    taken = {step.number: at for at, step in enumerate(shape, start) if step.number}
                    merged = self._merged({number: pieces[at] for number, at in taken.items()})
                    pieces[min(taken.values()) : max(taken.values()) + 1] = [merged]
                    break
            start += 1

    def _merged(self, taken: dict[int, Piece]) -> Piece:
        def written(in_base_form: bool) -> str:
            def filled(found: re.Match[str]) -> str:
                piece = taken.get(int(found[2]), Piece("", "", frozenset()))
                return piece.base if in_base_form or found[1] == "%" else piece.english

            return _ARITHMETIC.sub(_worked_out, _REFERENCE.sub(filled, self._english))

        inherited = {mark for mark in taken[self._head or max(taken)].marks if mark.startswith("@")}
        return Piece(written(False), written(True), self._tags | inherited)


def rewrite(pieces: Sequence[Piece], rules: Iterable[Rule]) -> list[Piece]:
    """Each rule in its turn, from left to right."""
    rewritten = list(pieces)
    present = set[str]().union(*(piece.marks for piece in pieces))
    for rule in rules:
        if rule.may_fit(present):
            rule.apply(rewritten)
            present.update(*(piece.marks for piece in rewritten))
    return rewritten


def tagged(tags: Iterable[str]) -> frozenset[str]:
    return frozenset(f"@{tag}" for tag in tags)


def _conditions(written: str) -> tuple[tuple[frozenset[str], bool], ...]:
    return tuple(
        (frozenset(map(_mark, part.removeprefix("!").split("|"))), not part.startswith("!"))
        for part in written.split("+")
    )


def _mark(written: str) -> str:
    return written if written.startswith("@") else written.replace("_", " ")


def _worked_out(found: re.Match[str]) -> str:
    return str(sum(prod(map(int, term.split("*"))) for term in found[1].split("+") if term))
