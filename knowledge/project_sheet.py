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
    section: str
    title: str = ""
    permits: tuple[str, ...]
    without_permit: str = ""
    only_if: Gate | None = None
    office_fees: bool = False


class Review(Query):
    value: str


class Step(Query):
    title: str
    on: Literal["start", "during", "finish", "after", "issue"]
    notes: bool = False


class StateNotice(Record):
    title: str
    source: str
    finding: str
    due: Annotated[Formula, PlainValidator(lambda text: parse_formula(text), json_schema_input_type=str)]
    caution: str


class Schedule(Record):
    start: str
    finish: str
    counted_from: str
    carried: tuple[str, ...]
    review: Review
    step: tuple[Step, ...]
    state_notice: tuple[StateNotice, ...]


class Sentences(Record):
    unchecked: tuple[str, ...]
    not_held: str
    see_state: str
    state_unsettled: str
    not_needed: str
    may_be_needed: str
    not_settled: str
    no_dates: str
    no_local_dates: str
    no_start: str
    start_passed: str
    too_late: str
    too_late_advice: str
    if_applied_today: str
    apply: str
    review: str
    apply_why: str
    for_notice: str
    for_start: str
    decision: str
    doubtful_days: str
    start: str
    finish: str
    if_needed: str
    if_issued: str
    issue_caution: str
    ends_too_soon: str
    finish_caution: str


class Plan(Record):
    format: Literal[1]
    topic: str
    state_facts: tuple[str, ...]
    permit: dict[str, Permit]
    titles: dict[str, str]
    part: tuple[Part, ...]
    timeline: Schedule
    say: Sentences
    stages: dict[str, str]


@cache
def plan() -> Plan:
    return cached("project-sheet", CODE, lambda: load(Plan, DATA / "project_sheet.toml"))
