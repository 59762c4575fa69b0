"""Turns the ids that rules cite into citations, with the wording and numbers of any attached text."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from grammar.translation import N_, _
from guide.law.wording.attached import official
from guide.law.wording.official import Official
from guide.models import Citation, Finding, FindingRole
from knowledge.packs import Pack
from knowledge.rules import Rule
from knowledge.schema import Outline, Place, Source

_EARLIER_SUMMARY = N_("(This summary is of an earlier wording. Go by the wording itself.)")
_GONE = N_("(The attached text no longer has this provision.)")
_UNCHECKED = N_("(The wording behind this has changed, and nobody has checked it since.)")
NO_SUMMARY = N_("No summary has been written yet.")
_UNREVIEWED = N_(
    "Nobody has reviewed the rule since, so the answer may be wrong. "
    "Read the ordinance, or ask the office, before you act."
)
_EVIDENCE = {
    "confirmed": N_("The attached text prints this number, or a clerk set it by hand."),
    "counted": N_("Our copy lost the subsection labels. This one lies between two that are known."),
    "estimated": N_("Our copy lost the subsection labels. This one is counted from one side only."),
}


class Sources:
    """Citations to state and federal law and to advice."""

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._sources = sources
        self._made: dict[tuple[str, bool], Citation] = {}

    def cite(self, name: str, deciding: bool = False) -> Citation:
        if (name, deciding) not in self._made:
            self._made[name, deciding] = self._make(name, deciding)
        return self._made[name, deciding]

    def finding(self, text: str, cites: Iterable[str], role: FindingRole, note: str = "") -> Finding:
        """`note` is the id of its note or checklist, which says so if it rests on changed wording."""
        citations = [self.cite(name) for name in cites]
        if note and self._in_doubt(note, [citation.id for citation in citations]):
            text = f"{text} {_(_UNCHECKED)}"
        law = [citation for citation in citations if citation.level != "advice"]
        return Finding(
            text=text,
            refs=tuple(dict.fromkeys(citation.ref for citation in law if citation.ref)),
            cites=tuple(citation.id for citation in citations),
            role=role,
            kind="law" if law or role == "reason" else "advice",
        )

    def _in_doubt(self, note: str, cites: Iterable[str]) -> bool:
        return False

    def _make(self, name: str, deciding: bool) -> Citation:
        source = self._sources[name]
        shown = source.model_copy(update={"title": _(source.title), "summary": _(source.summary)})
        return Citation(id=name, label=_(source.ref), **vars(shown))


class Citations(Sources):
    """Citations to one place's provisions too."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack.layers.sources)
        self._pack = pack

    @cached_property
    def official(self) -> Official | None:
        """What the user has attached or set by hand, if anything."""
        return official(self._pack)

    @property
    def outline(self) -> Outline:
        """The place's outline, with the numbers that the user's copy confirms or corrects."""
        return self.official.outline if self.official else self._pack.outline

    def amended(self, rules: Iterable[Rule]) -> list[Finding]:
        """A warning for each provision that has changed under one of these rules since it was reviewed."""
        if not self.official or not self.official.doubted_rules:
            return []
        given = list(rules)
        resting = (one for one in self.official.doubted_rules if one.rule in given)
        warnings = []
        for name in dict.fromkeys(name for one in resting for name in one.provisions):
            if name in self.official.extra:
                cause = _("{section} was added to a section that this answer rests on.")
            elif name in self.official.gone:
                cause = _("This answer rests on {section}, which is gone from the attached text.")
            else:
                cause = _("This answer rests on {section}, which has changed.")
            text = f"{cause.format(section=self.cite(name).label)} {_(_UNREVIEWED)}"
            warnings.append(self.finding(text, [name], "warning").model_copy(update={"kind": "guide"}))
        return warnings

    def _in_doubt(self, note: str, cites: Iterable[str]) -> bool:
        doubted = self.official.doubted_notes if self.official else ()
        return any(one.id == note and set(cites) & set(one.cite) for one in doubted)

    def extra(self) -> list[Citation]:
        """The sections of the attached text that our copy lacks."""
        return list(self.official.extra.values()) if self.official else []

    def _make(self, name: str, deciding: bool) -> Citation:
        outline, text = self.outline, self.official
        if name not in outline.provision:
            return text.extra[name] if text and name in text.extra else super()._make(name, deciding)
        provision, section = outline.provision[name], outline.section_of(name)
        basis = provision.basis or section.basis
        stale = text and ((name in text.changed and _EARLIER_SUMMARY) or (name in text.gone and _GONE))
        wording = text.wording.get(name) if text else None
        summary = f"{_(provision.summary)} {_(stale)}" if stale else _(provision.summary)
        return Citation(
            id=name,
            ref=provision.ref,
            label=label_of(self._pack.place, outline, name),
            basis=basis,
            lines=provision.lines if provision.lines[0] else None,
            deciding=deciding,
            title=_(provision.title),
            english_title=provision.title,
            heading=section.heading,
            summary="" if wording and provision.summary == NO_SUMMARY else summary,
            evidence=section.evidence if basis == section.basis else _EVIDENCE.get(basis),
            wording=wording,
            address=self._pack.place.address,
        )


def label_of(place: Place, outline: Outline, name: str) -> str:
    provision, section = outline.provision[name], outline.section_of(name)
    if provision.ref is None:
        return ", ".join(filter(None, (place.spoken_chapter, section.article, f"“{section.heading}”")))
    if (provision.basis or section.basis) == "estimated":
        return _("§ {number} (number unconfirmed), “{heading}”").format(
            number=provision.ref, heading=section.heading
        )
    return f"§ {provision.ref}"
