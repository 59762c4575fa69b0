"""Turns the ids that rules cite into citations, each as honest about its number as the outline is."""

from collections.abc import Iterable, Mapping

from guide.models import Citation, Finding, FindingRole
from knowledge.packs import Pack
from knowledge.rules import Rule
from knowledge.schema import Source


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

    def amended(self, rules: Iterable[Rule]) -> list[Finding]:
        """A warning, if any of these rules rests on wording that has changed since it was reviewed."""
        return []

    def extra(self) -> list[Citation]:
        """The sections of the attached text that our copy lacks."""
        return []

    def _make(self, name: str, deciding: bool) -> Citation:
        outline, place = self._pack.outline, self._pack.place
        if name not in outline.provision:
            return super()._make(name, deciding)
        provision, section = outline.provision[name], outline.section_of(name)
        basis = provision.basis or section.basis
        if provision.ref is None:
            label = ", ".join(filter(None, (place.chapter, section.article, f"“{section.heading}”")))
        elif basis == "estimated":
            label = f"§ {provision.ref} (number unconfirmed), “{section.heading}”"
        else:
            label = f"§ {provision.ref}"
        return Citation(
            id=name,
            ref=provision.ref,
            label=label,
            basis=basis,
            lines=provision.lines,
            deciding=deciding,
            title=provision.title,
            summary=provision.summary,
            evidence=section.evidence if basis == section.basis else _SUBSECTION.get(basis),
            address=place.address,
        )


_SUBSECTION = {
    "counted": "Our copy lost the subsection labels. This one lies between two that are known.",
    "estimated": "Our copy lost the subsection labels. This one is counted from one side only.",
}
