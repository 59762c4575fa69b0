"""What the router sees of a message: its words, their pairs, and the lexicon's phrases among them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations, pairwise
from math import sqrt

from grammar.words import BREAKS
from guide.language.clauses import Clause
from guide.language.passage import Passage
from knowledge.lexicon import IGNORE, REPLIES
from knowledge.router import Vector

_NEIGHBOR, _STORY, _SIGN = 0.45, 0.8, 0.09
_DETAIL, _PIECE, _OPENING = 0.55, 5, 14
SIGNS_OF_HARM = ("harmful", "loose", "harmful_loose", "symptom", "smell", "illness", "hazard", "mishap")
_SIGNS = (*SIGNS_OF_HARM, "ongoing", "closed", "watery", "permission")


class Features:
    def __init__(self, clauses: Sequence[Clause], context: Iterable[str] = ()) -> None:
        """`context` holds the features of what was said in earlier turns."""
        self._clauses = clauses
        self._singles = [_words(clause.heard) | _cues(clause.heard) for clause in clauses]
        self._own = [one | _pairs(clause) for one, clause in zip(self._singles, clauses, strict=True)]
        self._story = set(context).union(*self._singles)
        shared = _scaled(self._story, _STORY)
        self._background = frozenset(
            [*shared.items(), *((f"story:{name}", one) for name, one in shared.items())]
        )

    def clause(self, index: int) -> Vector:
        """A clause by itself, and where it stands."""
        clause, after = self._clauses[index], len(self._clauses) - index - 1
        others_ask = len(self._asked_at) > (index in self._asked_at)
        shape = {
            f"standing:{clause.standing}",
            f"actor:{clause.actor}",
            f"after:{min(after, 3)}",
            f"first:{index == 0}/{after == 0}",
            f"asked:{clause.standing == 'asked'}/{others_ask}",
        }
        return Vector(_scaled(self._own[index], 1) | dict.fromkeys(shape, 0.25))

    def in_context(self, index: int) -> Vector:
        """A clause with the one before it and the whole story. A word means much the same in all three."""
        values = self.clause(index).own
        for name, value in _scaled(self._singles[index - 1] if index else set(), _NEIGHBOR).items():
            values[name] = values.get(name, 0) + value
        return Vector(values, self._background)

    def for_its_topic(self, index: int) -> Vector:
        """Parts of words tell a topic where the word itself is new, and so do words a little apart."""
        clause = self._clauses[index]
        words = [clause.heard.words[at].text for at in clause.span]
        edged = (f"<{one}>" for one in words if len(one) >= _PIECE)
        pieces = {f"piece:{one[at : at + _PIECE]}" for one in edged for at in range(len(one) - _PIECE + 1)}
        first = list(dict.fromkeys(words))[:_OPENING]
        apart = {f"{one} .. {other}" for at, one in enumerate(first) for other in first[at + 2 : at + 5]}
        own, shared = self.in_context(index)
        return Vector(own | _scaled(pieces, _DETAIL) | _scaled(apart, _DETAIL), shared)

    @cached_property
    def story(self) -> Vector:
        """The whole story. A sign of danger turns on those beside it, so their pairs count too."""
        signs = sorted(
            one for one in self._story if one.removeprefix("not ").removeprefix("marker:") in _SIGNS
        )
        together = {f"{one} & {other}" for one, other in combinations(signs, 2)}
        return Vector(_scaled(set().union(*self._own), 1) | dict.fromkeys((*signs, *together), _SIGN))

    @cached_property
    def _asked_at(self) -> set[int]:
        return {index for index, clause in enumerate(self._clauses) if clause.standing == "asked"}


def _scaled(features: set[str], weight: float) -> dict[str, float]:
    return dict.fromkeys(features, weight / sqrt(len(features) + 4))


def _stems(heard: Passage) -> list[str]:
    return [heard.words[at].keys[0] for at in sorted(heard.positions) if heard.words[at].text not in BREAKS]


def _words(heard: Passage) -> set[str]:
    return set(_stems(heard))


def _pairs(clause: Clause) -> set[str]:
    return {f"{one} {other}" for one, other in pairwise(["<", *_stems(clause.heard), ">"])}


def _cues(heard: Passage) -> set[str]:
    cues = set()
    for (kind, name, value, rank), at in heard.found:
        if kind == "fact" and (rank == REPLIES or value == IGNORE):
            continue
        denied = "not " * (kind != "outside" and heard.denier(at) is not None)
        cues.add(f"{denied}{kind}:{name}")
        if kind == "fact":
            cues.add(f"{denied}fact:{name}={value}")
        elif kind == "outside":
            cues.add("outside:")
    return cues
