"""A builder's project sheet: the next question over all its topics, or the whole sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from grammar.translation import _
from grammar.values import written
from guide.answers.case import Case, contradiction
from guide.answers.proposed import held_against
from guide.answers.questions import fact_question, place_question
from guide.answers.respond import respond
from guide.answers.sheet.milestones import Timeline
from guide.answers.sheet.permits import Permits, narrowed
from guide.answers.sheet.pieces import Piece, with_variants, work_piece
from guide.answers.sheet.timeline import Planner
from guide.answers.sheet.variants import Variants
from guide.errors import Refusal
from guide.law.library import Law, open_law
from guide.models import Answer, Citation, Question
from knowledge.project_sheet import Query, plan


class ProjectSheet(NamedTuple):
    answer: Answer
    """All the parts as one answer, with the proposals judged."""
    permits: Permits
    permit_variants: Variants | None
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
    raise Refusal(_("Say which place the project is in. `guide places` lists them."))


def _work_out(case: Case, interview: bool) -> Answer | ProjectSheet:
    topic, finish = plan().topic, plan().timeline.finish
    if not case.place:
        return _asking(case, topic, place_question(topic))
    if finish in case.facts and (clash := contradiction(finish, case.facts[finish], case.facts)):
        if not interview:
            raise Refusal(clash[1])
        question = fact_question(finish, topic, case.facts)
        return _asking(case, topic, question.model_copy(update={"text": f"{clash[1]} {question.text}"}))
    law, opening = open_law(case.place, case.draft), narrowed(case, Query(topic=topic))
    permit = respond(opening, interview)
    if permit.question:
        return permit
    permit, permit_variants = with_variants(law, opening, permit)
    permits = Permits(law, case, permit)
    for name in plan().state_facts:
        if interview and name not in case.facts and permits.state_is_open():
            return _asking(case, topic, fact_question(name, topic, case.facts))
    pieces = []
    for part in plan().part:
        pieces.append(piece := work_piece(permits, part, interview))
        if piece.answer and piece.answer.question:
            return _asking(case, part.topic, piece.answer.question)
    planner = Planner(permits)
    for name in planner.facts_needed() if interview else ():
        if name not in case.facts:
            return _asking(case, topic, fact_question(name, topic, case.facts))
    timeline = planner.timeline()
    answer = _merged(permit, [piece.answer for piece in pieces if piece.answer], timeline)
    varying = [one for one in (permit_variants, *(piece.variants for piece in pieces)) if one]
    answer = held_against(_citing(law, answer, pieces, varying), case.proposed)
    return ProjectSheet(answer, permits, permit_variants, tuple(pieces), timeline)


def _asking(case: Case, topic: str, question: Question) -> Answer:
    facts = {name: written(value) for name, value in case.facts.items()}
    return Answer(place=case.place, topic=topic, today=case.today, facts=facts, question=question)


def _merged(permit: Answer, parts: Sequence[Answer], timeline: Timeline) -> Answer:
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
            "assumed": {name: value for one in answers for name, value in one.assumed.items()}
            | timeline.assumed,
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


def _citing(law: Law, answer: Answer, pieces: Sequence[Piece], varying: Sequence[Variants]) -> Answer:
    """An answer names only its first few provisions, and the tables reach them all."""
    wanted = [cite for figure in answer.figures for cite in figure.cites]
    wanted += [cite for one in varying for reason in one.reasons for cite in reason.finding.cites]
    wanted += [cite for piece in pieces for cite in piece.chief]
    held = {citation.id for citation in answer.citations}
    more = [law.citations.cite(cite) for cite in dict.fromkeys(wanted) if cite not in held]
    return answer.model_copy(update={"citations": (*answer.citations, *more)})
