"""The sheet's first page: permits, the day to apply, the timeline, fees, and one line for each standard."""

from collections.abc import Iterator

from grammar.prose import capitalized
from grammar.translation import N_, _
from guide.answers.headlines import named, usual_headline
from guide.answers.notes import office_fees
from guide.answers.proposed import ProposalNote
from guide.answers.sheet.permits import Need
from guide.answers.sheet.pieces import Piece
from guide.answers.sheet.project import ProjectSheet
from guide.models import Answer, Finding
from guide.present.card import Line, Section
from guide.present.sheet.lines import figure_text, finding_lines, judged_figures, sourced
from guide.present.sheet.timeline import applying_lines, timeline_lines
from knowledge.project_sheet import plan
from knowledge.vocabulary import vocabulary

_NEEDS = {
    Need.YES: N_("Required."),
    Need.NO: N_("Not required on these facts."),
    Need.UNCLEAR: N_("Unclear. Ask the office before you start."),
    Need.UNKNOWN: N_("May be required. It turns on what is not known yet."),
    Need.NOT_HELD: N_("Not decided by the text that we hold. Ask the office."),
}
_UNCHECKED = (
    N_("Wetland, shoreland, waterway and floodplain approvals, whether local, state or federal."),
    N_("Building, zoning, driveway and utility permits, and any county permit."),
    N_("Whether your design as a whole meets the standards, and where on the site runoff may be soaked in."),
)


def summary(sheet: ProjectSheet) -> list[Section]:
    standards = [_standard(piece, sheet.answer) for piece in sheet.pieces if piece.part.summary == "standard"]
    compared = [one for one in sheet.answer.findings if isinstance(one, ProposalNote)]
    warnings = [one for one in sheet.answer.findings if one.role == "warning"]
    return [
        Section("reasons", "", tuple(finding_lines(warnings, sheet.answer))),
        Section("figures", "", tuple(applying_lines(sheet.timeline))),
        Section("permits", _("Permits"), tuple(_permits(sheet))),
        Section("timeline", _("Timeline"), timeline_lines(sheet.timeline)),
        Section("fees", _("Fees"), tuple(dict.fromkeys(_fees(sheet)))),
        Section("standards", _("Standards"), (*standards, *finding_lines(compared, sheet.answer))),
        Section("unchecked", _("Not checked here"), tuple(_unchecked(sheet))),
    ]


def _permits(sheet: ProjectSheet) -> Iterator[Line]:
    permits, whole = sheet.permits, sheet.answer
    figures = {figure.name: figure for figure in whole.figures}
    for kind, permit in plan().permit.items():
        line = Line(_(_NEEDS[permits.needs[kind]]), capitalized(_(permit.name)))
        yield sourced(line, figures[permit.value].cites[:1], whole) if permit.value in figures else line
    if Need.NO in permits.needs.values() and not permits.need_of(permits.needs).possible:
        # "Not required" must not travel without the ways in which the office can require one anyway.
        notes = (one for one in permits.answer.findings if one.role == "note" and one.cites)
        yield from finding_lines((one for one in notes if one not in permits.state_findings()), whole)
    state = [one for one in permits.state_findings() if not _is_state_fee(one)]
    said = [one for one in state if one.role != "background"]
    if not said and (not state or permits.state_is_open()):
        unsettled = _("Whether you need one is not settled here. Ask the state before you break ground.")
        yield Line(unsettled, _("State permit"))
    else:
        # Where the state asks for nothing, its threshold is given in place of silence.
        yield from (
            sourced(Line(one.text, _("State permit")), one.cites[:1], whole) for one in said or state[:1]
        )


def _is_state_fee(finding: Finding) -> bool:
    return any(cite in plan().state_fees for cite in finding.cites)


def _fees(sheet: ProjectSheet) -> Iterator[Line]:
    whole, declared = sheet.answer, vocabulary().values
    for piece in (piece for piece in sheet.pieces if piece.part.summary == "fees"):
        figures = judged_figures(piece.answer, whole) if piece.answer else []
        amounts = [one for one in figures if declared[one.name].kind == "money"]
        for one in amounts:
            yield sourced(Line(figure_text(one), _lead(piece, one.label)), one.cites, whole)
        if not amounts:
            line = _in_words(piece, whole)._replace(lead=_lead(piece, _("Local fees")))
            cited = piece.answer.citations if piece.answer else ()
            yield sourced(line, (one.id for one in cited if one.deciding), whole)
    yield from finding_lines(office_fees(sheet.permits.law), whole)
    for finding in filter(_is_state_fee, sheet.permits.state_findings()):
        if finding.role != "background":
            yield sourced(Line(finding.text, _("State fee")), finding.cites, whole)


def _standard(piece: Piece, whole: Answer) -> Line:
    answer = piece.answer
    if not answer or not answer.figures:
        return _in_words(piece, whole)
    figures = judged_figures(answer, whole)
    sentences = [_excuse(piece)]
    if piece.part.rule_in_headline and answer.verdict != "depends":
        sentences.append(answer.headline or "")
    elif piece.part.rule_in_headline and all(one.verdict == "applies" for one in answer.branches):
        sentences.append(f"{usual_headline(piece.part.topic, 'applies', None)}.")
    short = [one for one in figures if one.meets is False]
    sentences += [f"{one.label}: {one.text if one in short else figure_text(one)}." for one in figures]
    if answer.missing:
        sentences.append(_("It depends on {facts}.").format(facts=named(answer.missing)))
    shortfalls = " ".join(f"{capitalized(one.status or '')}." for one in short)
    line = Line(" ".join(filter(None, sentences)), _lead(piece, _(piece.part.title)), shortfalls)
    return sourced(line, piece.chief, whole)


def _in_words(piece: Piece, whole: Answer) -> Line:
    """For a part with no figure to give."""
    answer, title = piece.answer, _lead(piece, _(piece.part.title))
    if not answer:
        return Line(piece.remark or _(_NEEDS[Need.NOT_HELD]), title)
    told = _(_NEEDS[Need.NOT_HELD]) if answer.verdict == "not_covered" else answer.headline
    return sourced(Line(" ".join(filter(None, (_excuse(piece), told))), title), piece.chief, whole)


def _lead(piece: Piece, words: str) -> str:
    in_doubt = piece.answer and piece.need in (Need.UNKNOWN, Need.UNCLEAR) and not piece.part.without_permit
    return _("{words}, if the permit is needed").format(words=words) if in_doubt else words


def _excuse(piece: Piece) -> str:
    """Why a part is given though its permit is not needed."""
    return piece.remark if piece.need == Need.NO else ""


def _unchecked(sheet: ProjectSheet) -> Iterator[Line]:
    topics = {plan().topic, *(part.topic for part in plan().part)}
    chapters = sheet.permits.law.place.other_law
    if names := dict.fromkeys(chapter.name for chapter in chapters if topics & set(chapter.topics)):
        yield Line(_("Local law that this guide does not hold: {names}.").format(names="; ".join(names)))
    yield from (Line(_(text)) for text in _UNCHECKED)
