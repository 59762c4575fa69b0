"""Puts the sheet's summary and its detail together as one card."""

from grammar.translation import _
from guide.answers.sheet.permits import Need
from guide.answers.sheet.project import ProjectSheet
from guide.present.card import Card, Section, card
from guide.present.sheet.detail import DETAIL, detail
from guide.present.sheet.summary import summary


def sheet_card(sheet: ProjectSheet) -> Card:
    whole = card(sheet.answer)
    closing = [section for section in whole.sections if section.key == "next"]
    assumed = [section for section in whole.sections if section.key == "assumed"]
    first = summary(sheet)
    sections = (*first, *assumed, *closing, *detail(sheet, first))
    return whole._replace(
        headline=_headline(sheet),
        sections=tuple(section for section in sections if section.lines),
        folded=tuple(section.key for section in sections if not in_summary(section)),
    )


def in_summary(section: Section) -> bool:
    return section.key not in (DETAIL, "checklist", "given", "law")


def _headline(sheet: ProjectSheet) -> str:
    answer = sheet.answer
    sentences = [answer.headline or ""]
    if Need.YES not in sheet.permits.needs.values() and any(
        finding.role != "background" for finding in sheet.permits.state_findings()
    ):
        sentences.append(_("See the state's rules below too."))
    if sheet.timeline.too_late:
        sentences.append(_("The date to apply by has already passed."))
    return " ".join(sentences)
