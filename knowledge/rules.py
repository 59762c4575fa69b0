"""What a rule file holds. Conditions and formulas are parsed and checked as the file is read."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, PlainValidator, ValidationInfo, model_validator

from grammar.expressions import ALWAYS, Condition, Formula
from grammar.rule_language import parse_condition, parse_formula
from knowledge.files import Record, read_toml, validated
from knowledge.typecheck import check_condition, kind_of, require_known
from knowledge.vocabulary import Verdict, vocabulary

PLACEHOLDER = re.compile(r"\{(\w+)\}")
SCOPE_FILE = "scope.toml"
"""The rule file whose terms every other file of its folder may use."""

Table: TypeAlias = tuple[tuple[Condition, Formula], ...]
"""A value's formulas, each with the condition under which it holds."""


def _condition(text: object, info: ValidationInfo) -> Condition:
    if not isinstance(text, str):
        raise ValueError("a condition is written in quotes")
    condition = parse_condition(text, info.context)
    check_condition(condition)
    return condition


def _terms(given: object, info: ValidationInfo) -> dict[str, Condition]:
    """Each term joins the validation's context, where later terms and the rules find it."""
    if not isinstance(given, dict) or info.context is None:
        raise ValueError("terms are a table of names and conditions")
    for name, text in given.items():
        if name in vocabulary().facts:
            raise ValueError(f"{name!r} is a fact already")
        info.context[name] = _condition(text, info)
    return dict(info.context)


def _values(given: object, info: ValidationInfo) -> dict[str, Table]:
    if not isinstance(given, dict):
        raise ValueError('values are written as values.NAME = "formula"')
    tables = {}
    for name, rows in given.items():
        require_known(name, vocabulary().values, "a value")
        rows = rows if isinstance(rows, dict) else {"always": rows}
        tables[name] = tuple(
            (_condition(when, info), _formula(name, str(text))) for when, text in rows.items()
        )
    return tables


def _formula(name: str, text: str) -> Formula:
    declared = vocabulary().values[name]
    if declared.kind == "word":
        require_known(text, declared.words, f"a word for {name}")
        return text
    formula = parse_formula(text)
    if (kind := kind_of(formula)) != declared.kind:
        raise ValueError(f"{name} is of the kind {declared.kind}, but {text!r} is of the kind {kind}")
    return formula


def _topic(name: str) -> str:
    require_known(name, vocabulary().topics, "a topic")
    return name


def _fact(name: str) -> str:
    require_known(name, vocabulary().facts, "a fact")
    return name


def _sentence(text: str) -> str:
    for name in PLACEHOLDER.findall(text):
        require_known(name, vocabulary().values, "a value")
    return text


When: TypeAlias = Annotated[Condition, PlainValidator(_condition, json_schema_input_type=str)]
Sentence: TypeAlias = Annotated[str, AfterValidator(_sentence)]
Values: TypeAlias = Annotated[
    dict[str, Table], PlainValidator(_values, json_schema_input_type=dict[str, str | dict[str, str]])
]
Terms: TypeAlias = Annotated[
    dict[str, Condition], PlainValidator(_terms, json_schema_input_type=dict[str, str])
]
Role: TypeAlias = Literal["urgent", "safe_course", "reason", "note", "instead", "background"]
TopicName: TypeAlias = Annotated[str, AfterValidator(_topic)]
FactName: TypeAlias = Annotated[str, AfterValidator(_fact)]


class Scope(Record):
    """The cases that an article or a section governs."""

    id: str
    when: When = Field(description="The provisions govern only where this holds.")
    provisions: tuple[str, ...] = Field(
        default=(), description="Ids from the outline, each with all that lies under it. By default, all."
    )
    topics: tuple[TopicName, ...] = Field(
        default=(), description="The topics that it limits. By default, all that its file serves."
    )

    def includes(self, provision: str) -> bool:
        return not self.provisions or any(is_under(provision, part) for part in self.provisions)


def is_under(provision: str, part: str) -> bool:
    return provision.startswith(part) and provision[len(part) :][:1] in ("", "/", "(", "[")


class _Statement(Record):
    id: str
    when: When = Field(default_factory=lambda: ALWAYS, description="A condition on the facts.")
    say: Sentence = Field(description="What the person is told, in plain words.")
    cite: tuple[str, ...] = Field(default=(), description="Ids from the outline, the deciding one first.")
    derived: dict[str, str] = Field(
        default={}, description="Numbers that the cited text lacks, each with its origin."
    )
    reviewed: bool = Field(
        default=True, description="False until someone has compared it with this place's text."
    )


class Rule(_Statement):
    """Decides a verdict, or values, or both."""

    given: When | None = Field(
        default=None, description="It is in force only once the facts already known show this. Never asked."
    )
    outside: tuple[str, ...] = Field(
        default=(),
        description="With `given`: the scopes that the case lies outside. It replaces their rules.",
    )
    verdict: Verdict | None = None
    gap: Literal["outside", "missing"] | None = Field(
        default=None, description="For not_covered: outside this ordinance, or missing from our copy."
    )
    values: Values = {}
    overrides: tuple[str, ...] = Field(
        default=(), description="The rules that give way wherever this one holds."
    )
    also: tuple[str, ...] = Field(
        default=(), description="Provisions that bear on the answer without deciding it."
    )
    headline: Sentence | None = None
    next: tuple[Sentence, ...] = Field(default=(), description="What to do next.")
    checklist: tuple[str, ...] = ()
    unmeasured: str | None = Field(default=None, description="Why a standard that applies has no figure.")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not self.verdict and not self.values:
            raise ValueError("a rule gives a verdict or values; for words alone, write a finding")
        if (self.verdict == "not_covered") != (self.gap is not None):
            raise ValueError(
                'gap = "outside" or "missing" goes with the verdict not_covered, and only with it'
            )
        if not self.cite and self.verdict != "not_covered":
            raise ValueError("a rule must cite its provision")
        if self.outside and not (self.given and self.verdict):
            raise ValueError("a rule that is `outside` a scope needs `given` and a verdict")
        return self


class Finding(_Statement):
    """Says something more, and costs no question."""

    on: tuple[Verdict, ...] = Field(
        default=(), description="The verdicts that it goes with; all, if none is named."
    )
    role: Role = "note"
    headline: Sentence | None = Field(default=None, description="Stands in the headline, beside the verdict.")
    if_unsure: Sentence | None = Field(
        default=None, description="Said instead while the facts leave `when` open."
    )
    trigger: Literal["ends_on_closed_day", "date_is_ahead"] | None = Field(
        default=None,
        description="Only when a count ends on a weekend or holiday, or a date given is in the future.",
    )


class RuleFile(Record):
    """rules/*.toml"""

    format: Literal[1]
    topics: tuple[TopicName, ...] = Field(
        default=(),
        validate_default=True,
        description="The topics that it serves; by default, the file's name.",
    )
    office: str | None = Field(
        default=None, description="Whom to ask, where it is not the place's usual office."
    )
    order: tuple[FactName, ...] = Field(default=(), description="Facts to ask first.")
    terms: Terms = {}
    ignores: dict[FactName, str] = Field(
        default={}, description="The topic's facts that change no verdict here, each with the reason."
    )
    scope: tuple[Scope, ...] = ()
    rule: tuple[Rule, ...] = ()
    finding: tuple[Finding, ...] = ()


def read_rule_file(path: Path) -> RuleFile:
    data: dict[str, Any] = {"topics": [path.stem]} | read_toml(path)
    if path.name == SCOPE_FILE and _is_flat(data.get("terms")):
        del data["terms"]
    return validated(RuleFile, path, data, context=shared_terms(path.parent))


def shared_terms(folder: Path) -> dict[str, Condition]:
    path = folder / SCOPE_FILE
    terms = read_toml(path).get("terms") if path.exists() else None
    return dict(_parsed_terms(path, tuple(terms.items()))) if terms and _is_flat(terms) else {}


def _is_flat(terms: object) -> bool:
    return isinstance(terms, dict) and all(isinstance(text, str) for text in terms.values())


@lru_cache(maxsize=8)
def _parsed_terms(path: Path, terms: tuple[tuple[str, str], ...]) -> dict[str, Condition]:
    return validated(RuleFile, path, {"format": 1, "terms": dict(terms)}, context={}).terms
