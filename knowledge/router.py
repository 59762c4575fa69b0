"""The router's learned weights: a few linear models, kept as plain text in knowledge/router/."""

from collections.abc import Iterable, Mapping
from functools import cache
from math import exp
from pathlib import Path

from grammar.sorted_lines import SortedLines
from knowledge.files import DATA

FOLDER = DATA / "router"
BIAS = "(bias)"


class Model:
    """A first line of labels, then a sorted line a feature: its name, a tab, and label:weight pairs."""

    def __init__(self, path: Path) -> None:
        heading, _, rows = path.read_bytes().partition(b"\n")
        self.labels = heading.decode().split()
        self._rows = SortedLines(rows)
        self._parsed: dict[str, dict[str, float]] = {}

    def weights(self, feature: str) -> dict[str, float]:
        if feature not in self._parsed:
            pairs = (pair.split(":") for pair in (self._rows.get(feature) or "").split())
            found = {self.labels[int(label)]: float(weight) for label, weight in pairs}
            if not found:
                return found
            self._parsed[feature] = found
        return self._parsed[feature]

    def chances(self, vector: Mapping[str, float], among: Iterable[str] = ()) -> dict[str, float]:
        scores = dict.fromkeys(self.labels, 0.0)
        for feature, value in {**vector, BIAS: 1.0}.items():
            for label, weight in self.weights(feature).items():
                scores[label] += weight * value
        scores = {label: scores[label] for label in among or self.labels}
        total = sum(map(exp, scores.values()))
        return {label: exp(score) / total for label, score in scores.items()}


@cache
def model(name: str) -> Model:
    return Model(FOLDER / f"{name}.tsv")
