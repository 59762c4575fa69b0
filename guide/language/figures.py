"""Turns an amount or a date that was found into a fact's value."""

from datetime import date
from typing import cast

from grammar.amounts import Amount
from grammar.translation import N_, _
from grammar.values import Measure, Quantity, Unreadable, Value
from guide.language.canonical import canonical
from guide.language.limits import believable
from guide.language.passage import Figure
from knowledge.lexicon import STATED, FactTraits, lexicon
from knowledge.vocabulary import Fact, vocabulary

NEEDED = {
    "area": N_("an area, in acres or square feet"),
    "length": N_("a length, in inches, feet or miles"),
    "percent": N_("a percent"),
    "money": N_("an amount in dollars"),
    "count": N_("a number"),
    "rate": N_("a rate, in inches an hour"),
    "date": N_("a date"),
}
ONLY_A_PART = N_("That sounds like it comes in parts. What is the total?")


def traits(fact: Fact) -> FactTraits:
    return lexicon().facts.get(fact.name) or FactTraits()


def needed(fact: Fact) -> str:
    return _(NEEDED[fact.kind])


def constant(fact: Fact, written: str) -> Value:
    """The value that a phrase of the lexicon gives."""
    return canonical(fact, written) or written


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
        raise Unreadable(_("Are those sides in feet, yards or meters?"))
    if not suits(fact, figure):
        raise Unreadable(
            _("That is a different kind of amount. I need {needed}.").format(needed=needed(fact))
        )
    if figure.kind == "number" and figure.size and fact.kind in ("area", "length", "rate"):
        raise Unreadable(_("That number has no unit. I need {needed}.").format(needed=needed(fact)))
    if figure.kind == "number" and fact.kind == "percent" and 0 < figure.size <= 1:
        raise Unreadable(_("That could be a share or a percent. Add the % sign."))
    return believable(fact, Quantity(cast(Measure, fact.kind), figure.size))
