"""What `guide.ask` takes and returns. These are the JSON formats too."""

from datetime import date
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field, StrictBool, StrictFloat, StrictInt, StrictStr

from grammar.translation import language
from knowledge.catalogs import known_language
from knowledge.files import Record
from knowledge.vocabulary import Verdict

FinalVerdict: TypeAlias = Verdict | Literal["depends"]
Values: TypeAlias = dict[str, int | float | str]
FindingRole: TypeAlias = Literal[
    "urgent", "warning", "safe_course", "reason", "note", "instead", "background"
]
Role: TypeAlias = Literal["self", "witness", "staff"]
DangerKind: TypeAlias = Literal["fumes", "release", "help"]


class Request(Record):
    """One case. Every key is optional, and a fact's value is read as a person's reply."""

    id: StrictStr | StrictInt | None = None
    place: str | None = None
    topic: str | None = None
    text: str | None = Field(default=None, description="A question in the person's own words.")
    then: tuple[StrictStr, ...] = Field(default=(), description="What was said after `text`, in order.")
    facts: dict[str, StrictStr | StrictBool | StrictInt | StrictFloat | None] = {}
    proposed: dict[str, StrictStr | StrictInt | StrictFloat] = Field(
        default={}, description="The design's own figures, by value name, to hold against the answer's."
    )
    today: Annotated[date, Field(ge=date(1900, 1, 1), le=date(2200, 12, 31))] | None = None
    lang: Annotated[StrictStr, AfterValidator(known_language)] | None = Field(
        default=None,
        description="The language to answer in, such as en or es. By default, that of the words.",
    )
    draft: bool = Field(default=False, description="Answer from a new town's unconfirmed proposals too.")
    interview: bool = Field(
        default=False, description="Ask for the next fact instead of assuming usual values."
    )


class Question(Record):
    fact: str = Field(description="A fact's name, or `place` or `topic`.")
    text: str
    why: str
    choices: tuple[str, ...] = ()
    labels: tuple[str, ...] = Field(default=(), description="Each choice as a person reads it.")
    hints: tuple[str, ...] = Field(default=(), description="A few more words on each choice; often empty.")
    usual: str | None = None
    example: str | None = None


class Citation(Record):
    id: str = Field(description="Stable, and taken by `guide show`.")
    ref: str | None = Field(description="The number, with no section sign; null where none is known.")
    label: str = Field(description="The citation as a person reads it.")
    basis: str
    level: Literal["local", "state", "federal", "advice"] = "local"
    lines: tuple[int, int] | None = Field(default=None, description="Its lines in the reference copy.")
    deciding: bool = False
    title: str
    english_title: str | None = Field(default=None, exclude=True)
    heading: str | None = Field(default=None, description="The heading of its section in the ordinance.")
    summary: str
    evidence: str | None = Field(default=None, description="How a counted or estimated number is known.")
    wording: str | None = Field(default=None, description="The official wording, where the text is attached.")
    address: str | None = None


class Finding(Record):
    text: str
    refs: tuple[str, ...] = ()
    cites: tuple[str, ...] = Field(default=(), description="The ids of its citations.")
    role: FindingRole = "note"
    kind: Literal["law", "advice", "office", "guide"] = "law"


class Figure(Record):
    """One of `values`, as a person reads it."""

    name: str
    label: str
    text: str
    working: str | None = Field(default=None, description="The arithmetic, or the count of days.")
    days_left: int | None = Field(default=None, description="Negative once the date has passed.")
    status: str | None = None
    strictest: int | float | str | None = Field(
        default=None, description="The value to go by, where the figure turns on a fact that is not known."
    )
    proposed: str | None = Field(default=None, description="The design's own figure, where one was given.")
    meets: bool | None = Field(default=None, description="Whether the proposed figure is good enough.")
    cites: tuple[str, ...] = ()


class Branch(Record):
    when: str
    verdict: FinalVerdict
    headline: str
    values: Values = {}
    figures: tuple[Figure, ...] = ()
    findings: tuple[Finding, ...] = ()


class Checklist(Record):
    title: str
    items: tuple[Finding, ...]


class Answer(Record):
    """A question or a verdict, never both."""

    format: Literal[1] = 1
    id: str | int | None = None
    place: str | None = None
    topic: str | None = None
    today: date | None = None
    lang: str = Field(default_factory=language, description="The language of its sentences.")
    role: Role = Field(default="self", description="Who is asking.")
    facts: dict[str, str] = Field(default_factory=dict)
    assumed: dict[str, str] = Field(default_factory=dict)
    errors: dict[str, str] = Field(default_factory=dict)
    note: str | None = Field(default=None, description="Why a text could not be answered.")
    reading: tuple[Citation, ...] = Field(
        default=(), description="Provisions found by search. They are no answer."
    )
    question: Question | None = None
    verdict: FinalVerdict | None = None
    gap: Literal["outside", "missing"] | None = None
    headline: str | None = None
    values: Values = Field(default_factory=dict)
    figures: tuple[Figure, ...] = ()
    findings: tuple[Finding, ...] = ()
    missing: tuple[str, ...] = Field(default=(), description="The facts on which a `depends` depends.")
    branches: tuple[Branch, ...] = ()
    checklists: tuple[Checklist, ...] = ()
    next_steps: tuple[str, ...] = ()
    office: str | None = None
    contact: str | None = None
    text_date: date | None = None
    notice: str | None = None
    citations: tuple[Citation, ...] = ()
    also: tuple["Answer", ...] = Field(
        default=(), description="An answer to each further question in the text."
    )

    @property
    def has_dates(self) -> bool:
        """Whether it gives a date, for certain or in a branch, and so has something for a calendar."""
        figures = [*self.figures, *(figure for branch in self.branches for figure in branch.figures)]
        return any(figure.days_left is not None for figure in figures)
