"""What a rule file holds. Conditions and formulas are parsed and checked as the file is read."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, PlainValidator, ValidationInfo, model_validator

from grammar.expressions import ALWAYS, Condition, Formula
from grammar.rule_language import parse_condition, parse_formula
from knowledge.files import Record, read_toml, validated
from knowledge.typecheck import check_condition, kind_of, require_known
from knowledge.vocabulary import Verdict, vocabulary

PLACEHOLDER = re.compile(r"\{(\w+)\}")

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
Role: TypeAlias = Literal["urgent", "safe_course", "note", "instead", "background"]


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
        return self


class Finding(_Statement):
    """Says something more, and costs no question."""

    on: tuple[Verdict, ...] = Field(
        default=(), description="The verdicts that it goes with; all, if none is named."
    )
    role: Role = "note"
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
    topics: tuple[Annotated[str, AfterValidator(_topic)], ...] = Field(
        default=(),
        validate_default=True,
        description="The topics that it serves; by default, the file's name.",
    )
    office: str | None = Field(
        default=None, description="Whom to ask, where it is not the place's usual office."
    )
    order: tuple[Annotated[str, AfterValidator(_fact)], ...] = Field(
        default=(), description="Facts to ask first."
    )
    terms: Terms = {}
    rule: tuple[Rule, ...] = ()
    finding: tuple[Finding, ...] = ()


def read_rule_file(path: Path) -> RuleFile:
    data: dict[str, Any] = {"topics": [path.stem]} | read_toml(path)
    return validated(RuleFile, path, data, context={})
