"""One place's rules on one topic, compiled to the worlds in which each of them binds."""

from functools import cached_property
from typing import NamedTuple

from grammar.expressions import Formula, names_in
from grammar.translation import N_
from guide.rules.findings import Findings
from guide.rules.outcomes import Outcome, may_be_stricter, merged
from guide.rules.reach import Reach
from guide.rules.space import Space, Worlds, union
from knowledge.packs import TopicRules
from knowledge.rules import Rule
from knowledge.vocabulary import STRICTNESS, Verdict, ceilings, vocabulary

UNREVIEWED = N_(
    "A proposed rule bears on this, and nobody has checked it against this place's text yet. "
    "It gives no verdict until someone does."
)


class Grant(NamedTuple):
    """One formula that a rule gives for one value, and where it does so."""

    rule: Rule
    name: str
    formula: Formula
    worlds: Worlds


class Rulebook:
    """`shown` names the rules with a `given` that are in force. The others are left out."""

    def __init__(self, topic: str, written: TopicRules, shown: frozenset[str] = frozenset()) -> None:
        self.topic = topic
        self.written = written
        self.office = written.office
        self.reach = Reach(written)
        self.rules = [rule if rule.reviewed else _withheld(rule) for rule in self.reach.in_force(shown)]
        self.findings = Findings(written.findings)
        rows = [
            (rule, name, *row) for rule in self.rules for name, table in rule.values.items() for row in table
        ]
        self.space = Space([rule.when for rule in self.rules] + [when for _, _, when, _ in rows])

        self.holds = {rule.id: self.space.holding(rule.when) & self.space.possible for rule in self.rules}
        self.binds = dict(self.holds)
        for rule in self.rules:
            for overridden in self.binds.keys() & rule.overrides:
                self.binds[overridden] &= ~self.holds[rule.id]
        self.verdicts = self._verdicts()
        self.grants = [
            Grant(
                rule,
                name,
                formula,
                self.binds[rule.id] & self.space.holding(when) & ~self.verdicts["prohibited"],
            )
            for rule, name, when, formula in rows
        ]
        self.outcomes = self._outcomes()
        self.order = self._order(written.order)

    def wins(self, rule: Rule) -> Worlds:
        """Where the rule binds and its verdict is the answer's."""
        return self.binds[rule.id] & self.verdicts[rule.verdict] if rule.verdict else 0

    def speaks(self, rule: Rule) -> Worlds:
        """Where the rule gives the answer its verdict or a value."""
        return self.wins(rule) | union(grant.worlds for grant in self.grants if grant.rule is rule)

    def outcomes_in(self, worlds: Worlds) -> list[Outcome]:
        return [outcome for outcome, where in self.outcomes.items() if where & worlds]

    def matters(self, fact: str, worlds: Worlds) -> bool:
        return self.feeds_value(fact, worlds) or self.changes_outcome(fact, worlds)

    def changes_outcome(self, fact: str, worlds: Worlds) -> bool:
        return self.cuts_across(fact, worlds, list(self.outcomes.values()))

    def changes_citation(self, fact: str, worlds: Worlds) -> bool:
        return self.cuts_across(fact, worlds, self._cited)

    def feeds_value(self, fact: str, worlds: Worlds) -> bool:
        return bool(self._fed.get(fact, 0) & worlds)

    def can_tighten(self, fact: str, start: Worlds, within: Worlds) -> bool:
        """Whether changing this fact alone, from a world in `start`, can make the answer stricter."""
        return any(
            self.space.varied(here, fact) & within & self._stricter[outcome]
            for outcome, where in self.outcomes.items()
            if (here := where & start)
        )

    def cuts_across(self, fact: str, worlds: Worlds, sets: list[Worlds]) -> bool:
        """Whether changing this fact alone can lead out of one of the sets."""
        return fact in self.space.cells and any(
            self.space.varied(inside, fact) & worlds != inside for where in sets if (inside := where & worlds)
        )

    def _verdicts(self) -> dict[Verdict | None, Worlds]:
        undecided = self.space.possible
        verdicts: dict[Verdict | None, Worlds] = {}
        for verdict in STRICTNESS:
            verdicts[verdict] = undecided & union(
                self.binds[r.id] for r in self.rules if r.verdict == verdict
            )
            undecided &= ~verdicts[verdict]
        return verdicts | {None: undecided}

    def _outcomes(self) -> dict[Outcome, Worlds]:
        outcomes = {
            Outcome(verdict, frozenset()): worlds for verdict, worlds in self.verdicts.items() if worlds
        }
        for grant in self.grants:
            for outcome, worlds in list(outcomes.items()):
                if given := worlds & grant.worlds:
                    richer = Outcome(outcome.verdict, merged(outcome.values | {(grant.name, grant.formula)}))
                    outcomes[outcome] &= ~given
                    outcomes[richer] = outcomes.get(richer, 0) | given
        return {outcome: worlds for outcome, worlds in outcomes.items() if worlds}

    def _order(self, first: tuple[str, ...]) -> tuple[str, ...]:
        words = vocabulary()
        used = self.space.cells.keys() | {name for grant in self.grants for name in names_in(grant.formula)}
        used |= {words.follows[name] for name in used & words.follows.keys()}
        used |= {above for name in used & words.facts.keys() for above in ceilings(name)}
        preferred = dict.fromkeys((*first, *words.topics[self.topic].facts, *words.facts))
        return tuple(name for name in preferred if name in used)

    @cached_property
    def _fed(self) -> dict[str, Worlds]:
        inputs = {outcome: outcome.inputs for outcome in self.outcomes}
        return {
            fact: union(worlds for outcome, worlds in self.outcomes.items() if fact in inputs[outcome])
            for fact in self.order
        }

    @cached_property
    def _cited(self) -> list[Worlds]:
        cited: dict[str, Worlds] = {}
        for rule in self.rules:
            for provision in rule.cite:
                cited[provision] = cited.get(provision, 0) | self.speaks(rule)
        return list(set(cited.values()))

    @cached_property
    def _stricter(self) -> dict[Outcome, Worlds]:
        return {
            outcome: union(where for other, where in self.outcomes.items() if may_be_stricter(other, outcome))
            for outcome in self.outcomes
        }


def _withheld(rule: Rule) -> Rule:
    return Rule.model_construct(
        id=rule.id,
        when=rule.when,
        overrides=rule.overrides,
        verdict="not_covered",
        gap="missing",
        headline=N_("Not reviewed yet"),
        say=UNREVIEWED,
        also=rule.cite,
        reviewed=False,
    )
