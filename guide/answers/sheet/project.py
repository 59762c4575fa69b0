"""A builder's project sheet: the next question over all its topics, or the whole sheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grammar.values import UNKNOWN, written
from guide.answers.case import Case
from guide.answers.notes import office_fees
from guide.answers.questions import fact_question, place_question
from guide.answers.respond import respond
from guide.answers.sheet.milestones import Timeline
from guide.answers.sheet.permits import Need, Permits, consult, points_elsewhere
from guide.answers.sheet.timeline import Planner
from guide.errors import Refusal
from guide.law.library import open_law
from guide.models import Answer, Citation, Finding, Question
from guide.present.card import Card, Line, Section, card
from guide.rules.cells import listed
from knowledge.project_sheet import Part, plan

_TOLD = ("reasons", "figures", "branches", "instead", "notes")


class ProjectSheet(NamedTuple):
    answer: Answer
    card: Card
    timeline: Timeline


class _Piece(NamedTuple):
    """What came of one part: its answer, or the reason that it has none, or both."""

    part: Part
    answer: Answer | None = None
    remark: str = ""


def project_turn(case: Case) -> tuple[Answer, Card]:
    outcome = _work_out(case, interview=True)
    return (outcome, card(outcome)) if isinstance(outcome, Answer) else (outcome.answer, outcome.card)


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
    permit = respond(case._replace(topic=topic), interview)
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
    return ProjectSheet(answer, _Layout(permits).card(answer, pieces, timeline), timeline)


def _asking(case: Case, topic: str, question: Question) -> Answer:
    facts = {name: written(value) for name, value in case.facts.items()}
    return Answer(place=case.place, topic=topic, today=case.today, facts=facts, question=question)


def _piece(permits: Permits, part: Part, interview: bool) -> _Piece:
    case, say, need = permits.case, plan().say, permits.need_of(part.permits)
    names = listed([plan().permit[kind].name for kind in part.permits if permits.needs[kind] == need], "or")
    if need == Need.NO and not part.without_permit:
        return _Piece(part, remark=say.not_needed.format(permit=names))
    if need == Need.NOT_HELD:
        # Whatever else the text says on this topic is about some other permit.
        answer = consult(case, part, interview=False)
        return _Piece(part, answer if answer.verdict == "not_covered" else None)
    if gate := part.only_if:
        stated, implied = case.facts.get(gate.fact), case.facts.get(gate.implied_by, UNKNOWN) != UNKNOWN
        if stated == "no":
            return _Piece(part, remark=f"{gate.otherwise} {gate.conflict}" if implied else gate.otherwise)
        if interview and stated is None and not implied:
            return _Piece(part, _asking(case, part.topic, fact_question(gate.fact, part.topic, case.facts)))
        interview = interview and (stated == "yes" or implied)
    remarks = {Need.YES: "", Need.NO: part.without_permit}
    remark = remarks.get(need, "" if part.without_permit else say.may_be_needed.format(permit=names))
    return _Piece(part, consult(case, part, interview), remark)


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


class _Layout:
    """Lays the parts out as one card, on which nothing is said twice."""

    def __init__(self, permits: Permits) -> None:
        self._permits = permits
        self._law = permits.law
        self._topics = {plan().topic, *(part.topic for part in plan().part)}
        placed = [*office_fees(self._law), *permits.state_findings()]
        self._said = {finding.text for finding in placed}

    def card(self, answer: Answer, pieces: Sequence[_Piece], timeline: Timeline) -> Card:
        whole, say = card(answer), plan().say
        sections = [
            self._section("unchecked", self._unchecked()),
            self._section("permits", self._lines(self._permits.answer)),
            self._section("state", self._state()),
        ]
        for key in dict.fromkeys(piece.part.section for piece in pieces):
            sections += self._sections(key, [piece for piece in pieces if piece.part.section == key])
        sections.append(self._section("timeline", timeline.lines()))
        sections += [section for section in whole.sections if section.key in ("assumed", "next")]
        headline = [whole.headline]
        if answer.verdict != "permit_required" and any(
            finding.role != "background" for finding in self._permits.state_findings()
        ):
            headline.append(say.see_state)
        if timeline.too_late:
            headline.append(say.too_late)
        return whole._replace(headline=" ".join(headline), sections=tuple(sections))

    def _section(self, key: str, lines: Sequence[Line]) -> Section:
        return Section(
            key, plan().titles[key], tuple(dict.fromkeys(lines)) or (Line(plan().say.not_settled),)
        )

    def _unchecked(self) -> list[Line]:
        say = plan().say
        names = [chapter.name for chapter in self._law.place.other_law if self._topics & set(chapter.topics)]
        not_held = [say.not_held.format(names="; ".join(dict.fromkeys(names)))] if names else []
        return [Line(text) for text in (*not_held, *say.unchecked)]

    def _state(self) -> list[Line]:
        """Where the state asks for nothing, its threshold is given in place of silence."""
        found = self._permits.state_findings()
        said = [one for one in found if one.role != "background"]
        lines = self._as_lines(said or found)
        if not said and (not found or self._permits.state_is_open()):
            lines.append(Line(plan().say.state_unsettled))
        return [line._replace(lead="") if line.lead == "State law" else line for line in lines]

    def _as_lines(self, findings: Sequence[Finding]) -> list[Line]:
        alone = Answer(findings=tuple(findings), citations=self._permits.answer.citations)
        return [line for section in card(alone).sections for line in section.lines]

    def _sections(self, key: str, pieces: Sequence[_Piece]) -> Iterator[Section]:
        titled: dict[str, list[Line]] = {}
        for part, answer, remark in pieces:
            decided = answer and answer.verdict != "not_covered"
            lines = titled.setdefault(part.title if part.title and decided else plan().titles[key], [])
            lines += [Line(remark)] if remark else []
            if answer:
                lines += [Line(answer.headline or "")] if answer.verdict == "depends" else []
                lines += self._lines(answer)
            if part.office_fees:
                lines += [] if lines else [Line(plan().say.not_settled)]
                lines += self._as_lines([*office_fees(self._law)])
        yield from (self._section(key, lines)._replace(title=title) for title, lines in titled.items())
        for piece in pieces:
            if piece.answer:
                yield from (one for one in card(piece.answer).sections if one.key == "checklist")

    def _lines(self, answer: Answer) -> list[Line]:
        fresh = tuple(
            one
            for one in answer.findings
            if one.text not in self._said and not points_elsewhere(self._law, one)
        )
        self._said.update(finding.text for finding in fresh)
        telling = tuple(one for one in answer.branches if one.findings or one.values.keys() - answer.values)
        shown = card(answer.model_copy(update={"findings": fresh, "branches": telling}))
        return [line for section in shown.sections if section.key in _TOLD for line in section.lines]
