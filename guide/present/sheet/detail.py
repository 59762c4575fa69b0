"""The sheet after its summary: each part's reasons and tables, with nothing said twice."""

from collections.abc import Iterable, Iterator

from grammar.prose import capitalized, listed
from grammar.translation import _
from guide.answers.notes import OtherLawNote
from guide.answers.sheet.project import ProjectSheet
from guide.answers.sheet.variants import Reason, Row, Tabulation, Variants
from guide.models import Answer
from guide.present.card import Line, Section, card
from guide.present.sheet.lines import facts_named, figure_text, finding_lines, judged_figures, sourced
from guide.present.sheet.timeline import explaining_lines
from guide.present.tables import Table
from knowledge.project_sheet import plan
from knowledge.vocabulary import vocabulary

DETAIL = "detail"


def detail(sheet: ProjectSheet, summary: Iterable[Section]) -> Iterator[Section]:
    teller = _Teller(sheet, {line.text for section in summary for line in section.lines})
    yield Section(DETAIL, _("Why these permits"), teller.lines(sheet.permits.answer, sheet.permit_variants))
    yield Section(DETAIL, _("The timeline in full"), tuple(explaining_lines(sheet.timeline)))
    for piece in sheet.pieces:
        remark = (Line(piece.remark),) if piece.remark else ()
        if piece.answer and (told := teller.lines(piece.answer, piece.variants)):
            yield Section(DETAIL, _(piece.part.title), remark + told)
            yield from (one for one in card(piece.answer).sections if one.key == "checklist")
        elif not piece.part.summary:
            yield Section(DETAIL, _(piece.part.title), remark)


class _Teller:
    def __init__(self, sheet: ProjectSheet, said: set[str]) -> None:
        self._whole = sheet.answer
        self._said = said
        summarized = [piece.answer for piece in sheet.pieces if piece.answer and piece.part.summary]
        self._shown = {one.name for answer in summarized for one in answer.figures if not one.working}
        self._shown.update(permit.value for permit in plan().permit.values())

    def lines(self, answer: Answer, varying: Variants | None) -> tuple[Line, ...]:
        """The reasons, then the figures, then the cases, and the notes last."""
        fresh = [
            one
            for one in answer.findings
            if one.text not in self._said and one.role != "background" and not isinstance(one, OtherLawNote)
        ]
        self._said.update(one.text for one in fresh)
        lines = finding_lines((one for one in fresh if one.role != "note"), self._whole)
        tabled = varying.rows_by_value() if varying else {}
        for figure in judged_figures(answer, self._whole):
            if figure.name not in self._shown and figure.name not in tabled:
                lines.append(Line(figure_text(figure), figure.label, capitalized(figure.working or "")))
        self._shown.update(figure.name for figure in answer.figures)
        if varying:
            lines += map(_table_line, varying.tabulations)
            lines += map(self._reason_line, varying.reasons)
        else:
            lines += [line for one in card(answer).sections if one.key == "branches" for line in one.lines]
        lines += finding_lines((one for one in fresh if one.role == "note"), self._whole)
        return tuple(dict.fromkeys(lines))

    def _reason_line(self, reason: Reason) -> Line:
        cases = [listed(clauses) for clauses in reason.conditions]
        first = [_("If {clauses}").format(clauses=one) for one in cases[:1]]
        lead = "; ".join([*first, *(_("or if {clauses}").format(clauses=one) for one in cases[1:])])
        return sourced(Line(reason.finding.text, lead), reason.finding.cites, self._whole)


def _table_line(tabulation: Tabulation) -> Line:
    facts = facts_named(tabulation.facts)
    if table := _grid(tabulation):
        label = _(vocabulary().values[tabulation.names[0]].label)
        caption = _("{figure}, by {facts}").format(figure=label, facts=facts)
    else:
        table, caption = _list(tabulation), _("By {facts}").format(facts=facts)
    return Line(caption, detail=table.in_words(), table=table)


def _list(tabulation: Tabulation) -> Table:
    words, (facts, names, rows) = vocabulary(), tabulation
    return Table(
        (*(_(words.facts[name].label) for name in facts), *(_(words.values[name].label) for name in names)),
        tuple(
            (*(row.where.get(name, _("any")) for name in facts), *(_cell(row, name) for name in names))
            for row in rows
        ),
        keys=len(facts),
    )


def _grid(tabulation: Tabulation) -> Table | None:
    """One value over two facts is set as the ordinances set it: one fact down, and the other across."""
    facts, names, rows = tabulation
    if len(facts) != 2 or len(names) != 1 or any(len(row.where) != 2 for row in rows):
        return None
    cells = {(row.where[facts[0]], row.where[facts[1]]): _cell(row, names[0]) for row in rows}
    down, across = (list(dict.fromkeys(labels)) for labels in zip(*cells, strict=True))
    if len(cells) != len(down) * len(across):
        return None
    heads = (_(vocabulary().facts[facts[0]].label), *map(capitalized, across))
    return Table(heads, tuple((one, *(cells[one, other] for other in across)) for one in down))


def _cell(row: Row, name: str) -> str:
    if name in row.figures:
        return row.figures[name].text
    return _("does not apply") if row.exempt else _("no figure")
