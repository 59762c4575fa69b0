from fractions import Fraction

import pytest

from grammar.amounts import find_amounts
from grammar.words import split


def amounts(text):
    return [found.amount for found in find_amounts(split(text))]


@pytest.mark.parametrize(
    ("text", "kind", "size"),
    [
        ("an acre and a half", "area", 65340),
        ("one and a half acres", "area", 65340),
        ("1-1/2 ac", "area", 65340),
        ("1½ acres", "area", 65340),
        ("one point five acres", "area", 65340),
        ("a third of an acre", "area", 14520),
        ("12,000 sq. ft.", "area", 12000),
        ("31,400 s.f.", "area", 31400),
        ("twenty-five hundred square feet", "area", 2500),
        ("100x200 ft", "area", 20000),
        ("100' x 200'", "area", 20000),
        ("50 by 100 yards", "area", 45000),
        ("200 ft long and 100 ft wide", "area", 20000),
        ("half a square mile", "area", 320 * 43560),
        ("100x200", "sides", 20000),
        ("254 mm", "length", 10),
        ('5/8"', "length", Fraction(5, 8)),
        ("3 ft 6 in", "length", 42),
        ("inch and a half", "length", Fraction(3, 2)),
        ("half an inch an hour", "rate", Fraction(1, 2)),
        ("72 per cent", "percent", 72),
        ("$1.5M", "money", 1_500_000),
        ("a hundred grand", "money", 100_000),
        ("one hundred twenty five thousand dollars", "money", 125_000),
        ("80k", "number", 80_000),
        ("half a million", "number", 500_000),
        ("two weeks", "days", 14),
    ],
)
def test_an_amount_is_read_exactly(text, kind, size):
    assert [amount[:3] for amount in amounts(text)] == [(kind, size, "")]


@pytest.mark.parametrize(
    "text", ["1,5 acres", "1.2.5 ac", "-3 acres", "$-500", "2 acres by 3 ft", "$5 acres"]
)
def test_an_impossible_amount_carries_its_fault(text):
    (amount,) = amounts(text)
    assert amount.fault


def test_each_amount_in_a_sentence_is_found():
    found = amounts("4 acre lot - disturbing 30k sq ft for a garage")
    assert [amount[:2] for amount in found] == [("area", 174240), ("area", 30000)]
