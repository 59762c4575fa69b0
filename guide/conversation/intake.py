"""Reads a request into a case, and answers it. Whatever cannot be read is reported, never guessed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import reduce
from typing import Any

from pydantic import ValidationError

from grammar.translation import _, language
from grammar.values import Unreadable, Value
from guide.answers.case import Case, contradiction
from guide.answers.respond import respond
from guide.conversation.agenda import with_agenda
from guide.conversation.state import State, Turn, view
from guide.errors import Refusal
from guide.language.places import read_place
from guide.language.proposed import read_proposed
from guide.language.replies import read_reply
from guide.language.topics import read_topic
from guide.law.office import office_place
from guide.models import Answer, Request
from knowledge.catalogs import speaking
from knowledge.files import DataError
from knowledge.typecheck import require_known
from knowledge.vocabulary import vocabulary

MOST_FACTS = 200
MOST_TURNS = 100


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
        with speaking(_language_of(request)):
            return Intake.of(request).answer()
    except (Refusal, DataError) as error:
        return Answer(id=request.id, errors={"request": str(error)})


def _language_of(request: Request) -> str:
    if not (request.text or request.then):
        return request.lang or language()
    from guide.conversation.speech import Speech  # loads the reader

    start = Speech(request.lang or language(), chosen=request.lang is not None)
    return reduce(Speech.after, (request.text or "", *request.then[:MOST_TURNS]), start).language


@dataclass
class Intake:
    """A request, read into the state of a conversation."""

    request: Request
    today: date
    place: str | None = None
    topic: str | None = None
    facts: dict[str, Value] = field(default_factory=dict)
    doubted: set[str] = field(default_factory=set)
    errors: dict[str, str] = field(default_factory=dict)
    proposed: dict[str, Value] = field(default_factory=dict)
    answerable: bool = True
    turn: Turn | None = None
    """The last thing said, where the request has words."""

    @classmethod
    def of(cls, request: Request) -> "Intake":
        if len(request.facts) > MOST_FACTS:
            raise Refusal(f"A request may have at most {MOST_FACTS} facts.")
        if len(request.then) > MOST_TURNS:
            raise Refusal(f"A request may have at most {MOST_TURNS} later turns.")
        intake = cls(request, request.today or date.today())
        intake._read_names()
        if not request.place:
            intake.place = office_place()
        if request.text and request.text.strip():
            intake._read_text(request.text)
        for name, given in request.facts.items():
            if given is not None:
                intake._read_fact(
                    name, {True: "yes", False: "no"}[given] if isinstance(given, bool) else str(given)
                )
        intake._drop_contradictions()
        for name, figure in request.proposed.items():
            try:
                intake.proposed[name] = read_proposed(name, str(figure), intake.today)
            except Unreadable as error:
                intake.errors[name] = str(error)
        if request.then:
            intake._go_on(request.then)
        return intake

    @property
    def case(self) -> Case:
        case = Case(self.place, self.topic, self.facts, self.today, frozenset(self.doubted), self.proposed)
        case = case._replace(draft=self.request.draft)
        if not self.turn:
            return case
        told = self.turn.state.case
        return case._replace(sheet=told.sheet, role=told.role, danger=told.danger, calm=told.calm)

    @property
    def note(self) -> str | None:
        """What the guide remarks on the last thing said, beyond any answer."""
        return (self.turn and self.turn.remark) or None

    def answer(self) -> Answer:
        interview, errors = self.request.interview, self.errors
        if not interview and not self.note and not (self.turn and (self.turn.reading or self.case.danger)):
            if not self.place:
                errors.setdefault("place", _("Say which place it is in. `guide places` lists them."))
            if not self.topic:
                errors.setdefault("topic", _("Give a topic, or a question in your own words."))
        if not self.turn or not self.answerable:
            return respond(self.case, interview, self.answerable, id=self.request.id, errors=errors)
        state = self.turn.state._replace(case=self.case)
        if interview:
            answer = view(state).answer
        elif state.case.sheet and state.case.place:
            from guide.answers.sheet.project import project_sheet  # slow to import

            answer = project_sheet(state.case).answer
        else:
            answer = with_agenda(respond(state.case, False), state.case, state.waiting, interview=False)
        open_facts = {*answer.missing, answer.question and answer.question.fact}
        doubts = {
            name: doubt.reason
            for name, doubt in self.turn.doubts.items()
            if name in self.doubted and (name in open_facts or not answer.verdict)
        }
        return answer.model_copy(
            update={
                "id": self.request.id,
                "errors": doubts | errors,
                "note": self.note,
                "reading": self.turn.reading or answer.reading,
                "also": (*filter(None, [self.turn.aside]), *answer.also),
            }
        )

    def _read_names(self) -> None:
        for key, read in (("place", read_place), ("topic", read_topic)):
            if given := getattr(self.request, key):
                try:
                    setattr(self, key, read(given))
                except Unreadable as error:
                    self.errors[key] = str(error)

    def _read_text(self, text: str) -> None:
        from guide.conversation.scripted import opening  # loads the reader

        given = self.place if self.request.place else None
        self._adopt(opening(self.case, text, self.request.interview))
        if self.turn and self.turn.refused:
            self.errors["request"], self.answerable = self.turn.remark, False
        elif given and self.place not in (None, given):
            self.errors["request"] = _("The question names {named}, but the place given is {given}.").format(
                named=self.place, given=given
            )
            self.place, self.answerable = None, False
        elif "place" in self.errors:
            self.place = None

    def _go_on(self, later: tuple[str, ...]) -> None:
        from guide.conversation.scripted import played  # loads the reader

        start = self.turn._replace(state=self.turn.state._replace(case=self.case)) if self.turn else None
        self._adopt(played(start or Turn(State(self.case)), later))
        self.errors = {name: why for name, why in self.errors.items() if name not in self.facts}

    def _adopt(self, turn: Turn) -> None:
        case = turn.state.case
        self.turn, self.place, self.topic = turn, case.place, case.topic
        self.facts, self.doubted, self.proposed = dict(case.facts), set(case.doubted), dict(case.proposed)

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
