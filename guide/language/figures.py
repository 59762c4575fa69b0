"""Turns an amount or a date that was found into a fact's value."""

from datetime import date
from typing import cast

from grammar.amounts import Amount
from grammar.values import Measure, Quantity, Unreadable, Value
from guide.language.limits import believable
from guide.language.sentence import Figure
from knowledge.lexicon import STATED, FactTraits, lexicon
from knowledge.vocabulary import Fact, vocabulary

NEEDED = {
    "area": "an area, in acres or square feet",
    "length": "a length, in inches, feet or miles",
    "percent": "a percent",
    "money": "an amount in dollars",
    "count": "a number",
    "rate": "a rate, in inches an hour",
    "date": "a date",
}
ONLY_A_PART = "That sounds like it comes in parts. What is the total?"


def traits(fact: Fact) -> FactTraits:
    return lexicon().facts.get(fact.name) or FactTraits()


def is_constant(fact: Fact, value: str) -> bool:
    """Whether a phrase's value stands alone, rather than pointing to a figure or to another fact."""
    return bool(fact.options) or (value != STATED and value not in vocabulary().facts)


def root(fact: Fact) -> str:
    """The fact whose value this one usually has, or else itself."""
    return fact.usual if fact.usual and fact.usual in vocabulary().facts else fact.name


def suits(fact: Fact, figure: Figure) -> bool:
    """Whether the figure is of the fact's kind, or has no unit to say otherwise."""
    if not isinstance(figure, Amount):
        return fact.kind == "date"
    kind = "area" if figure.kind == "sides" else figure.kind
    return kind in (fact.kind, traits(fact).unit, "number") and fact.kind != "date"


def value_of(fact: Fact, figure: Figure) -> Value:
    if isinstance(figure, Unreadable):
        raise figure
    if isinstance(figure, date):
        return figure
    if figure.fault:
        raise Unreadable(figure.fault)
    if figure.kind == "sides" and fact.kind == "area":
        raise Unreadable("Are those sides in feet, yards or meters?")
    if not suits(fact, figure):
        raise Unreadable(f"That is a different kind of amount. I need {NEEDED[fact.kind]}.")
    if figure.kind == "number" and figure.size and fact.kind in ("area", "length", "rate"):
        raise Unreadable(f"That number has no unit. I need {NEEDED[fact.kind]}.")
    if figure.kind == "number" and fact.kind == "percent" and 0 < figure.size <= 1:
        raise Unreadable("That could be a share or a percent. Add the % sign.")
    return believable(fact, Quantity(cast(Measure, fact.kind), figure.size))
