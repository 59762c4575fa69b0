"""Makes every small wrong change to a place's rules, one at a time and in memory."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grammar.expressions import Call, Comparison, Logic, Offset, parts_of, tests_in
from grammar.values import Quantity, spoken
from knowledge.rules import Rule
from knowledge.vocabulary import STRICTNESS, vocabulary

KINDS = ("threshold", "sign", "period", "constant", "verdict", "override")
SWAPPED = {">": ">=", ">=": ">", "<": "<=", "<=": "<"}
FORBIDDING = {"allowed": "prohibited", "no_permit_required": "permit_required", "does_not_apply": "applies"}
PERMITTING = {strict: lax for lax, strict in FORBIDDING.items()}


class Mutant(NamedTuple):
    kind: str
    path: Path
    change: str
    rules: dict[str, Rule]
    """The changed rules, by id. A change to a term reaches every rule that uses it."""

    def __str__(self):
        return f"{self.path.parents[1].name}/{self.path.name} {', '.join(self.rules)}: {self.change}"

    def applied_to(self, pack):
        file = pack.files[self.path]
        rules = tuple(self.rules.get(rule.id, rule) for rule in file.rule)
        return replace(pack, files=pack.files | {self.path: file.model_copy(update={"rule": rules})})


def mutants(pack):
    for path, file in pack.files.items():
        for test in _comparisons(file):
            users = [rule for rule in file.rule if any(one is test for one in _tests(rule))]
            for kind, wrong in _wrong_tests(test):
                rules = {rule.id: _with_test(rule, test, wrong) for rule in users}
                yield Mutant(kind, path, f"{_shown(test)} -> {_shown(wrong)}", rules)
        for rule in file.rule:
            for kind, change, update in (
                *_wrong_values(rule),
                *_wrong_rulings(rule, pack.on(file.topics[0])),
            ):
                yield Mutant(kind, path, change, {rule.id: rule.model_copy(update=update)})


def _tests(rule):
    for when in (rule.when, *(when for table in rule.values.values() for when, _ in table)):
        yield from tests_in(when)


def _comparisons(file):
    """Each as it is written: a term's comparison is one object, however many rules use it."""
    return {id(t): t for rule in file.rule for t in _tests(rule) if isinstance(t, Comparison)}.values()


def _wrong_tests(test):
    for direction in (1, -1):
        yield "threshold", replace(test, threshold=_moved(test.threshold, direction))
    if test.sign in SWAPPED:
        yield "sign", replace(test, sign=SWAPPED[test.sign])


def _wrong_values(rule):
    for name, table in rule.values.items():
        for row, (when, formula) in enumerate(table):
            label = f"{name}, row {row + 1}" if len(table) > 1 else name
            for part in parts_of(formula):
                for kind, wrong in _wrong_parts(name, part):
                    rows = (*table[:row], (when, _swapped(formula, part, wrong)), *table[row + 1 :])
                    change = f"{label}: {_shown(part)} -> {_shown(wrong)}"
                    yield kind, change, {"values": rule.values | {name: rows}}


def _wrong_parts(name, part):
    match part:
        case Offset():
            yield "period", replace(part, count=part.count + (1 if part.count >= 0 else -1))
        case Quantity():
            yield "constant", _moved(part, 1)
        case str() if part in (words := list(vocabulary().values[name].words)) and len(words) > 1:
            yield "constant", words[words.index(part) - 1]


def _wrong_rulings(rule, topic):
    if rule.verdict:
        # `unclear` and `not_covered` have no opposite. They become the topic's own way to say "go ahead".
        lax = (PERMITTING.get(one.verdict, one.verdict) for one in topic.rules if one.verdict)
        usual = next((verdict for verdict in lax if not STRICTNESS[verdict]), "does_not_apply")
        wrong = (FORBIDDING | PERMITTING).get(rule.verdict, usual)
        yield "verdict", f"{rule.verdict} -> {wrong}", {"verdict": wrong, "gap": None}
    for dropped in rule.overrides:
        kept = tuple(name for name in rule.overrides if name != dropped)
        yield "override", f"no longer overrides {dropped}", {"overrides": kept}


def _moved(quantity, direction):
    """By a tenth; or by one, where it is a whole count or zero."""
    amount = quantity.amount
    whole = quantity.kind == "count" and amount.denominator == 1
    return quantity._replace(
        amount=amount + direction * (Fraction(1) if whole or not amount else amount / 10)
    )


def _with_test(rule, old, new):
    values = {
        name: tuple((_swapped(when, old, new), formula) for when, formula in table)
        for name, table in rule.values.items()
    }
    return rule.model_copy(update={"when": _swapped(rule.when, old, new), "values": values})


def _swapped(node, old, new):
    match node:
        case _ if node is old:
            return new
        case Logic():
            return replace(node, parts=tuple(_swapped(part, old, new) for part in node.parts))
        case Call():
            return replace(node, arguments=tuple(_swapped(part, old, new) for part in node.arguments))
        case Offset():
            return replace(node, start=_swapped(node.start, old, new))
    return node


def _shown(node):
    match node:
        case Comparison():
            return f"{node.fact} {node.sign} {spoken(node.threshold)}"
        case Offset():
            return f"{abs(node.count)} {node.unit}s"
    return spoken(node)
