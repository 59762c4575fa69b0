"""A builder's project sheet: the next question over all its topics, or the whole sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from grammar.values import UNKNOWN, written
from guide.answers.case import Case
from guide.answers.proposed import held_against
from guide.answers.questions import fact_question, place_question
from guide.answers.respond import respond
from guide.answers.sheet.milestones import Timeline
from guide.answers.sheet.permits import Need, Permits, consult
from guide.answers.sheet.timeline import Planner
from guide.errors import Refusal
from guide.law.library import open_law
from guide.models import Answer, Citation, Question
from guide.rules.cells import listed
from knowledge.project_sheet import Part, plan


class Piece(NamedTuple):
    """What came of one part: its answer, or the reason that it has none, or both."""

    part: Part
    answer: Answer | None = None
    remark: str = ""


class ProjectSheet(NamedTuple):
    answer: Answer
    """All the parts as one answer."""
    permits: Permits
    pieces: tuple[Piece, ...]
    timeline: Timeline


def next_for_sheet(case: Case) -> Answer | ProjectSheet:
    """An answer that holds the next question or, once there is none, the sheet."""
    return _work_out(case, interview=True)


def project_sheet(case: Case) -> ProjectSheet:
    """With nothing asked. Where every question is answered, it is the sheet that the conversation shows."""
    for interview in (True, False):
        if isinstance(outcome := _work_out(case, interview), ProjectSheet):
            return outcome
    raise Refusal("Say which place the project is in. `guide places` lists them.")


def _work_out(case: Case, interview: bool) -> Answer | ProjectSheet:
    topic = plan().topic
    if not case.place:
        return _asking(case, topic, place_question(topic))
    permit = respond(case._replace(topic=topic, proposed={}), interview)
    if permit.question:
        return permit
    permits = Permits(open_law(case.place), case, permit)
    for name in plan().state_facts:
        if interview and name not in case.facts and permits.state_is_open():
            return _asking(case, topic, fact_question(name, topic, case.facts))
    pieces = []
    for part in plan().part:
        pieces.append(piece := _piece(permits, part, interview))
        if piece.answer and piece.answer.question:
            return _asking(case, part.topic, piece.answer.question)
    planner = Planner(permits)
    for name in planner.facts_needed() if interview else ():
        if name not in case.facts:
            return _asking(case, topic, fact_question(name, topic, case.facts))
    timeline = planner.timeline()
    answer = _merged(permit, [piece.answer for piece in pieces if piece.answer], timeline, planner.assumed)
    return ProjectSheet(held_against(answer, case.proposed), permits, tuple(pieces), timeline)


def _asking(case: Case, topic: str, question: Question) -> Answer:
    facts = {name: written(value) for name, value in case.facts.items()}
    return Answer(place=case.place, topic=topic, today=case.today, facts=facts, question=question)


def _piece(permits: Permits, part: Part, interview: bool) -> Piece:
    case, say, need = permits.case, plan().say, permits.need_of(part.permits)
    names = listed([plan().permit[kind].name for kind in part.permits if permits.needs[kind] == need], "or")
    if need == Need.NO and not part.without_permit:
        return Piece(part, remark=say.not_needed.format(permit=names))
    if need == Need.NOT_HELD:
        # Whatever else the text says on this topic is about some other permit.
        answer = consult(case, part, interview=False)
        return Piece(part, answer if answer.verdict == "not_covered" else None)
    if gate := part.only_if:
        stated, implied = case.facts.get(gate.fact), case.facts.get(gate.implied_by, UNKNOWN) != UNKNOWN
        if stated == "no":
            return Piece(part, remark=f"{gate.otherwise} {gate.conflict}" if implied else gate.otherwise)
        if interview and stated is None and not implied:
            return Piece(part, _asking(case, part.topic, fact_question(gate.fact, part.topic, case.facts)))
        interview = interview and (stated == "yes" or implied)
    remarks = {Need.YES: "", Need.NO: part.without_permit}
    remark = remarks.get(need, "" if part.without_permit else say.may_be_needed.format(permit=names))
    return Piece(part, consult(case, part, interview), remark)


def _merged(permit: Answer, parts: Sequence[Answer], timeline: Timeline, assumed: dict[str, str]) -> Answer:
    answers = [permit, *parts]
    citations: dict[str, Citation] = {}
    cited = [citation for answer in answers for citation in answer.citations]
    for citation in [*cited, *(citation for one in timeline.milestones for citation in one.citations)]:
        if citation.deciding or citation.id not in citations:
            citations[citation.id] = citation
    figures = {figure.name: figure for answer in answers for figure in answer.figures}
    figures |= {one.name: one.figure(timeline.today) for one in timeline.deadlines()}
    return permit.model_copy(
        update={
            "assumed": {name: value for one in answers for name, value in one.assumed.items()} | assumed,
            "values": {name: value for one in answers for name, value in one.values.items()}
            | timeline.values(),
            "figures": tuple(figures.values()),
            "findings": tuple(dict.fromkeys(finding for one in answers for finding in one.findings)),
            "missing": tuple(dict.fromkeys(name for one in answers for name in one.missing)),
            "checklists": tuple(dict.fromkeys(checklist for one in answers for checklist in one.checklists)),
            "reading": (),
            "citations": tuple(citations.values()),
        }
    )
