"""Pairs each provision of one place with its likeliest counterparts in another's text."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from guide.law.wording.fingerprints import Fingerprints
from guide.law.wording.normal_form import Stream
from knowledge.schema import Outline, section_id

_LEAST_SCORE = 0.16
_CONTEXT_WEIGHT = 0.25
_STEM = 6
_REACH = 15
_MOST_COUNTERPARTS = 8

_Vector = dict[str, float]


def counterparts(
    theirs: Outline, prints: Fingerprints, ours: Outline, wording: Mapping[str, str]
) -> dict[str, list[str]]:
    """By shared wording where both began from one model ordinance, and else by the words of our summaries."""
    texts = {name: f"{ours.section_of(name).heading} {words}" for name, words in wording.items()}
    summaries = {
        name: " ".join((theirs.section_of(name).heading, one.title, one.title, one.summary, *one.words))
        for name, one in theirs.provision.items()
    }
    by_words = _Index(texts)
    by_section = _Index(_by_section(texts))
    context = {key: by_section.likeness(words) for key, words in _by_section(summaries).items()}
    marks = {name: Stream(words).marks() for name, words in wording.items()}
    order = list(wording)
    pairs: dict[str, list[str]] = {}
    for name, summary in summaries.items():
        known = {mark for sentence in prints.provision.get(name, ()) for mark in sentence.marks.split()}
        likeness, nearby = by_words.likeness(summary), context[section_id(name)]
        scores = {
            other: likeness[other] + (len(known & marks[other]) / max(len(known), 4)) ** 2
            for other in order
            if bool(ours.provision[other].defines) <= bool(theirs.provision[name].defines)
        }
        best = max(
            (other for other, score in scores.items() if score >= _LEAST_SCORE),
            key=lambda other: scores[other] + _CONTEXT_WEIGHT * nearby[section_id(other)],
            default=None,
        )
        pairs[name] = _with_neighbors(best, known, marks, order) if best else []
    return pairs


def _with_neighbors(best: str, known: set[str], marks: Mapping[str, set[str]], order: list[str]) -> list[str]:
    """One of their provisions may be several of ours, as when a list's items stand apart."""
    found, left, at = [best], known - marks[best], order.index(best)
    nearby = order[max(0, at - _REACH) : at + _REACH]
    while len(found) < _MOST_COUNTERPARTS:
        other = max(nearby, key=lambda name: len(left & marks[name]))
        if len(left & marks[other]) < max(2, len(marks[other]) / 8):
            break
        found.append(other)
        left -= marks[other]
    return found


def _by_section(texts: Mapping[str, str]) -> dict[str, str]:
    joined: defaultdict[str, list[str]] = defaultdict(list)
    for name, words in texts.items():
        joined[section_id(name)].append(words)
    return {key: " ".join(parts) for key, parts in joined.items()}


def _stems(text: str) -> Counter[str]:
    return Counter(word.removesuffix("s")[:_STEM] for word in re.findall(r"[a-z]{4,}", text.casefold()))


class _Index:
    """Cosine likeness, with rare words weighing most."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        stems = {name: _stems(text) for name, text in texts.items()}
        self._total = len(texts)
        self._spread = Counter(stem for counts in stems.values() for stem in counts)
        self._holders: defaultdict[str, _Vector] = defaultdict(dict)
        for name, counts in stems.items():
            for stem, weight in self._vector(counts).items():
                self._holders[stem][name] = weight

    def likeness(self, text: str) -> defaultdict[str, float]:
        scores: defaultdict[str, float] = defaultdict(float)
        for stem, weight in self._vector(_stems(text)).items():
            for name, other in self._holders[stem].items():
                scores[name] += weight * other
        return scores

    def _vector(self, counts: Counter[str]) -> _Vector:
        weights = {
            stem: (1 + math.log(count)) * math.log(1 + self._total / max(1, self._spread[stem]))
            for stem, count in counts.items()
        }
        length = math.hypot(*weights.values()) or 1
        return {stem: weight / length for stem, weight in weights.items()}
