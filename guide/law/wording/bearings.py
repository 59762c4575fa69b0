"""Works out which answers a new section may touch, by the patterns that draft a town."""

from collections.abc import Iterator, Mapping, Sequence

from grammar.rule_language import parse_condition
from guide.law.wording.official import Bearing
from guide.law.wording.recognizing import mentions, recognize
from guide.law.wording.sentences import Sentence
from knowledge.clauses import patterns

_ITS_OWN_CONDITION = "<item>"


def bearings(new: Mapping[Sentence, str]) -> list[Bearing]:
    """`new` gives each added sentence's section."""
    found = dict.fromkeys((new[sentence], topic, when) for sentence, topic, when in _touched(list(new)))
    return [Bearing(section, topic, parse_condition(when)) for section, topic, when in found]


def _touched(sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, str, str]]:
    clauses, specific = patterns().clauses, set()
    # A flow may be limited in words that no pattern foresees, so to be named is enough.
    for clause in clauses.values():
        for topic in (topic for topic, when in clause.bears_on.items() if when == _ITS_OWN_CONDITION):
            for item in clause.item.values():
                for one in sentences:
                    if any(mentions(source, one.words) for source in item.find):
                        specific.add((one, topic))
                        yield one, topic, "always" if item.means == "never" else item.means
    for match in recognize(sentences):
        for topic, when in clauses[match.clause].bears_on.items():
            if when != _ITS_OWN_CONDITION:
                specific.add((match.sentence, topic))
                yield match.sentence, topic, when
    for one in sentences:
        words = " ¶ ".join((*one.setting[1:], one.words))
        for topic, signs in patterns().common.touches.items():
            if (one, topic) not in specific and all(mentions(sign, words) for sign in signs):
                yield one, topic, "always"
