"""How much text is read, and which amounts are believable."""

from fractions import Fraction

from grammar.values import ACRE, MILE, Measure, Quantity, Unreadable, spoken
from knowledge.vocabulary import Fact

LONGEST_MESSAGE = 6000

_LARGEST: dict[Measure, int] = {
    "area": 10_000_000 * ACRE,
    "length": 1000 * MILE,
    "percent": 100,
    "money": 10**11,
    "count": 10**9,
    "rate": 1000,
}


def check_length(text: str) -> None:
    if len(text) > LONGEST_MESSAGE:
        raise Unreadable(
            f"That is {len(text):,} characters long, and I can read {LONGEST_MESSAGE:,} at most."
        )


def believable(fact: Fact, value: Quantity) -> Quantity:
    """The amount, rounded so that its written form is exact, if the fact can take it."""
    kind, amount = value
    if amount > _LARGEST[kind]:
        raise Unreadable(f"It can't be more than {spoken(Quantity(kind, Fraction(_LARGEST[kind])))}.")
    if kind == "count" and amount.denominator != 1:
        raise Unreadable("I need a whole number.")
    if amount < fact.least:
        raise Unreadable(f"It must be at least {fact.least}.")
    if 10**6 % amount.denominator:
        return Quantity(kind, round(amount, 4))
    return value
