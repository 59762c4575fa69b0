"""How much text is read, and which amounts are believable."""

from fractions import Fraction

from grammar.translation import _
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
            _("That is {length:,} characters long, and I can read {most:,} at most.").format(
                length=len(text), most=LONGEST_MESSAGE
            )
        )


def believable(fact: Fact, value: Quantity) -> Quantity:
    """The amount, rounded so that its written form is exact, if the fact can take it."""
    kind, amount = value
    if amount > _LARGEST[kind]:
        raise Unreadable(
            _("It can't be more than {most}.").format(most=spoken(Quantity(kind, Fraction(_LARGEST[kind]))))
        )
    if kind == "count" and amount.denominator != 1:
        raise Unreadable(_("I need a whole number."))
    if amount < fact.least:
        raise Unreadable(_("It must be at least {least}.").format(least=fact.least))
    if 10**6 % amount.denominator:
        return Quantity(kind, round(amount, 4))
    return value
