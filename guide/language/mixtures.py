"""Notices a stricter choice named beside a mild one, as the laundry in "my sump pump and laundry"."""

from collections.abc import Iterator, Sequence

from guide.language.figures import traits
from guide.language.sentence import Sentence, Statement
from knowledge.vocabulary import Fact

_WORDS_BESIDE_A_JOINT = 2


def mixture(fact: Fact, value: str, sentence: Sentence, statements: Sequence[Statement]) -> str | None:
    """Why the value cannot stand for all that was said, if it cannot."""
    mildest = traits(fact).mildest
    if value not in mildest:
        return None
    no_stricter = mildest[: mildest.index(value) + 1]
    for other in _beside(fact, value, sentence, statements):
        if other in fact.options and other not in no_stricter:
            return (
                f"That sounds like both “{fact.shown(value)}” and “{fact.shown(other)}”. "
                "If it is both, go by the second: its rules can be stricter."
            )
    return None


def _beside(fact: Fact, value: str, sentence: Sentence, statements: Sequence[Statement]) -> Iterator[str]:
    own = [one.at for one in statements if one.value == value]
    for cue, at in sentence.matches("besides", fact.name):
        if sentence.denier(at) is None and not any(set(at) <= set(words) for words in own):
            yield cue.value
    yield from (one.value for one in statements if any(_are_joined(sentence, one.at, at) for at in own))


def _are_joined(sentence: Sentence, one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    first, second = sorted((one, other))
    between = set(range(first[-1] + 1, second[0]))
    joints = between & sentence.covered("addition", "alternative")
    rest = sentence.unexplained(set(range(len(sentence.words))) - between | joints) if joints else []
    return bool(joints) and len(rest) <= _WORDS_BESIDE_A_JOINT
