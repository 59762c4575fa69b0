"""One part of the sheet, worked out: its answer, how that varies, or why it has none."""

from typing import NamedTuple

from grammar.prose import listed
from grammar.translation import _
from grammar.values import UNKNOWN
from guide.answers.case import Case
from guide.answers.questions import fact_question
from guide.answers.respond import respond
from guide.answers.sheet.permits import Need, Permits, narrowed
from guide.answers.sheet.variants import Row, Variants, variants
from guide.law.library import Law, open_law
from guide.models import Answer, Figure
from knowledge.project_sheet import Part, plan
from knowledge.vocabulary import vocabulary


class Piece(NamedTuple):
    part: Part
    need: Need
    answer: Answer | None = None
    variants: Variants | None = None
    remark: str = ""
    """Why it has no answer, or on what terms the answer holds."""

    @property
    def chief(self) -> list[str]:
        """The deciding provision, if any. Where that turns on the case, the one that holds them all."""
        if not (answer := self.answer):
            return []
        deciding = [citation.id for citation in answer.citations if citation.deciding]
        if deciding and answer.verdict == "depends" and all(one.role != "reason" for one in answer.findings):
            outline = open_law(answer.place or "").pack.outline.provision
            above = [name for name in outline if all(one.startswith(name) for one in deciding)]
            return [max(above, key=len, default=deciding[0])]
        return deciding[:1]


def work_piece(permits: Permits, part: Part, interview: bool) -> Piece:
    case, need = narrowed(_wary_of_usual_values(permits.case), part), permits.need_of(part.permits)
    if need == Need.NO and not part.without_permit:
        return Piece(part, need, remark=_(part.not_needed))
    if need == Need.NOT_HELD:
        # Whatever else the text says on this topic is about some other permit.
        answer = respond(case, interview=False)
        return Piece(part, need, answer if answer.verdict == "not_covered" else None)
    if gate := part.only_if:
        stated, implied = case.facts.get(gate.fact), case.facts.get(gate.implied_by, UNKNOWN) != UNKNOWN
        if stated == "no":
            remarks = [gate.otherwise, gate.conflict] if implied else [gate.otherwise]
            return Piece(part, need, remark=" ".join(map(_, remarks)))
        if interview and stated is None and not implied:
            return Piece(part, need, Answer(question=fact_question(gate.fact, part.topic, case.facts)))
        interview = interview and (stated == "yes" or implied)
    answer = respond(case, interview)
    if answer.question:
        return Piece(part, need, answer)
    remark = "" if answer.verdict == "does_not_apply" else _terms(permits, part, need)
    return Piece(part, need, *with_variants(permits.law, case, answer), remark)


def with_variants(law: Law, case: Case, answer: Answer) -> tuple[Answer, Variants | None]:
    """A figure that varies is given as its span, so that the sheet has one line for it."""
    found = variants(law, case) if answer.verdict == "depends" else None
    if not found:
        return answer, None
    figures = {one.name: one for one in answer.figures}
    for name, rows in found.rows_by_value().items():
        strictest = figures[name].strictest if name in figures else None
        figures[name] = _span(name, rows).model_copy(update={"strictest": strictest})
    in_order = tuple(figures[name] for name in vocabulary().values if name in figures)
    return answer.model_copy(update={"figures": in_order}), found


def _terms(permits: Permits, part: Part, need: Need) -> str:
    if need == Need.NO:
        return _(part.without_permit)
    if need == Need.YES or part.without_permit:
        return ""
    names = [_(plan().permit[kind].name) for kind in part.permits if permits.needs[kind] == need]
    return _("This applies if the {permit} turns out to be needed.").format(permit=listed(names, "or"))


def _wary_of_usual_values(case: Case) -> Case:
    """A usual value that a stated fact makes unlikely is asked for, or left open."""
    unlikely = {
        one.usual
        for one in plan().unlikely
        if case.facts.get(one.given) in one.choices and one.usual not in case.facts
    }
    return case._replace(doubted=case.doubted | unlikely)


def _laxest_first(name: str, rows: tuple[Row, ...]) -> list[Row]:
    declared = vocabulary().values[name]

    def rank(row: Row) -> float:
        value = row.values[name]
        return list(declared.words).index(value) if isinstance(value, str) else value

    return sorted((row for row in rows if name in row.values), key=rank, reverse=declared.stricter == "lower")


def _span(name: str, rows: tuple[Row, ...]) -> Figure:
    declared, figures = vocabulary().values[name], [row.figures[name] for row in rows if name in row.figures]
    known = [row.figures[name] for row in _laxest_first(name, rows)] or figures
    texts = list(dict.fromkeys(one.text for one in known))
    if len(texts) == 1 or not any(name in row.values for row in rows):
        text = listed(texts, "or")
    elif declared.kind == "word":
        text = _("{word} in some cases").format(word=texts[-1])
    else:
        low, high = (texts[-1], texts[0]) if declared.stricter == "lower" else (texts[0], texts[-1])
        text = _("{low} to {high}").format(low=low, high=high)
    if len(figures) < len(rows):
        text = _("{figure} where it applies").format(figure=text)
    cites = tuple(dict.fromkeys(cite for one in figures for cite in one.cites))
    return Figure(name=name, label=figures[0].label, text=text, cites=cites)
