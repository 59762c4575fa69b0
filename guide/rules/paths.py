"""The whole of a question tree, with equal subtrees shared."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from guide.rules.space import Worlds
from guide.rules.tree import Leaf, Position, Slot, Tree, given


@dataclass(frozen=True, eq=False)
class Ask:
    fact: str
    replies: tuple[tuple[tuple[int, ...], "Node"], ...]
    """Each group of cells, with what follows it. A fact that only feeds a formula has one, empty, group."""


Node: TypeAlias = Ask | Leaf


def _start(tree: Tree) -> Position:
    cells = tree.book.space.cells
    return tuple(
        Slot("open", range(len(cells[name].samples) if name in cells else 1)) for name in tree.book.order
    )


def _replies(
    tree: Tree, position: Position, fact: str, worlds: Worlds
) -> Iterator[tuple[int, Position, Worlds]]:
    index, space = tree.book.order.index(fact), tree.book.space
    for cell in position[index].cells:
        if within := worlds & space.where(fact, [cell]) if fact in space.cells else worlds:
            yield (
                cell,
                (*position[:index], given(cell), *position[index + 1 :]),
                within,
            )


def paths(tree: Tree) -> Iterator[tuple[dict[str, int], Leaf]]:
    """Every interview: the cell given for each fact that was asked, and the leaf reached."""

    def walk(
        position: Position, worlds: Worlds, asked: dict[str, int]
    ) -> Iterator[tuple[dict[str, int], Leaf]]:
        node = tree.node(position, True)
        if isinstance(node, Leaf):
            yield asked, node
        else:
            for cell, after, within in _replies(tree, position, node, worlds):
                yield from walk(after, within, asked | {node: cell})

    return walk(_start(tree), tree.book.space.possible, {})


def whole(tree: Tree) -> Node:
    shared: dict[object, Node] = {}

    def build(position: Position, worlds: Worlds) -> Node:
        node = tree.node(position, True)
        if isinstance(node, Leaf):
            ruling = node.ruling
            key = (
                ruling.verdict,
                *(rule.id for rule in ruling.rules),
                *(g.formula for g in ruling.grants),
                node.assumed,
            )
            return shared.setdefault(key, node)
        groups: dict[Node, list[int]] = {}
        for cell, after, within in _replies(tree, position, node, worlds):
            groups.setdefault(build(after, within), []).append(cell)
        replies = tuple(
            (tuple(cells) if node in tree.book.space.cells else (), then) for then, cells in groups.items()
        )
        return shared.setdefault((node, replies), Ask(node, replies))

    return build(_start(tree), tree.book.space.possible)
