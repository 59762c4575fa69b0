"""Makes every small wrong change to a place's rules, one at a time and in memory."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grammar.expressions import Call, Comparison, Logic, Offset, parts_of, tests_in
from grammar.values import Quantity, spoken
from knowledge.rules import RuleFile
from knowledge.vocabulary import STRICTNESS, vocabulary

KINDS = ("threshold", "sign", "period", "constant", "verdict", "override")
SWAPPED = {">": ">=", ">=": ">", "<": "<=", "<=": "<"}
FORBIDDING = {"allowed": "prohibited", "no_permit_required": "permit_required", "does_not_apply": "applies"}
PERMITTING = {strict: lax for lax, strict in FORBIDDING.items()}


class Mutant(NamedTuple):
    kind: str
    change: str
    files: dict[Path, RuleFile]
    """The changed files. A change to a term reaches every rule and scope that uses it."""
    where: str

    def __str__(self):
        return f"{self.where}: {self.change}"

    @property
    def topics(self):
        return {topic for file in self.files.values() for topic in file.topics}

    def applied_to(self, pack):
        return replace(pack, files=pack.files | self.files)


def mutants(pack):
    for test, where in _comparisons(pack):
        for kind, wrong in _wrong_tests(test):
            changed = {path: _file_with_test(file, test, wrong) for path, file in pack.files.items()}
            files = {path: file for path, file in changed.items() if file != pack.files[path]}
            yield Mutant(kind, f"{_shown(test)} -> {_shown(wrong)}", files, where)
    for path, file in pack.files.items():
        for rule in file.rule:
            for kind, change, update in (
                *_wrong_values(rule),
                *_wrong_rulings(rule, pack.on(file.topics[0])),
            ):
                rules = tuple(one.model_copy(update=update) if one is rule else one for one in file.rule)
                yield Mutant(
                    kind, change, {path: file.model_copy(update={"rule": rules})}, _named(path, rule)
                )


def _named(path, rule):
    return f"{path.parents[1].name}/{path.name} {rule.id}"


def _tests(rule):
    for when in (rule.when, rule.given, *(when for table in rule.values.values() for when, _ in table)):
        yield from tests_in(when) if when else ()


def _comparisons(pack):
    """Each as it is written: a term's comparison is one object, however many rules use it."""
    return {
        id(test): (test, _named(path, rule))
        for path, file in pack.files.items()
        for rule in file.rule
        for test in _tests(rule)
        if isinstance(test, Comparison)
    }.values()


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


def _file_with_test(file, old, new):
    rules = tuple(_with_test(rule, old, new) for rule in file.rule)
    scopes = tuple(one.model_copy(update={"when": _swapped(one.when, old, new)}) for one in file.scope)
    return file.model_copy(update={"rule": rules, "scope": scopes})


def _with_test(rule, old, new):
    values = {
        name: tuple((_swapped(when, old, new), formula) for when, formula in table)
        for name, table in rule.values.items()
    }
    conditions = {"when": _swapped(rule.when, old, new), "given": _swapped(rule.given, old, new)}
    return rule.model_copy(update=conditions | {"values": values})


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
