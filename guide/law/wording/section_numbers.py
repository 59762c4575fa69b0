"""Confirms or corrects our section numbers from those that a copy prints, or that a clerk sets by hand."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from itertools import pairwise

from grammar.outline import subsection
from guide.law.wording.locating import Located
from guide.law.wording.outlining import Paragraph
from knowledge.schema import Outline, Provision, Section, section_id

_PRINTED = "The attached text prints this number."
_BY_HAND = "This number was set by hand on this computer."


def as_printed(outline: Outline, located: Located) -> Outline:
    sections, provisions = dict(outline.section), dict(outline.provision)
    for name, heading in _headings(outline, located).items():
        section, ours = outline.section_of(name), outline.provision[name]
        labels, seen = _labels(_suffix(ours, section), located, name)
        ref = heading.number + labels
        if ref != ours.ref or (ours.basis or section.basis) != "printed":
            basis = "confirmed" if seen or not ours.basis else ours.basis
            provisions[name] = ours.model_copy(update={"ref": ref, "basis": basis})
        key = section_id(name)
        if sections[key] is section and (section.basis, section.number) != ("printed", heading.number):
            sections[key] = _confirmed(section, heading.number, _PRINTED)
    for name, ours in outline.provision.items():
        if provisions[name] is ours:  # Not found under a heading, so it is no surer than it was.
            provisions[name] = ours.model_copy(update={"basis": ours.basis or outline.section_of(name).basis})
    return outline.model_copy(update={"section": sections, "provision": provisions})


def as_set_by_hand(outline: Outline, original: Outline, numbers: Mapping[str, str]) -> Outline:
    sections, provisions = dict(outline.section), dict(outline.provision)
    for name, provision in outline.provision.items():
        key, ours = section_id(name), original.provision[name]
        if key in numbers:
            sections[key] = _confirmed(sections[key], numbers[key], _BY_HAND)
            seen = provision.basis == "confirmed"
            labels = (
                _suffix(provision, outline.section[key]) if seen else _suffix(ours, original.section[key])
            )
            basis = ours.basis if labels and ours.basis and not seen else "confirmed"
            provisions[name] = provision.model_copy(update={"ref": numbers[key] + labels, "basis": basis})
        if name in numbers and name != key:
            provisions[name] = provision.model_copy(update={"ref": numbers[name], "basis": "confirmed"})
    return outline.model_copy(update={"section": sections, "provision": provisions})


def _confirmed(section: Section, number: str, evidence: str) -> Section:
    return section.model_copy(update={"number": number, "basis": "confirmed", "evidence": evidence})


def _suffix(provision: Provision, section: Section) -> str:
    ref = provision.ref or ""
    if section.number and ref.startswith(section.number):
        return ref.removeprefix(section.number)
    return re.sub(r"^[\d.:-]+", "", ref)


def _headings(outline: Outline, located: Located) -> dict[str, Paragraph]:
    """The heading that numbers each provision. A copy may have lost headings, or have them out of place."""
    found = sorted((pieces[0].start, name) for name, pieces in located.pieces.items() if pieces)
    starts = [start for start, _ in found]
    headings = [one for one in located.paragraphs if one.kind == "section"]
    unbroken = {one for one, after in pairwise(headings) if _follows(after.number, one.number)}
    opened: dict[str, Paragraph | None] = {}
    numbered = {}
    for _, name in found:
        key, heading = section_id(name), located.pieces[name][0].paragraph.section
        leads = heading and section_id(found[bisect_left(starts, heading.start)][1]) == key
        opened.setdefault(key, heading if leads else None)
        if outline.section[key].basis == "printed":
            heading = opened[key]
        elif not leads and (heading not in unbroken or outline.provision[name].idle == "history"):
            heading = None
        if heading:
            numbered[name] = heading
    return numbered


def _follows(number: str, earlier: str) -> bool:
    *stem, last = map(int, re.findall(r"\d+", earlier))
    return list(map(int, re.findall(r"\d+", number))) == [*stem, last + 1]


def _labels(ours: str, located: Located, name: str) -> tuple[str, bool]:
    """The subsection, and whether the copy prints it. A stray label of another style proves nothing."""
    first = located.pieces[name][0].paragraph
    if ours and first.labels and subsection(first.path).startswith(ours):
        return ours, True
    printed = "" if first.in_definition else subsection(located.path(name))
    if printed and (not ours or _style(printed) == _style(ours)):
        return printed, True
    return ours, not ours


def _style(labels: str) -> tuple[bool, bool]:
    return labels[0].isalpha(), labels.lstrip("([")[0].isdigit()
