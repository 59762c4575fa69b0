"""The center of the guide: a case gives the next question, or an answer."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from grammar.translation import _
from grammar.values import UNKNOWN, written
from guide.answers.alike import Likeness
from guide.answers.audience import addressed
from guide.answers.case import Case
from guide.answers.definitions import define
from guide.answers.notes import precedence
from guide.answers.proposed import held_against
from guide.answers.questions import fact_question, place_question, topic_question
from guide.answers.unread_files import unread_file_warnings
from guide.answers.urgency import with_urgency
from guide.answers.verdicts import Decision
from guide.law.citations import Sources
from guide.law.library import Law, open_law
from guide.models import Answer, Question
from guide.rules.findings import Findings
from guide.rules.tree import Leaf, Tree
from knowledge.packs import load_all_layers
from knowledge.vocabulary import vocabulary

MOST_REMEMBERED = 2048
"""For one topic of one place."""


def respond(case: Case, interview: bool, answerable: bool = True, **envelope: Any) -> Answer:
    """Without `interview` nothing is asked, so a case needs its place and topic to get a verdict."""
    return with_urgency(addressed(_ruled(case, interview, answerable, envelope), case), case)


def _ruled(case: Case, interview: bool, answerable: bool, envelope: dict[str, Any]) -> Answer:
    facts = {name: written(value) for name, value in case.facts.items()}
    if answerable and case.place and case.topic:
        answer = _answers(open_law(case.place, case.draft), case.topic).to(case, interview)
        own = {
            "today": case.today,
            "facts": facts,
            "values": {**answer.values},
            "assumed": {**answer.assumed},
        }
        return held_against(answer.model_copy(update={"errors": {}, **own, **envelope}), case.proposed)
    fields = _incomplete(case, interview) if answerable else {}
    return Answer(place=case.place, topic=case.topic, today=case.today, facts=facts, **(fields | envelope))


class _Answers:
    """One topic's answers, each written once for all the cases that are alike."""

    def __init__(self, law: Law, topic: str) -> None:
        self._law = law
        self._topic = topic
        self._warnings = unread_file_warnings(law)
        self._likeness = Likeness(law, topic)
        self._written: dict[Hashable, Answer] = {}

    def to(self, case: Case, interview: bool) -> Answer:
        key = (interview, self._likeness.of(case))
        if (answer := self._written.get(key)) is None:
            if len(self._written) >= MOST_REMEMBERED:
                self._written.clear()
            fields = decide(self._law, self._topic, case, interview)
            if fields.get("verdict") and self._warnings:
                fields["findings"] = sorted([*fields["findings"], *self._warnings], key=precedence)
            answer = self._written[key] = Answer(place=case.place, topic=self._topic, **fields)
        return answer


_answers = lru_cache(maxsize=64)(_Answers)


def decide(law: Law, topic: str, case: Case, interview: bool) -> dict[str, Any]:
    return _SOURCES[vocabulary().topics[topic].answered_from](law, topic, case, interview)


def _apply_rules(law: Law, topic: str, case: Case, interview: bool) -> dict[str, Any]:
    case = case.with_implied(interview)
    tree = law.tree(topic).narrowed(case.facts)
    node = tree.walk(case.facts, interview, case.doubted)
    if isinstance(node, Leaf):
        decision = Decision(law, tree.book, case, node)
        unsure = decision.figures.passed_on_assumptions() if interview else None
        if not unsure:
            return decision.fields()
        node = unsure[0]
    pending = _pending(fact_question(node, topic, case.facts), case, tree.book.findings, law.citations)
    return _with_earliest(law, tree, case, pending) if node in vocabulary().follows else pending


_SOURCES = {"rules": _apply_rules, "definitions": define}


def _with_earliest(law: Law, tree: Tree, case: Case, pending: dict[str, Any]) -> dict[str, Any]:
    """A question that can only move a date later comes with the earliest that the date can be."""
    question: Question = pending["question"]
    case = case._replace(facts={**case.facts, question.fact: UNKNOWN})
    leaf = tree.walk(case.facts, False, case.doubted)
    assert isinstance(leaf, Leaf)
    decision = Decision(law, tree.book, case, leaf)
    moved = [
        one for one in decision.figures.shown if question.fact in decision.figures.worked[one.name].inputs
    ]
    if not moved or moved[0].days_left is None:
        return pending
    earliest = _("The last day is {day} at the earliest.").format(day=moved[0].text)
    cited = dict.fromkeys(name for figure in moved for name in figure.cites)
    return pending | {
        "question": question.model_copy(update={"text": f"{earliest} {question.text}"}),
        "values": {figure.name: decision.figures.values[figure.name] for figure in moved},
        "figures": tuple(moved),
        "citations": (*map(law.citations.cite, cited), *pending["citations"]),
    }


def _incomplete(case: Case, interview: bool) -> dict[str, Any]:
    if not case.topic:
        return {"question": topic_question(case.place)} if interview else {}
    layers = load_all_layers()
    findings = [one for file in layers.files.values() if case.topic in file.topics for one in file.finding]
    return _pending(
        place_question(case.topic) if interview else None, case, Findings(findings), Sources(layers.sources)
    )


def _pending(question: Question | None, case: Case, findings: Findings, sources: Sources) -> dict[str, Any]:
    """What is urgent does not wait for the verdict."""
    urgent = (one for one in findings.relevant(case.facts, frozenset()) if one[0].role == "urgent")
    said = sorted(
        (sources.finding(_(text), one.cite, "urgent", one.id) for one, text in urgent), key=precedence
    )
    names = dict.fromkeys(name for finding in said for name in finding.cites)
    return {"question": question, "findings": said, "citations": tuple(map(sources.cite, names))}
