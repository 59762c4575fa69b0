"""The make-up of a builder's project sheet: the schema of project_sheet.toml, and its loader."""

from functools import cache
from typing import Annotated, Literal

from pydantic import PlainValidator

from grammar.cache import cached
from grammar.expressions import Formula
from grammar.rule_language import parse_formula
from knowledge.files import CODE, DATA, Record, load


class Query(Record):
    """A topic, with the facts that the sheet itself supplies."""

    topic: str
    facts: dict[str, str] = {}


class Permit(Record):
    name: str
    value: str
    terms: Query


class Gate(Record):
    """A yes-or-no fact without which a part has nothing to say."""

    fact: str
    implied_by: str
    otherwise: str
    conflict: str


class Part(Query):
    title: str
    permits: tuple[str, ...]
    summary: Literal["standard", "fees"] | None = None
    """Where it stands on the first page."""
    rule_in_headline: bool = False
    """Its figures do not state its chief rule, so the first page gives the headline too."""
    not_needed: str = ""
    without_permit: str = ""
    only_if: Gate | None = None


class Unlikely(Record):
    """Where the fact `given` has one of `choices`, the usual value of the fact `usual` is not assumed."""

    usual: str
    given: str
    choices: tuple[str, ...]


class Review(Query):
    value: str


class Step(Query):
    task: str
    tasks: dict[str, str] = {}
    """The task that goes with each date, by value name, where `task` would not tell it."""
    on: Literal["start", "during", "finish", "after", "issue"]
    permits: tuple[str, ...] = ()
    to_office: bool = False
    notes: bool = False


class StateStep(Record):
    task: str
    source: str
    finding: str


class StateNotice(StateStep):
    to_whom: str
    due: Annotated[Formula, PlainValidator(lambda text: parse_formula(text), json_schema_input_type=str)]
    caution: str


class StateDuty(StateStep):
    told_by: Query


class Schedule(Record):
    start: str
    finish: str
    counted_from: str
    carried: tuple[str, ...]
    review: Review
    step: tuple[Step, ...]
    state_notice: tuple[StateNotice, ...]
    state_duty: tuple[StateDuty, ...]


class Plan(Record):
    format: Literal[1]
    topic: str
    state_facts: tuple[str, ...]
    state_fees: tuple[str, ...]
    permit: dict[str, Permit]
    part: tuple[Part, ...]
    unlikely: tuple[Unlikely, ...]
    timeline: Schedule


@cache
def plan() -> Plan:
    return cached("project-sheet", CODE, lambda: load(Plan, DATA / "project_sheet.toml"))
