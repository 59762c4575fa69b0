"""The center of the guide: a case gives the next question, or an answer."""

from typing import Any

from grammar.values import UNKNOWN, written
from guide.answers.case import Case
from guide.answers.definitions import define
from guide.answers.notes import precedence
from guide.answers.proposed import held_against
from guide.answers.questions import fact_question, place_question, topic_question
from guide.answers.unread_files import unread_file_warnings
from guide.answers.verdicts import Decision
from guide.law.citations import Sources
from guide.law.library import Law, open_law
from guide.models import Answer, Question
from guide.rules.findings import Findings
from knowledge.packs import load_all_layers


def respond(case: Case, interview: bool, answerable: bool = True, **envelope: Any) -> Answer:
    """Without `interview` nothing is asked, so a case needs its place and topic to get a verdict."""
    facts = {name: written(value) for name, value in case.facts.items()}
    fields = _fields(case, interview) if answerable else {}
    answer = Answer(place=case.place, topic=case.topic, today=case.today, facts=facts, **(fields | envelope))
    return held_against(answer, case.proposed)


def _fields(case: Case, interview: bool) -> dict[str, Any]:
    if case.place and case.topic:
        law = open_law(case.place, case.draft)
        warnings = unread_file_warnings(law)
        fields = decide(law, case.topic, case, interview)
        if warnings and fields.get("verdict"):
            fields["findings"] = sorted([*fields.get("findings", ()), *warnings], key=precedence)
        return fields
    if not case.topic:
        return {"question": topic_question(case.place)} if interview else {}
    layers = load_all_layers()
    findings = [one for file in layers.files.values() if case.topic in file.topics for one in file.finding]
    return _pending(
        place_question(case.topic) if interview else None, case, Findings(findings), Sources(layers.sources)
    )


def decide(law: Law, topic: str, case: Case, interview: bool) -> dict[str, Any]:
    if topic == "definition":
        term = case.facts.get("term")
        if term is None and interview:
            return {"question": fact_question("term", topic, case.facts)}
        return define(law, "" if term in (None, UNKNOWN) else str(term))
    tree = law.tree(topic)
    node = tree.walk(case.facts, interview, case.doubted)
    if not isinstance(node, str):
        decision = Decision(law, topic, case, node)
        unsure = decision.figures.passed_on_assumptions() if interview else None
        if not unsure:
            return decision.fields()
        node = unsure[0]
    return _pending(fact_question(node, topic, case.facts), case, tree.book.findings, law.citations)


def _pending(question: Question | None, case: Case, findings: Findings, sources: Sources) -> dict[str, Any]:
    """What is urgent does not wait for the verdict."""
    urgent = (one for one in findings.relevant(case.facts, frozenset()) if one[0].role == "urgent")
    said = sorted((sources.finding(text, finding.cite, "urgent") for finding, text in urgent), key=precedence)
    names = dict.fromkeys(name for finding in said for name in finding.cites)
    return {"question": question, "findings": said, "citations": tuple(map(sources.cite, names))}
