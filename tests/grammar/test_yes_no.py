import pytest

from grammar.words import split
from grammar.yes_no import Negation, agreed

NEGATION = Negation(frozenset({"no", "not", "non"}), frozenset({"but", "it"}), frozenset({"a", "any", "or"}))


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("no soap", True),
        ("not using any dish soap", True),
        ("no oil, salt or soap", True),
        ("no, soap", False),
        ("no oil but soap", False),
        ("no it has soap", False),
        ("non toxic soap", False),
        ("not one two three four soap", False),
    ],
)
def test_a_denial_reaches_only_so_far(text, denied):
    words = split(text)
    assert (NEGATION.denier(words, (len(words) - 1,)) is not None) == denied


def test_a_denial_inside_a_gap_counts():
    assert NEGATION.denier(split("chlorine is not gone"), (0, 3)) == 2


def test_a_phrase_that_holds_its_own_denial_is_not_denied_again():
    assert NEGATION.denier(split("no no soap"), (1, 2)) is None


def test_signs_that_differ_give_no_answer():
    assert [agreed(["yes", "yes"]), agreed(["yes", "no"]), agreed([])] == ["yes", None, None]
