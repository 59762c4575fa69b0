"""Divides a passage into clauses, and says of each who acts in it and whether it is so."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from grammar.words import BREAKS, STOPS
from guide.language.passage import Passage

Actor: TypeAlias = Literal["speaker", "someone else", "office"]
Standing: TypeAlias = Literal["is so", "denied", "past", "supposed", "asked"]

_SHORTEST = 3
_RUN_ON = 9
"""In a sentence too long to have been punctuated, a clause of this many words ends where it next can."""
_UNPUNCTUATED = 32


class Clause(NamedTuple):
    span: range
    sentence: int
    heard: Passage
    """The passage, of which only this clause is heard."""
    actor: Actor
    standing: Standing

    @property
    def text(self) -> str:
        return " ".join(self.heard.words[at].typed.strip() for at in self.span)


def clauses_of(passage: Passage) -> list[Clause]:
    questions = {match.at[0] for match in passage.matches("marker", "opens_question")}
    thoughts = {match.at[0] for match in passage.matches("marker", "opens_clause")}
    joints = passage.covered("joint")
    clauses = []
    for number, sentence in enumerate(_sentences(passage)):
        starts = [sentence.start]
        for at in sentence:
            run_on = len(sentence) > _UNPUNCTUATED and at - starts[-1] >= _RUN_ON
            if at in questions or (run_on and at in thoughts):
                start = at
                while start - 1 in joints and start > starts[-1]:
                    start -= 1
                if start - starts[-1] >= _SHORTEST and sentence.stop - start >= _SHORTEST:
                    starts.append(start)
        for start, stop in pairwise([*starts, sentence.stop]):
            heard = passage.within(range(start, stop))
            asks = not questions.isdisjoint(range(start, stop)) or passage.words[stop - 1].text == "?"
            standing = "asked" if asks else _standing(heard)
            clauses.append(Clause(range(start, stop), number, heard, _actor(heard), standing))
    return clauses


def joined(passage: Passage, clauses: Iterable[Clause]) -> Passage:
    return passage.within(at for clause in clauses for at in clause.span)


def _sentences(passage: Passage) -> Iterator[range]:
    texts = [one.text for one in passage.words]
    ends = [
        at for at, pair in enumerate(pairwise([*texts, ""]), 1) if pair[0] in STOPS and pair[1] not in STOPS
    ]
    for start, stop in pairwise([0, *ends, len(texts)]):
        if not BREAKS.issuperset(texts[start:stop]):
            yield range(start, stop)


def _actor(heard: Passage) -> Actor:
    actors: dict[str, Actor] = {"speaker": "speaker", "someone_else": "someone else", "office": "office"}
    named = heard.marked(*actors)
    return actors[min(named, key=lambda match: match.at[0]).meaning.name] if named else "speaker"


def _standing(heard: Passage) -> Standing:
    standings: dict[str, Standing] = {"long_past": "past", "supposed": "supposed", "denied": "denied"}
    return next((standing for marker, standing in standings.items() if heard.marked(marker)), "is so")
