"""The router's learned weights: a few linear models, kept as plain text in knowledge/router/."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from grammar.sorted_lines import SortedLines
from knowledge.files import DATA

FOLDER = DATA / "router"
BIAS = "(bias)"


class Vector(NamedTuple):
    own: dict[str, float]
    shared: frozenset[tuple[str, float]] = frozenset()
    """What every clause of a story has in common. It is scored once, so time grows in line with length."""

    def summed(self) -> dict[str, float]:
        values = dict(sorted(self.shared))
        return values | {name: value + values.get(name, 0) for name, value in self.own.items()}


class Model:
    """A first line of labels, then a sorted line a feature: its name, a tab, and label:weight pairs."""

    def __init__(self, path: Path) -> None:
        heading, _, rows = path.read_bytes().partition(b"\n")
        self.labels = heading.decode().split()
        self._rows = SortedLines(rows)
        self.weights = lru_cache(maxsize=8192)(self._weights)
        self._shared_scores = lru_cache(maxsize=4)(self._scores)

    def _weights(self, feature: str) -> dict[str, float]:
        pairs = (pair.split(":") for pair in (self._rows.get(feature) or "").split())
        return {self.labels[int(label)]: float(weight) for label, weight in pairs}

    def chances(self, vector: Vector, among: Iterable[str] = ()) -> dict[str, float]:
        own, shared = self._scores([*vector.own.items(), (BIAS, 1.0)]), self._shared_scores(vector.shared)
        odds = {label: exp(own[label] + shared[label]) for label in among or self.labels}
        total = sum(odds.values())
        return {label: one / total for label, one in odds.items()}

    def _scores(self, values: Iterable[tuple[str, float]]) -> dict[str, float]:
        scores = dict.fromkeys(self.labels, 0.0)
        for feature, value in values:
            for label, weight in self.weights(feature).items():
                scores[label] += weight * value
        return scores


@cache
def model(name: str) -> Model:
    return Model(FOLDER / f"{name}.tsv")
