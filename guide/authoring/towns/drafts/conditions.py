"""Rewrites a condition without the parts that a town's clauses make always or never true."""

from collections.abc import Mapping

from grammar.expressions import ALWAYS, Comparison, Condition, Logic, OneOf
from grammar.rule_language import parse_condition
from grammar.values import Value, written

NEVER = Logic("any", ())
_YES = frozenset({"yes"})


def simplified(text: str, constants: Mapping[str, Condition], known: Mapping[str, Value]) -> Condition:
    """A term that is not among the `constants` keeps its name. Tests of `known` facts are worked out."""
    return _folded(parse_condition(text, {"never": NEVER, **constants}), known)


def as_text(condition: Condition, within: str = "") -> str:
    if isinstance(condition, Comparison):
        return f"{condition.fact} {condition.sign} {written(condition.threshold)}"
    if isinstance(condition, OneOf):
        return _choice_text(condition, negated=False)
    if condition.connective == "not":
        (part,) = condition.parts
        return _choice_text(part, negated=True) if isinstance(part, OneOf) else f"not {as_text(part, 'not')}"
    joint = " and " if condition.connective == "all" else " or "
    text = joint.join(as_text(part, condition.connective) for part in condition.parts) or "always"
    return f"({text})" if within and within != condition.connective else text


def _choice_text(test: OneOf, negated: bool) -> str:
    no = "not " * negated
    if test.choices == _YES:
        return no + test.fact
    if len(test.choices) == 1:
        return f"{test.fact} is {no}{min(test.choices)}"
    return f"{test.fact} {no}in ({', '.join(sorted(test.choices))})"


def _folded(condition: Condition, known: Mapping[str, Value]) -> Condition:
    if not isinstance(condition, Logic):
        if condition.fact not in known:
            return condition
        return ALWAYS if condition.passes(known[condition.fact]) else NEVER
    parts = [_folded(part, known) for part in condition.parts]
    if condition.connective == "not":
        return ALWAYS if parts == [NEVER] else NEVER if parts == [ALWAYS] else Logic("not", tuple(parts))
    idle, decisive = (ALWAYS, NEVER) if condition.connective == "all" else (NEVER, ALWAYS)
    kept = tuple(part for part in parts if part != idle)
    if decisive in kept:
        return decisive
    return kept[0] if len(kept) == 1 else Logic(condition.connective, kept)
