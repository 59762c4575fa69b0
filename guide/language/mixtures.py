"""Notices a stricter choice named beside a mild one, as the laundry in "my sump pump and laundry"."""

from collections.abc import Iterator, Sequence

from grammar.translation import _
from guide.language.doubts import Doubt
from guide.language.figures import traits
from guide.language.passage import Passage, Statement
from knowledge.vocabulary import Fact

_WORDS_BESIDE_A_JOINT = 2
_FARTHEST = 30


def mixture(fact: Fact, value: str, passage: Passage, statements: Sequence[Statement]) -> Doubt | None:
    """Why the value cannot stand for all that was said, if it cannot."""
    mildest = traits(fact).mildest
    if value not in mildest:
        return None
    no_stricter = mildest[: mildest.index(value) + 1]
    for other in _beside(fact, value, passage, statements):
        if other in fact.options and other not in no_stricter:
            both = _(
                "That sounds like both “{mild}” and “{strict}”. "
                "If it is both, go by the second: its rules can be stricter."
            )
            return Doubt(both.format(mild=fact.shown(value), strict=fact.shown(other)), (value, other))
    return None


def _beside(fact: Fact, value: str, passage: Passage, statements: Sequence[Statement]) -> Iterator[str]:
    own = [one.at for one in statements if one.value == value]
    for cue, at in passage.matches("besides", fact.name):
        if passage.denier(at) is None and not any(set(at) <= set(words) for words in own):
            yield cue.value
    others = (one for one in statements if one.value != value)
    yield from (one.value for one in others if any(_are_joined(passage, one.at, at) for at in own))


def _are_joined(passage: Passage, one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    first, second = sorted((one, other))
    if second[0] - first[-1] > _FARTHEST:
        return False
    between = set(range(first[-1] + 1, second[0]))
    joints = between & passage.covered("addition", "alternative")
    rest = passage.within(between).unexplained(joints) if joints else []
    return bool(joints) and len(rest) <= _WORDS_BESIDE_A_JOINT
