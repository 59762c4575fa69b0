"""Writes out the answer at a leaf of the question tree."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import Any

from grammar.prose import with_periods
from grammar.translation import _
from grammar.values import UNKNOWN, written
from guide.answers import notes
from guide.answers.branches import branches
from guide.answers.case import Case
from guide.answers.closing import cited, closing
from guide.answers.headlines import named, qualified, strictest_words
from guide.answers.phrasing import Phrasing
from guide.answers.ranges import Ranges
from guide.answers.search import search_extra
from guide.law.library import Law
from guide.models import Checklist, Citation, Figure, FinalVerdict, Finding
from guide.rules.formulas import day_part
from guide.rules.reach import rests_on
from guide.rules.rulebook import Rulebook
from guide.rules.tree import Leaf
from knowledge import rules
from knowledge.vocabulary import vocabulary


class Decision:
    def __init__(self, law: Law, book: Rulebook, case: Case, leaf: Leaf) -> None:
        self._law = law
        self._book = book
        self._case = case
        self._leaf = leaf
        self._topic = vocabulary().topics[book.topic]
        self._phrasing = Phrasing(law, book, case, leaf)
        self._ruling = self._phrasing.ruling(leaf.worlds)
        self._stated = dict.fromkeys(case.doubted, UNKNOWN) | dict(case.facts)
        self.figures = self._phrasing.figures(self._ruling.grants)

    def fields(self) -> dict[str, Any]:
        ruling, phrasing = self._ruling, self._phrasing
        verdict: FinalVerdict = (
            ruling.verdict if self.figures.complete and not phrasing.earliest else "depends"
        )
        forked = tuple(branches(phrasing)) if verdict == "depends" else ()
        strictest = self._strictest() if verdict == "depends" else []
        figures = tuple({one.name: one for one in (*self.figures.shown, *strictest)}.values())
        said = sorted(self._findings(), key=notes.precedence)
        checklists = tuple(self._checklists())
        mentioned = [*said, *(one for branch in forked for one in branch.findings)]
        mentioned += [item for checklist in checklists for item in checklist.items]
        supporting = [*ruling.supporting, *(name for figure in strictest for name in figure.cites)]
        return {
            "assumed": {name: written(value) for name, value in phrasing.assumed.items()},
            "verdict": verdict,
            "gap": ruling.gap,
            "headline": self._law.cautions.marked(self._book.topic, self._headline(verdict, strictest)),
            "values": self.figures.values,
            "figures": figures,
            "findings": tuple(said),
            "missing": self._leaf.missing,
            "branches": forked,
            "checklists": checklists,
            "reading": self._reading() if verdict == "not_covered" else (),
            **closing(self._law, self._book.office, self._steps()),
            "citations": cited(self._law, ruling.deciding, supporting, mentioned),
        }

    def _strictest(self) -> list[Figure]:
        ranges = Ranges(self._book, self._leaf.worlds, self._phrasing.figures)
        return list(ranges.strictest(self.figures))

    def _headline(self, verdict: FinalVerdict, strictest: Sequence[Figure]) -> str:
        leaf = self._leaf
        higher = [_(one.headline) for one, said in self._relevant if one.headline and said == one.say][:1]
        parts = [self._phrasing.headline(self._ruling, self.figures, leaf.missing)]
        if higher and verdict == "unclear" and not any(rule.headline for rule in self._ruling.rules):
            parts = [_("The local ordinance is unclear")]
        if self._phrasing.earliest and self.figures.complete:
            parts.append(
                _("That is the earliest: it depends on {unknown}").format(unknown=named(leaf.missing))
            )
        if strictest and self._topic.measured:
            lead = _("{label}: {figure}, until you know more")
            parts = [
                lead.format(label=strictest[0].label, figure=strictest[0].text),
                _("It depends on {unknown}").format(unknown=named(leaf.missing)),
            ]
        if self.figures.overdue():
            parts.append(_("A date has already passed"))
        local = qualified(with_periods(*parts), verdict, leaf.risky, leaf.strict)
        return with_periods(local, *higher) if verdict == "prohibited" else with_periods(*higher, local)

    @cached_property
    def _relevant(self) -> list[tuple[rules.Finding, str]]:
        """The findings that hold, less those that rest on provisions out of reach."""
        local, beyond = self._law.pack.outline.provision, self._phrasing.beyond
        return [
            (finding, sentence)
            for finding, sentence in self._book.findings.relevant(self._stated, self._ruling.possible)
            if not finding.trigger or self._triggered(finding.trigger)
            if not (finding.cite and finding.cite[0] in local and rests_on(finding.cite, beyond))
        ]

    def _findings(self) -> list[Finding]:
        ruling, topic = self._ruling, self._topic
        said = list(self._phrasing.reasons(ruling, self.figures))
        said += self._law.citations.amended(self._rules_behind())
        said += [Finding(text=caution, kind="guide") for caution in self.figures.cautions()]
        for finding, sentence in self._relevant:
            leads = finding.headline and ruling.verdict != "prohibited" and sentence == finding.say
            found = self._law.finding(self.figures.fill(sentence), finding.cite, finding.role, finding.id)
            said.insert(0 if leads else len(said), found)
        said += self._law.cautions.on(self._book.topic, self._stated)
        said += notes.other_law(self._law, self._book.topic, self._phrasing.assumed | self._stated)
        said += notes.untranslated(rule.say for rule in ruling.rules)
        if topic.shows_fees or "permit_required" in ruling.possible:
            said += notes.office_fees(self._law)

        roles = {finding.role for finding in said}
        if ruling.possible & {"not_covered", "unclear"} and "safe_course" not in roles:
            said.append(Finding(text=_(topic.safe_course), role="safe_course", kind="advice"))
        elif "prohibited" in ruling.possible and not roles & {"safe_course", "instead"}:
            said.append(Finding(text=_(topic.safe_course), role="instead", kind="advice"))
        return said

    def _triggered(self, trigger: str) -> bool:
        if trigger == "ends_on_closed_day":
            return self.figures.ends_on_closed_day()
        given = self._phrasing.facts.values()
        return any(isinstance(one, date) and day_part(one) > self._case.today for one in given)

    def _rules_behind(self) -> Iterator[rules.Rule]:
        """Also those overridden or outranked, since a change to one of them could change the answer."""
        holds = self._book.holds
        return (rule for rule in self._book.written.rules if holds.get(rule.id, 0) & self._leaf.worlds)

    def _checklists(self) -> Iterator[Checklist]:
        for name in dict.fromkeys(name for rule in self._ruling.rules for name in rule.checklist):
            if (checklist := self._law.pack.checklists[name]).reviewed:
                items = tuple(
                    self._law.finding(_(item.say), item.cite, "note", name) for item in checklist.items
                )
                yield Checklist(title=_(checklist.title), items=items)

    def _reading(self) -> tuple[Citation, ...]:
        """Where the attached text has sections that our copy lacks, those nearest to the question."""
        if not self._law.citations.extra():
            return ()
        facts = vocabulary().facts
        stated = [facts[name].stated(one) for name, one in self._case.facts.items() if isinstance(one, str)]
        reasons = [rule.say for rule in self._ruling.rules]
        return search_extra(self._law, " ".join([self._book.topic, self._topic.title, *stated, *reasons]))

    def _steps(self) -> list[str]:
        ruling, overdue = self._ruling, self.figures.overdue()
        steps = [
            self.figures.fill(step, rule)
            for rule in ruling.rules
            for step in rule.next
            if overdue.isdisjoint(rules.PLACEHOLDER.findall(step))
        ]
        if overdue:
            late = _(
                "If you have not done it yet, do it today, "
                "and ask the office whether it can still be accepted."
            )
            steps.insert(0, late)
        if self._leaf.missing:
            meanwhile = (
                _("Until then, go by the strictest case: {verdict}.").format(
                    verdict=strictest_words(ruling.possible)
                )
                if len(ruling.possible) > 1
                else _("Until then, go by the strictest case.")
            )
            find_out = with_periods(_("Find out what is not known, and change that answer."), meanwhile)
            steps.insert(len(steps) if self._phrasing.earliest else 0, find_out)
        return steps
