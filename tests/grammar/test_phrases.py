import pytest

from grammar.phrases import Phrases, longest
from grammar.spelling import Speller
from grammar.words import split

CLASSES = {"car": ["car", "pickup truck", "@van"], "van": ["van"], "loop": ["@loop"]}


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("wash my? @car", "Washing my pickup trucks", True),
        ("wash my? @car", "washed vans", True),
        ("wash|hose_off @car", "hosed off cars", True),
        ("wash .. @car", "wash our big old car", True),
        ("wash .. @car", "wash our big old red car", False),
        ("wash ... @car", "wash. my car", False),
        ("watering", "water", False),
        ("=leaves", "leave", False),
        ("< no >", "well, no.", True),
        ("< no >", "no soap", False),
    ],
)
def test_how_a_phrase_matches(phrase, text, found):
    assert bool(Phrases([(phrase, 1)], CLASSES).find(split(text))) == found


def test_a_longer_phrase_hides_its_parts():
    phrases = Phrases([("pool", "water"), ("pool filter", "backwash")], {})
    assert [match.meaning for match in longest(phrases.find(split("my pool filter")))] == ["backwash"]


@pytest.mark.parametrize(
    ("phrase", "cause"), [("my? car", "not optional"), ("@boat", "no class"), ("@loop", "contains itself")]
)
def test_a_faulty_phrase_is_refused(phrase, cause):
    with pytest.raises(ValueError, match=cause):
        Phrases([(phrase, 1)], CLASSES)


@pytest.mark.parametrize(
    ("typed", "mended"),
    [("pwoer", "power"), ("drainin", "draining"), ("piant", "paint"), ("point", "point"), ("tool", "tool")],
)
def test_slips_are_mended_and_real_words_are_not(typed, mended):
    assert Speller(["power", "drain", "paint", "pool"], ["point"], {}).correct(typed) == mended
