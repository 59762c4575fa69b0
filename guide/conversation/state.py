"""Where a conversation stands, and what it shows there. Everything is recomputed from the facts."""

from typing import NamedTuple

from grammar.values import UNKNOWN
from guide.answers.case import SHEET, Case, matter_title
from guide.answers.questions import fact_question, place_question, topic_question
from guide.law.library import open_law
from guide.models import Answer, Citation, Question
from guide.present.card import Card, card
from guide.present.consultation import consultation
from knowledge.script import script
from knowledge.vocabulary import vocabulary

ELSEWHERE = "some place else"


class State(NamedTuple):
    case: Case
    changing: str | None = None
    """The fact, or the place or topic, that is being asked again."""
    among: tuple[str, ...] = ()
    """The topics on offer, when a group was opened or a message could mean several."""


class Turn(NamedTuple):
    """What came of one thing that the person said or picked."""

    state: State
    understood: str = ""
    remark: str = ""
    refused: bool = False
    supposed: bool = False
    """It tried another case, and the person may want to go back."""
    aside: Answer | None = None
    """An answer given in passing, after which the conversation is where it was."""
    reading: tuple[Citation, ...] = ()
    move: str = ""
    """A move that the front end lays out in its own way, such as showing the law."""
    words: str = ""


def refused(state: State, reason: str) -> Turn:
    return Turn(state, remark=reason, refused=True)


class Option(NamedTuple):
    value: str
    label: str
    hint: str = ""


class View(NamedTuple):
    answer: Answer
    card: Card
    options: tuple[Option, ...]

    @property
    def question(self) -> Question | None:
        return self.answer.question

    @property
    def numbered(self) -> bool:
        """Whether a bare number picks an option. To a yes/no or a how-many question it would be a guess."""
        return self.question is not None and self.question.choices not in ((), ("yes", "no"))

    @property
    def has_dates(self) -> bool:
        return self.answer.has_dates


def view(state: State) -> View:
    answer, shown = consultation(state.case)
    if question := _instead(state):
        urgent = tuple(finding for finding in answer.findings if finding.role == "urgent")
        kept = {
            name: getattr(answer, name)
            for name in ("place", "topic", "today", "facts", "assumed", "citations")
        }
        answer = Answer(**kept, question=question, findings=urgent)
        shown = card(answer)
    return View(answer, shown, _options(state, answer.question) if answer.question else ())


def _instead(state: State) -> Question | None:
    case = state.case
    if state.changing == "place":
        return place_question(case.topic)
    if state.among or state.changing == "topic":
        return topic_question(case.place, state.among)
    if state.changing:
        return fact_question(state.changing, case.topic, case.facts)
    return None


def _options(state: State, question: Question) -> tuple[Option, ...]:
    if question.fact == "topic" and not state.among:
        return _menu(state)
    options = tuple(map(Option, question.choices, question.labels, question.hints))
    if question.fact == "place":
        return (*options, Option(ELSEWHERE, "Somewhere else"))
    if question.fact in ("topic", "term"):
        return options
    return (*options, Option(UNKNOWN, "I don't know"))


def _menu(state: State) -> tuple[Option, ...]:
    words, place = script(), state.case.place
    examples = () if state.changing else words.examples
    return (
        *(Option(f"example:{number}", f"“{text}”") for number, text in enumerate(examples)),
        *(
            Option(f"group:{name}", title, words.group_hints[name])
            for name, title in vocabulary().groups.items()
        ),
        Option(SHEET, matter_title(SHEET), "permits, standards and a timeline"),
        Option("change:place", "Change the place", f"now {open_law(place).place.title}")
        if place
        else Option("change:place", "Choose a place", "and see what its text can answer"),
    )
