"""Facts that stand for the paths of a question tree."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from fractions import Fraction
from itertools import product
from typing import cast

from grammar.values import Measure, Quantity, Value
from guide.rules.paths import paths
from guide.rules.rulebook import Rulebook
from guide.rules.tree import Tree
from knowledge.vocabulary import ceilings, floors, vocabulary

A_MOMENT = datetime(2031, 6, 10, 9)


def samples_of(book: Rulebook, path: Mapping[str, int]) -> dict[str, list[Value]]:
    cells = book.space.cells
    return {name: cells[name].samples[cell] if name in cells else [some(name)] for name, cell in path.items()}


def interviews(tree: Tree, fixed: Mapping[str, Value]) -> Iterator[dict[str, Value]]:
    """The replies of every interview that fits `fixed`: each choice, and the lowest amount of each span."""
    for path, _ in paths(tree):
        samples = samples_of(tree.book, path)
        if all(value in samples[name] for name, value in fixed.items() if name in samples):
            replies = {
                name: values if isinstance(values[0], str) else values[:1]
                for name, values in samples.items()
                if name not in fixed
            }
            for chosen in product(*replies.values()):
                yield within_bounds({**dict(zip(replies, chosen, strict=True)), **fixed})


def some(name: str) -> Value:
    """A value for a fact that no condition tests."""
    fact = vocabulary().facts[name]
    if fact.options:
        return next(iter(fact.options))
    return A_MOMENT if fact.kind == "date" else Quantity(cast(Measure, fact.kind), Fraction(10))


def within_bounds(facts: dict[str, Value]) -> dict[str, Value]:
    """Raises each area to hold the areas inside it."""
    return {
        name: max(facts[one] for one in (name, *floors(name)) if one in facts)
        if floors(name) or ceilings(name)
        else value
        for name, value in facts.items()
    }
