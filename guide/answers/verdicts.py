"""Writes out the answer at a leaf of the question tree."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from grammar.expressions import names_in
from grammar.values import UNKNOWN, Value, spoken, written
from guide.answers import notes
from guide.answers.case import Case
from guide.answers.closing import cited, closing
from guide.answers.figures import Figures
from guide.answers.headlines import depends_headline, qualified, strictest_words, usual_headline
from guide.answers.search import search_extra
from guide.law.library import Law
from guide.models import Branch, Checklist, Citation, FinalVerdict, Finding, FindingRole
from guide.rules.cells import listed
from guide.rules.formulas import day_part
from guide.rules.rulings import Ruling, forks, rule_on
from guide.rules.tree import Leaf
from knowledge.rules import PLACEHOLDER, Rule
from knowledge.vocabulary import vocabulary

_NO_RULE = "No rule in this guide decides these facts. That does not mean it is allowed."
_LATE = "If you have not done it yet, do it today, and ask the office whether it can still be accepted."
_FIND_OUT = "Find out what is not known, and change that answer. Until then, go by the strictest case"
_MOST_REASONS_A_BRANCH = 3
_EITHER_WAY = "More than one provision could fit these facts, and each gives this verdict."


class Decision:
    def __init__(self, law: Law, topic: str, case: Case, leaf: Leaf) -> None:
        self._law = law
        self._topic = topic
        self._case = case
        self._leaf = leaf
        self._book = law.tree(topic).book
        words = vocabulary()
        self._assumed = {
            name: case.facts[words.follows[name]] if name in words.follows else words.usual[name]
            for name in leaf.assumed
        }
        self._facts = {
            name: case.facts[name] for name in self._book.order if name in case.facts
        } | self._assumed
        self.figures = _constant_figures(law, leaf) or self._figures(leaf.ruling, self._facts)
        self._overdue = self.figures.overdue()

    def fields(self) -> dict[str, Any]:
        leaf, ruling = self._leaf, self._leaf.ruling
        verdict: FinalVerdict = ruling.verdict if self.figures.complete else "depends"
        headline = self._headline(ruling, self.figures, leaf.missing)
        if self._overdue:
            headline = f"{headline.removesuffix('.')}. A date has already passed"
        branches = tuple(self._branches()) if verdict == "depends" else ()
        said = sorted(self._findings(), key=notes.precedence)
        checklists = tuple(self._checklists())
        reading = self._reading() if verdict == "not_covered" else ()
        mentioned = [*said, *(one for branch in branches for one in branch.findings)]
        mentioned += [item for checklist in checklists for item in checklist.items]
        return {
            "assumed": {name: written(value) for name, value in self._assumed.items()},
            "verdict": verdict,
            "gap": _gap(ruling),
            "headline": self._law.cautions.marked(self._topic, qualified(headline, verdict, leaf.risky)),
            "values": self.figures.values,
            "figures": self.figures.shown,
            "findings": tuple(said),
            "missing": leaf.missing,
            "branches": branches,
            "checklists": checklists,
            "reading": reading,
            **closing(self._law, self._book.office, self._steps()),
            "citations": cited(self._law, ruling.deciding, ruling.supporting, mentioned),
        }

    def _figures(self, ruling: Ruling, facts: dict[str, Value]) -> Figures:
        return Figures(ruling.grants, facts, self._assumed, self._law.calendar, self._case.today)

    def _headline(self, ruling: Ruling, figures: Figures, missing: Sequence[str]) -> str:
        if ruling.verdict == "depends" or not figures.complete:
            return depends_headline(self._topic, ruling.possible, missing)
        own = [rule for rule in ruling.rules if rule.headline and rule.verdict == ruling.verdict]
        if own and not ruling.either_way:
            return figures.fill(own[0].headline or "")
        return usual_headline(self._topic, ruling.verdict, _gap(ruling))

    def _reasons(self, ruling: Ruling, figures: Figures) -> Iterator[Finding]:
        for rule in {(rule.say, rule.cite): rule for rule in ruling.rules}.values():
            role: FindingRole = "reason" if rule.reviewed or ruling.verdict == "not_covered" else "warning"
            yield self._law.finding(figures.fill(rule.say, rule), rule.cite, role)
        if ruling.either_way:
            yield Finding(text=_EITHER_WAY, role="reason", kind="guide")
        if not ruling.rules and ruling.verdict != "depends":
            yield Finding(text=_NO_RULE, role="reason", kind="guide")

    def _findings(self) -> list[Finding]:
        ruling, topic = self._leaf.ruling, vocabulary().topics[self._topic]
        said = list(self._reasons(ruling, self.figures))
        said += self._law.citations.amended(self._rules_behind())
        said += [Finding(text=caution, kind="guide") for caution in self.figures.cautions()]
        stated = dict.fromkeys(self._case.doubted, UNKNOWN) | dict(self._case.facts)
        for finding, sentence in self._book.findings.relevant(stated, ruling.possible):
            if not finding.trigger or self._triggered(finding.trigger):
                said.append(self._law.finding(self.figures.fill(sentence), finding.cite, finding.role))
        said += self._law.cautions.on(self._topic, stated)
        said += notes.other_law(self._law, self._topic, self._assumed | stated)
        if topic.shows_fees or "permit_required" in ruling.possible:
            said += notes.office_fees(self._law)

        roles = {finding.role for finding in said}
        if ruling.possible & {"not_covered", "unclear"} and "safe_course" not in roles:
            said.append(Finding(text=topic.safe_course, role="safe_course", kind="advice"))
        elif "prohibited" in ruling.possible and not roles & {"safe_course", "instead"}:
            said.append(Finding(text=topic.safe_course, role="instead", kind="advice"))
        return said

    def _triggered(self, trigger: str) -> bool:
        if trigger == "ends_on_closed_day":
            return self.figures.ends_on_closed_day()
        return any(isinstance(one, date) and day_part(one) > self._case.today for one in self._facts.values())

    def _rules_behind(self) -> Iterator[Rule]:
        """Also those overridden or outranked, since a change to one of them could change the answer."""
        return (rule for rule in self._book.rules if self._book.holds[rule.id] & self._leaf.worlds)

    def _branches(self) -> Iterator[Branch]:
        leaf = self._leaf
        if leaf.ruling.verdict != "depends":
            yield from self._once_known()
            return
        shared = {rule.id for rule in leaf.ruling.rules}
        for clauses, worlds in forks(self._book, leaf.worlds):
            ruling = rule_on(self._book, worlds)
            missing = [name for name in leaf.missing if self._book.matters(name, worlds)]
            own = ruling._replace(rules=tuple(rule for rule in ruling.rules if rule.id not in shared))
            figures = self._figures(ruling, self._facts)
            told = 0 < len(own.rules) <= _MOST_REASONS_A_BRANCH
            sources = (
                [self._law.finding("These provisions decide it.", ruling.deciding, "reason")]
                if ruling.deciding
                else []
            )
            reasons = tuple(self._reasons(own._replace(either_way=False), figures) if told else sources)
            yield self._branch(f"If {listed(clauses)}", ruling, figures, missing, reasons)

    def _once_known(self) -> Iterator[Branch]:
        """Only a formula waits for a fact. A date with an earliest value gets that branch too."""
        words, ruling = vocabulary(), self._leaf.ruling
        for name in self._leaf.missing:
            earliest = self._facts.get(words.facts[name].not_before or "", UNKNOWN)
            if isinstance(earliest, date):
                figures = Figures(
                    ruling.grants,
                    self._facts | {name: earliest},
                    {name},
                    self._law.calendar,
                    self._case.today,
                )
                when = f"If {words.facts[name].noun} is {spoken(earliest)}, the earliest it can be"
                yield self._branch(
                    when, ruling, figures, [one for one in self._leaf.missing if one != name], ()
                )
        yield Branch(
            when=f"Once you know {listed([words.facts[name].noun for name in self._leaf.missing])}",
            verdict=ruling.verdict,
            headline=usual_headline(self._topic, ruling.verdict, _gap(ruling))
            + ", and I can work out the figures.",
        )

    def _branch(
        self,
        when: str,
        ruling: Ruling,
        figures: Figures,
        missing: Sequence[str],
        reasons: tuple[Finding, ...],
    ) -> Branch:
        verdict: FinalVerdict = next(iter(ruling.possible)) if len(ruling.possible) == 1 else "depends"
        return Branch(
            when=when,
            verdict=verdict,
            headline=qualified(self._headline(ruling, figures, missing), verdict, ()),
            values=figures.values,
            figures=figures.shown,
            findings=reasons + tuple(Finding(text=caution, kind="guide") for caution in figures.cautions()),
        )

    def _checklists(self) -> Iterator[Checklist]:
        for name in dict.fromkeys(name for rule in self._leaf.ruling.rules for name in rule.checklist):
            if (checklist := self._law.pack.checklists[name]).reviewed:
                items = tuple(self._law.finding(item.say, item.cite, "note") for item in checklist.items)
                yield Checklist(title=checklist.title, items=items)

    def _reading(self) -> tuple[Citation, ...]:
        """Where the attached text has sections that our copy lacks, those nearest to the question."""
        if not self._law.citations.extra():
            return ()
        words = vocabulary()
        stated = [words.facts[name].stated(value) for name, value in self._case.facts.items()]
        reasons = [rule.say for rule in self._leaf.ruling.rules]
        return search_extra(
            self._law, " ".join([self._topic, words.topics[self._topic].title, *stated, *reasons])
        )

    def _steps(self) -> list[str]:
        ruling = self._leaf.ruling
        steps = [
            self.figures.fill(step, rule)
            for rule in ruling.rules
            for step in rule.next
            if self._overdue.isdisjoint(PLACEHOLDER.findall(step))
        ]
        if self._overdue:
            steps.insert(0, _LATE)
        if self._leaf.missing:
            strictest = f": {strictest_words(ruling.possible)}" if len(ruling.possible) > 1 else ""
            steps.insert(0, f"{_FIND_OUT}{strictest}.")
        return steps


@lru_cache(maxsize=4096)
def _constant_figures(law: Law, leaf: Leaf) -> Figures | None:
    """Values that no fact feeds are worked out once, like the output cells of a decision table."""
    grants = leaf.ruling.grants
    return (
        None
        if any(names_in(grant.formula) for grant in grants)
        else Figures(grants, {}, (), law.calendar, date.min)
    )


def _gap(ruling: Ruling) -> str | None:
    if ruling.verdict != "not_covered":
        return None
    gaps = {rule.gap for rule in ruling.rules if rule.gap}
    return "outside" if gaps == {"outside"} else "missing"
