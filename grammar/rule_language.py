"""Parses a rule's conditions and formulas. Nothing is ever run as code."""

import re
from collections.abc import Callable, Mapping
from typing import Any, cast

from grammar.expressions import ALWAYS, Call, Comparison, Condition, Formula, Logic, Name, Offset, OneOf
from grammar.parsers import parser
from grammar.values import Quantity, Unreadable, quantity

LONGEST = 2000
DEEPEST = 40


def parse_condition(text: str, terms: Mapping[str, Condition] | None = None) -> Condition:
    """A bare name is one of `terms`, or else a fact that must be yes."""
    return cast(Condition, _parse(text, "condition", terms or {}))


def parse_formula(text: str) -> Formula:
    return cast(Formula, _parse(text, "formula", {}))


def _parse(text: str, start: str, terms: Mapping[str, Condition]) -> object:
    from lark import Token, UnexpectedInput

    if len(text) > LONGEST:
        raise Unreadable(f"a {start} may have at most {LONGEST} characters")
    try:
        tree = parser("rule_language", "condition", "formula").parse(text, start=start)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = "it ends too soon" if ended else f"it goes wrong at {text[error.pos_in_stream :][:30]!r}"
        raise Unreadable(f"cannot read the {start} {text!r}: {where}") from None
    builders = _BUILDERS | {"flag": lambda name: terms.get(name) or OneOf(name, frozenset({"yes"}))}

    def build(node: Any, depth: int) -> object:
        if depth > DEEPEST:
            raise Unreadable(f"a {start} may nest at most {DEEPEST} deep")
        if isinstance(node, Token):
            return str(node)
        return builders[node.data](*(build(child, depth + 1) for child in node.children))

    return build(tree, 0)


def _amount(text: str) -> Quantity:
    dollar, number, unit = re.split(r"([\d,./]+) ?", text, maxsplit=1)
    if dollar and unit:
        raise Unreadable(f"{text!r} has two units")
    return quantity(number.replace(",", ""), dollar or unit)


def _offset(period: str, direction: str, start: Formula) -> Offset:
    count, unit = period.removesuffix("s").split(" ", 1)
    return Offset(int(count) * (1 if direction == "after" else -1), cast(Any, unit), start)


_BUILDERS: dict[str, Callable[..., object]] = {
    "always": lambda: ALWAYS,
    "any_of": lambda *parts: Logic("any", parts),
    "all_of": lambda *parts: Logic("all", parts),
    "negated": lambda part: Logic("not", (part,)),
    "one_of": lambda fact, *choices: OneOf(fact, frozenset(choices)),
    "none_of": lambda fact, *choices: Logic("not", (OneOf(fact, frozenset(choices)),)),
    "comparison": lambda fact, sign, amount: Comparison(fact, sign, _amount(amount)),
    "offset": _offset,
    "operation": lambda left, sign, right: Call(sign, (left, right)),
    "call": lambda function, *arguments: Call(function, arguments),
    "amount": _amount,
    "name": Name,
}
