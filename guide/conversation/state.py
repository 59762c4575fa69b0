"""Where a conversation stands, and what it shows there. Everything is recomputed from the facts."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from grammar.translation import _
from grammar.values import UNKNOWN
from guide.answers.case import SHEET, Case, matter_title
from guide.answers.questions import fact_question, place_question, topic_question
from guide.conversation.agenda import with_agenda
from guide.conversation.remarks import case_title
from guide.language.doubts import Doubt
from guide.law.library import open_law
from guide.models import Answer, Citation, Question
from guide.present.card import Card, card
from guide.present.consultation import consultation
from knowledge.script import script
from knowledge.vocabulary import vocabulary

ELSEWHERE = "some place else"
MOST_CASES = 5
"""How many questions may wait, and how many earlier cases can be returned to."""


class State(NamedTuple):
    case: Case
    changing: str | None = None
    """The fact, or the place or topic, that is being asked again."""
    among: tuple[str, ...] = ()
    """The topics on offer, when a group was opened or a message could mean several."""
    likely: tuple[str, ...] = ()
    """The few choices, each as fact:choice, that unclear words could have meant."""
    waiting: tuple[Case, ...] = ()
    earlier: tuple[Case, ...] = ()
    """The cases that were left for another, the latest last."""


class Pending(NamedTuple):
    """Words that wait for the next reply: to be completed by it, confirmed, or given their place."""

    kind: Literal["complete", "confirm", "place"]
    words: str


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
    pending: Pending | None = None
    doubts: Mapping[str, Doubt] = MappingProxyType({})
    language: str | None = None
    """The language that the words were in, where they tell."""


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
    waiting: tuple[Option, ...] = ()
    """The further questions, each with its answer in a line where it needs no more facts."""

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
    settled, shown = consultation(state.case)
    answer = settled
    if question := _instead(state) or _narrowed(settled.question, state.likely):
        urgent = tuple(finding for finding in answer.findings if finding.role == "urgent")
        names = ("place", "topic", "today", "role", "facts", "assumed", "citations")
        answer = Answer(**{name: getattr(answer, name) for name in names}, question=question, findings=urgent)
    answer = with_agenda(answer, state.case, state.waiting, interview=True)
    if answer is not settled and (answer.question or not state.case.sheet):
        shown = card(answer)
    waiting = (
        Option(f"waiting:{number}", case_title(case), other.headline or "")
        for number, (case, other) in enumerate(zip(state.waiting, answer.also, strict=True))
    )
    return View(answer, shown, _options(state, answer.question) if answer.question else (), tuple(waiting))


def _narrowed(question: Question | None, likely: tuple[str, ...]) -> Question | None:
    """The question with only the choices that the words could have meant."""
    kept = (
        [at for at, one in enumerate(question.choices) if f"{question.fact}:{one}" in likely]
        if question
        else []
    )
    if not (question and kept):
        return None
    columns = ("choices", "labels", "hints")
    return question.model_copy(
        update={name: tuple(getattr(question, name)[at] for at in kept) for name in columns}
    )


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
        return (*options, Option(ELSEWHERE, _("Somewhere else")))
    if question.fact in ("topic", "term"):
        return options
    if len(options) < len(vocabulary().facts[question.fact].options):
        options = (*options, Option("other:", _("Something else")))
    return (*options, Option(UNKNOWN, _("I don't know")))


def _menu(state: State) -> tuple[Option, ...]:
    words, place = script(), state.case.place
    examples = () if state.changing else words.examples
    return (
        *(Option(f"example:{number}", f"“{_(text)}”") for number, text in enumerate(examples)),
        *(
            Option(f"group:{name}", _(title), _(words.group_hints[name]))
            for name, title in vocabulary().groups.items()
        ),
        Option(SHEET, matter_title(SHEET), _("permits, standards and a timeline")),
        Option(
            "change:place", _("Change the place"), _("now {place}").format(place=open_law(place).place.title)
        )
        if place
        else Option("change:place", _("Choose a place"), _("and see what its text can answer")),
    )
