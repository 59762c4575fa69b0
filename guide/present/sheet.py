"""The project sheet as a card."""

from collections.abc import Iterator, Sequence

from guide.answers.notes import office_fees
from guide.answers.sheet.milestones import Timeline
from guide.answers.sheet.permits import Permits, points_elsewhere
from guide.answers.sheet.project import Piece, ProjectSheet
from guide.models import Answer, Finding
from guide.present.card import Card, Line, Section, card
from guide.present.timeline import timeline_lines
from knowledge.project_sheet import plan

_TOLD = ("reasons", "figures", "branches", "instead", "notes")


def sheet_card(sheet: ProjectSheet) -> Card:
    return _Layout(sheet.permits).card(sheet.answer, sheet.pieces, sheet.timeline)


class _Layout:
    """Lays the parts out as one card, on which nothing is said twice."""

    def __init__(self, permits: Permits) -> None:
        self._permits = permits
        self._law = permits.law
        self._topics = {plan().topic, *(part.topic for part in plan().part)}
        placed = [*office_fees(self._law), *permits.state_findings()]
        self._said = {finding.text for finding in placed}

    def card(self, answer: Answer, pieces: Sequence[Piece], timeline: Timeline) -> Card:
        whole, say = card(answer), plan().say
        sections = [
            self._section("unchecked", self._unchecked()),
            self._section("permits", self._lines(self._permits.answer)),
            self._section("state", self._state()),
        ]
        for key in dict.fromkeys(piece.part.section for piece in pieces):
            sections += self._sections(key, [piece for piece in pieces if piece.part.section == key])
        sections.append(self._section("timeline", timeline_lines(timeline)))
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

    def _sections(self, key: str, pieces: Sequence[Piece]) -> Iterator[Section]:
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
