"""Turns the ids that rules cite into citations, with the wording and numbers of any attached text."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from guide.law.wording.attached import official
from guide.law.wording.official import Official
from guide.models import Citation, Finding, FindingRole
from knowledge.packs import Pack
from knowledge.rules import Rule
from knowledge.schema import Outline, Place, Source

_EARLIER_SUMMARY = "(This summary is of an earlier wording. Go by the wording itself.)"
_GONE = "(The attached text no longer has this provision.)"
_UNCHECKED = "(The wording behind this has changed, and nobody has checked it since.)"
_EVIDENCE = {
    "confirmed": "The attached text prints this number, or a clerk set it by hand.",
    "counted": "Our copy lost the subsection labels. This one lies between two that are known.",
    "estimated": "Our copy lost the subsection labels. This one is counted from one side only.",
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

    def finding(self, text: str, cites: Iterable[str], role: FindingRole) -> Finding:
        citations = [self.cite(name) for name in cites]
        law = [citation for citation in citations if citation.level != "advice"]
        return Finding(
            text=text,
            refs=tuple(dict.fromkeys(citation.ref for citation in law if citation.ref)),
            cites=tuple(citation.id for citation in citations),
            role=role,
            kind="law" if law or role == "reason" else "advice",
        )

    def _make(self, name: str, deciding: bool) -> Citation:
        source = self._sources[name]
        return Citation(id=name, label=source.ref, **vars(source))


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
            label = self.cite(name).label
            if name in self.official.extra:
                cause = f"{label} was added to a section that this answer rests on"
            else:
                fate = "is gone from the attached text" if name in self.official.gone else "has changed"
                cause = f"This answer rests on {label}, which {fate}"
            text = (
                f"{cause}. Nobody has reviewed the rule since, so the answer may be wrong. "
                "Read the ordinance, or ask the office, before you act."
            )
            warnings.append(super().finding(text, [name], "warning").model_copy(update={"kind": "guide"}))
        return warnings

    def extra(self) -> list[Citation]:
        """The sections of the attached text that our copy lacks."""
        return list(self.official.extra.values()) if self.official else []

    def finding(self, text: str, cites: Iterable[str], role: FindingRole) -> Finding:
        """A note or a checklist item that rests on changed wording says so itself."""
        cites = tuple(cites)
        doubted = self.official.doubted_notes if self.official else ()
        notes = (one for one in doubted if set(cites) <= set(one.cite))
        if cites and any(text.startswith(said.partition("{")[0]) for one in notes for said in one.sentences):
            text = f"{text} {_UNCHECKED}"
        return super().finding(text, cites, role)

    def _make(self, name: str, deciding: bool) -> Citation:
        outline, text = self.outline, self.official
        if name not in outline.provision:
            return text.extra[name] if text and name in text.extra else super()._make(name, deciding)
        provision, section = outline.provision[name], outline.section_of(name)
        basis = provision.basis or section.basis
        stale = text and ((name in text.changed and _EARLIER_SUMMARY) or (name in text.gone and _GONE))
        return Citation(
            id=name,
            ref=provision.ref,
            label=label_of(self._pack.place, outline, name),
            basis=basis,
            lines=provision.lines if provision.lines[0] else None,
            deciding=deciding,
            title=provision.title,
            heading=section.heading,
            summary=f"{provision.summary} {stale}" if stale else provision.summary,
            evidence=section.evidence if basis == section.basis else _EVIDENCE.get(basis),
            wording=text.wording.get(name) if text else None,
            address=self._pack.place.address,
        )


def label_of(place: Place, outline: Outline, name: str) -> str:
    provision, section = outline.provision[name], outline.section_of(name)
    if provision.ref is None:
        return ", ".join(filter(None, (place.chapter, section.article, f"“{section.heading}”")))
    if (provision.basis or section.basis) == "estimated":
        return f"§ {provision.ref} (number unconfirmed), “{section.heading}”"
    return f"§ {provision.ref}"
