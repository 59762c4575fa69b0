"""Reads a request into a case, and answers it. Whatever cannot be read is reported, never guessed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from pydantic import ValidationError

from grammar.values import Unreadable, Value
from guide.answers.case import Case, contradiction
from guide.answers.respond import respond
from guide.errors import Refusal
from guide.language.places import read_place
from guide.language.proposed import read_proposed
from guide.language.replies import read_reply
from guide.language.topics import read_topic
from guide.models import Answer, Request
from knowledge.files import DataError
from knowledge.typecheck import require_known
from knowledge.vocabulary import vocabulary

MOST_FACTS = 200


def ask(request: Request | Mapping[str, Any] | None = None, /, **fields: Any) -> Answer:
    """Answers one case, given as a `Request`, a mapping or keywords. Bad input comes back in `errors`."""
    if fields or not isinstance(request, Request):
        given = {**dict(request or {}), **fields}
        try:
            request = Request.model_validate(given)
        except ValidationError as error:
            name = given.get("id")
            return Answer(id=name if type(name) in (str, int) else None, errors={"request": _faults(error)})
    try:
        return Intake.of(request).answer()
    except (Refusal, DataError) as error:
        return Answer(id=request.id, errors={"request": str(error)})


@dataclass
class Intake:
    request: Request
    today: date
    place: str | None = None
    topic: str | None = None
    facts: dict[str, Value] = field(default_factory=dict)
    proposed: dict[str, Value] = field(default_factory=dict)
    doubted: set[str] = field(default_factory=set)
    errors: dict[str, str] = field(default_factory=dict)
    envelope: dict[str, Any] = field(default_factory=dict)
    answerable: bool = True

    @classmethod
    def of(cls, request: Request) -> "Intake":
        if len(request.facts) > MOST_FACTS:
            raise Refusal(f"A request may have at most {MOST_FACTS} facts.")
        intake = cls(request, request.today or date.today())
        intake._read_names()
        if request.text and request.text.strip():
            intake._read_text(request.text)
        for name, given in request.facts.items():
            if given is not None:
                intake._read_fact(
                    name, {True: "yes", False: "no"}[given] if isinstance(given, bool) else str(given)
                )
        for name, figure in request.proposed.items():
            try:
                intake.proposed[name] = read_proposed(name, str(figure), intake.today)
            except Unreadable as error:
                intake.errors[name] = str(error)
        intake._drop_contradictions()
        return intake

    @property
    def case(self) -> Case:
        case = Case(self.place, self.topic, self.facts, self.today, frozenset(self.doubted), self.proposed)
        return case._replace(draft=self.request.draft)

    def answer(self) -> Answer:
        interview, errors = self.request.interview, self.errors
        if not interview and "note" not in self.envelope:
            if not self.place:
                errors.setdefault("place", "Say which place it is in. `guide places` lists them.")
            if not self.topic:
                errors.setdefault("topic", "Give a topic, or a question in your own words.")
        return respond(
            self.case, interview, self.answerable, id=self.request.id, errors=errors, **self.envelope
        )

    def _read_names(self) -> None:
        for key, read in (("place", read_place), ("topic", read_topic)):
            if given := getattr(self.request, key):
                try:
                    setattr(self, key, read(given))
                except Unreadable as error:
                    self.errors[key] = str(error)

    def _read_text(self, text: str) -> None:
        from guide.answers.openings import unanswered
        from guide.language.messages import read_message

        try:
            reading = read_message(text, self.today, self.topic)
        except Unreadable as error:
            raise Refusal(str(error)) from None
        if reading.foreign_place or "place" in reading.doubts:
            self.place = None
        elif reading.place and self.place and reading.place != self.place:
            raise Refusal(f"The question names {reading.place}, but the place given is {self.place}.")
        elif "place" not in self.errors:
            self.place = self.place or reading.place
        self.facts |= reading.facts
        self.doubted |= reading.doubts.keys() - {"place"}
        self.errors |= reading.doubts
        if not self.request.topic and len(reading.topics) == 1 and not reading.outside:
            self.topic = reading.topics[0]
        self.envelope = unanswered(reading, text, self.place, self.topic, self.request.interview)

    def _read_fact(self, name: str, text: str) -> None:
        facts = vocabulary().facts
        try:
            require_known(name, facts, "a fact")
        except ValueError as error:
            # A misspelled name may be the very fact that forbids it.
            self.errors[name], self.answerable = str(error), False
            return
        try:
            self.facts[name] = read_reply(facts[name], text, self.today)
        except Unreadable as error:
            self.errors[name] = str(error)
            self.facts.pop(name, None)
            self.doubted.add(name)
        else:
            self.errors.pop(name, None)
            self.doubted.discard(name)

    def _drop_contradictions(self) -> None:
        """An interview asks again for the later of two such facts. Without one, neither can be trusted."""
        accepted: dict[str, Value] = {}
        for name, value in self.facts.items():
            if clash := contradiction(name, value, accepted):
                self.errors[name] = clash[1]
                self.doubted |= {name} if self.request.interview else {name, clash[0]}
            else:
                accepted[name] = value
        if self.doubted:
            self.facts = {name: value for name, value in accepted.items() if name not in self.doubted}


def _faults(error: ValidationError) -> str:
    causes: dict[str, str] = {}
    for fault in error.errors():
        key = ".".join(map(str, fault["loc"][: 2 if fault["loc"][:1] == ("facts",) else 1]))[:60]
        if fault["type"] == "extra_forbidden":
            causes[key] = f"no such key; the keys are {', '.join(Request.model_fields)}"
        elif key.startswith("facts."):
            causes[key] = "a fact's value must be text, a number, true or false"
        else:
            causes.setdefault(key, fault["msg"].lower())
    return "; ".join(f"{key}: {cause}" for key, cause in list(causes.items())[:5])
