"""Checks that a rule's conditions and formulas use known names, and units of the right kind."""

from collections.abc import Iterable
from difflib import get_close_matches

from grammar.expressions import Comparison, Condition, Formula, Name, Offset, tests_in
from grammar.values import Quantity
from knowledge.vocabulary import vocabulary

_PLAIN = ("count", "percent")


def require_known(name: str, known: Iterable[str], what: str) -> None:
    if name not in known:
        near = get_close_matches(name, list(known), n=1)
        raise ValueError(f"{name!r} is not {what}" + (f"; did you mean {near[0]!r}?" if near else ""))


def check_condition(condition: Condition) -> None:
    facts = vocabulary().facts
    for test in tests_in(condition):
        require_known(test.fact, facts, "a fact")
        fact = facts[test.fact]
        if isinstance(test, Comparison):
            if test.threshold.kind != fact.kind:
                raise ValueError(
                    f"{fact.name} is {_a(fact.kind)}, but is compared with {_a(test.threshold.kind)}"
                )
        else:
            for choice in sorted(test.choices):
                require_known(choice, fact.options.keys() - fact.partial.keys(), f"a choice of {fact.name}")


def kind_of(formula: Formula) -> str:
    if isinstance(formula, str):
        return "word"
    if isinstance(formula, Quantity):
        return formula.kind
    if isinstance(formula, Name):
        words = vocabulary()
        require_known(formula.name, words.facts.keys() | words.values.keys(), "a fact or a value")
        return (words.facts.get(formula.name) or words.values[formula.name]).kind
    if isinstance(formula, Offset):
        if (start := kind_of(formula.start)) != "date":
            raise ValueError(f"a period runs from a date, not from {_a(start)}")
        return "date"
    return _result(formula.function, [kind_of(argument) for argument in formula.arguments])


def _result(function: str, kinds: list[str]) -> str:
    require_known(function, ("+", "-", "*", "/", "min", "max", "round_up", "round_down"), "a function")
    first, last = kinds[0], kinds[-1]
    numeric = not {"date", "word", "choice", "yes_no", "text"} & set(kinds)
    if function in ("min", "max") and len(set(kinds)) == 1 and (numeric or first == "date"):
        return first
    if function.startswith("round") and kinds == ["count"]:
        return first
    if numeric and function in "+-" and first == last:
        return first
    if numeric and function == "*" and (first in _PLAIN or last in _PLAIN):
        return last if first == "count" or last not in _PLAIN else first
    if numeric and function == "/" and last in (first, "count"):
        return "count" if first == last else first
    raise ValueError(f"{function} cannot combine {' and '.join(map(_a, kinds))}")


def _a(kind: str) -> str:
    return {"area": "an area", "money": "money", "yes_no": "a yes or no"}.get(kind, f"a {kind}")
