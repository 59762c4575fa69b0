"""A case as it is stored: its answer's JSON, with the time and what the office has recorded since."""

import json
import os
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, NaiveDatetime, ValidationError

from grammar.prose import with_periods
from grammar.translation import _
from grammar.values import Unreadable, Value, written
from guide.answers.case import Case, matters
from guide.conversation.state import State
from guide.errors import Refusal
from guide.language.proposed import read_proposed
from guide.language.replies import read_reply
from guide.models import DangerKind, Role
from knowledge.files import LARGEST_FILE
from knowledge.packs import place_folder
from knowledge.vocabulary import vocabulary

FORMAT = 1
Moment = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d(T\d\d:\d\d)?$")]


class _Lenient(BaseModel):
    """Reads only the keys that it needs, so that answers can gain others."""

    model_config = ConfigDict(defer_build=True, frozen=True)


class Note(_Lenient):
    on: date
    text: str


class Event(_Lenient):
    event: str
    on: Moment


class Particulars(_Lenient):
    """All that one answer is computed from."""

    place: str | None
    topic: str | None
    facts: dict[str, str]
    doubted: tuple[str, ...] = ()
    errors: dict[str, str] = Field(default_factory=dict)
    proposed: dict[str, str] = Field(default_factory=dict)
    role: Role = "self"
    danger: DangerKind | None = None
    calm: bool = False

    def as_case(self, today: date) -> Case:
        words = vocabulary()
        strange = [self.topic] if self.topic not in (None, *matters()) else []
        if strange := strange + [name for name in self.facts if name not in words.facts]:
            raise Refusal(f"It speaks of {strange[0]!r}, which this version of the guide does not know.")
        facts: dict[str, Value] = {}
        proposed: dict[str, Value] = {}
        try:
            for name, text in self.facts.items():
                facts[name] = read_reply(words.facts[name], text, today)
            for name, text in self.proposed.items():
                proposed[name] = read_proposed(name, text, today)
        except Unreadable as error:
            raise Refusal(f"{name}: {error}") from None
        doubted = frozenset(name for name in (*self.doubted, *self.errors) if name in words.facts)
        case = Case(self.place, None, facts, today, doubted, proposed).about(self.topic)
        return case._replace(role=self.role, danger=self.danger, calm=self.calm)


class Stored(Particulars):
    """A saved case or a draft. The defaults are those of a file from before there were such keys."""

    format: Literal[1]
    saved_at: NaiveDatetime | None = None
    today: date
    also: tuple[Particulars, ...] = ()
    """The further questions that were waiting."""
    verdict: str | None = None
    headline: str | None = None
    label: str = ""
    closed_on: date | None = None
    notes: tuple[Note, ...] = ()
    events: tuple[Event, ...] = ()
    earlier: tuple[Particulars, ...] = ()
    saved_as: str | None = None
    """These two are a draft's: the cases that can be returned to, and the saved case that was open."""

    @property
    def status(self) -> str:
        return "closed" if self.closed_on else "open"

    @property
    def is_complaint(self) -> bool:
        return any(one.role == "witness" or one.topic == "report" for one in (self, *self.also))

    def reopened(self, path: Path, today: date) -> State:
        for one in (self, *self.also, *self.earlier):
            if one.place and not place_folder(one.place):
                raise Refusal(f"{path} is about the place {one.place!r}, which is not installed here.")
        try:
            waiting, earlier = (
                tuple(one.as_case(today) for one in cases) for cases in (self.also, self.earlier)
            )
            return State(self.as_case(today), waiting=waiting, earlier=earlier)
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None


class _Figure(_Lenient):
    label: str
    text: str


class _Citation(_Lenient):
    id: str
    label: str
    deciding: bool


class StoredAnswer(_Lenient):
    """What an answer said, to be held against what the rules say now."""

    verdict: str | None = None
    headline: str | None = None
    values: dict[str, Any] = {}
    figures: tuple[_Figure, ...] = ()
    citations: tuple[_Citation, ...] = ()

    @property
    def substance(self) -> object:
        return self.verdict, self.values, {citation.id for citation in self.citations if citation.deciding}

    @property
    def summary(self) -> str:
        if not self.verdict:
            return _("No answer yet; there is another question to ask.")
        figures = [with_periods(f"{figure.label}: {figure.text}") for figure in self.figures]
        labels = "; ".join(dict.fromkeys(citation.label for citation in self.citations if citation.deciding))
        return " ".join([self.headline or "", *figures, *([f"[{labels}]"] if labels else [])])


def particulars(case: Case) -> dict[str, Any]:
    return {
        "place": case.place,
        "topic": case.matter,
        "facts": _written(case.facts),
        "proposed": _written(case.proposed),
        "doubted": sorted(case.doubted),
        "role": case.role,
        "danger": case.danger,
        "calm": case.calm,
    }


def _written(facts: Mapping[str, Value]) -> dict[str, str]:
    return {name: written(value) for name, value in facts.items()}


def stamp(today: date) -> dict[str, Any]:
    return {"format": FORMAT, "saved_at": datetime.now().isoformat(), "today": today.isoformat()}


def state_fields(state: State) -> dict[str, Any]:
    return particulars(state.case) | {"also": list(map(particulars, state.waiting))} | stamp(state.case.today)


def unsaved(state: State) -> Stored:
    return Stored.model_validate(state_fields(state))


Model = TypeVar("Model", bound=_Lenient)


def read_record(model: type[Model], path: Path) -> Model:
    try:
        with path.open("rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > LARGEST_FILE:
                raise Refusal(f"{path} is too large to be a saved case.")
            content = file.read()
        return model.model_validate_json(content.decode(json.detect_encoding(content)))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise Refusal(f"{path} is damaged: it is not Unicode text.") from None
    except ValidationError as error:
        raise Refusal(f"{path} {_fault(error)}.") from None


def _fault(error: ValidationError) -> str:
    faults = error.errors()
    for fault in faults:
        if fault["loc"] == ("format",) and fault["type"] == "literal_error":
            return f"has format {fault['input']!r}, which needs a newer version of the guide"
    if faults[0]["type"] == "json_invalid":
        return "is not a saved case: it is not whole JSON"
    key = ".".join(map(str, faults[0]["loc"])) or "its content"
    return f"is not a saved case: {key} is missing or wrong"
