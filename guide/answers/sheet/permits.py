"""Which permits a project needs, and which provisions belong to each."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cached_property

from grammar.expressions import truth
from grammar.translation import _
from guide.answers.case import Case
from guide.answers.respond import respond
from guide.law.library import Law
from guide.models import Answer, Finding
from knowledge import rules
from knowledge.project_sheet import Query, plan
from knowledge.schema import section_id
from knowledge.vocabulary import vocabulary


class Need(IntEnum):
    """The weakest first, so that `max` speaks for several permits."""

    NO = 0
    NOT_HELD = 1
    UNKNOWN = 2
    """It turns on a fact that is not known."""
    UNCLEAR = 3
    YES = 4

    @property
    def possible(self) -> bool:
        return self >= Need.UNKNOWN


_BY_VALUE = {"not_required": Need.NO, "unclear": Need.UNCLEAR, "required": Need.YES}
_BY_VERDICT = {"no_permit_required": Need.NO, "depends": Need.UNKNOWN, "permit_required": Need.YES}


def of_higher_law(answer: Answer) -> list[Finding]:
    levels = {citation.id: citation.level for citation in answer.citations}
    return [one for one in answer.findings if one.cites and levels[one.cites[0]] in ("state", "federal")]


def narrowed(case: Case, query: Query) -> Case:
    """The case as one of the sheet's own questions. Proposals wait for the whole sheet."""
    return case.about(query.topic)._replace(facts={**case.facts, **query.facts}, proposed={})


class Permits:
    def __init__(self, law: Law, case: Case, answer: Answer) -> None:
        self.law = law
        self.case = case
        self.answer = answer
        self.needs = {kind: self._need(permit.value) for kind, permit in plan().permit.items()}

    def need_of(self, kinds: Iterable[str]) -> Need:
        return max(self.needs[kind] for kind in kinds)

    def need_behind(self, cites: Iterable[str]) -> Need:
        """The need for the permit whose provisions these are. Provisions of no one permit go with all."""
        return self.need_of(self._owning(cites) or self.needs)

    def name_behind(self, cites: Iterable[str]) -> str:
        kinds = self._owning(cites)
        return _(plan().permit[kinds[0]].name) if len(kinds) == 1 else _("permit")

    def _owning(self, cites: Iterable[str]) -> list[str]:
        sections = set(map(section_id, cites))
        return [kind for kind, own in self._sections.items() if own & sections]

    def state_findings(self) -> list[Finding]:
        return of_higher_law(self.answer)

    def state_is_open(self) -> bool:
        """Whether some of what the shared law says still turns on a fact that was not given."""
        usual = vocabulary().usual
        facts = {name: usual[name] for name in self.answer.assumed if name in usual} | dict(self.case.facts)
        return any(truth(finding.when, facts) is None for finding in self._shared_findings())

    def surely_holds(self, name: str) -> bool:
        return any(truth(one.when, self.case.facts) for one in self._shared_findings() if one.id == name)

    def _shared_findings(self) -> Iterator[rules.Finding]:
        for file in self.law.pack.layers.files.values():
            if plan().topic in file.topics:
                yield from (finding for finding in file.finding if finding.role != "background")

    def _need(self, value: str) -> Need:
        answer = self.answer
        if value in answer.values:
            return _BY_VALUE[str(answer.values[value])]
        if answer.verdict == "not_covered":
            return Need.NOT_HELD
        decided = {grant.name for grant in self.law.tree(plan().topic).book.grants}
        if value in decided:
            return Need.UNKNOWN if answer.missing else Need.UNCLEAR
        if any(permit.value in decided for permit in plan().permit.values()):
            return Need.NOT_HELD
        # These rules give a verdict without saying which permit it is about.
        return _BY_VERDICT.get(answer.verdict or "", Need.UNCLEAR)

    @cached_property
    def _sections(self) -> dict[str, set[str]]:
        blank = self.case._replace(facts={}, doubted=frozenset())
        terms = {
            kind: respond(narrowed(blank, permit.terms), False) for kind, permit in plan().permit.items()
        }
        return {
            kind: {section_id(citation.id) for citation in answer.citations if citation.deciding}
            for kind, answer in terms.items()
            if answer.verdict != "not_covered"
        }
