"""Puts a ruling into words for one case: its figures, its headline and its reasons."""

from collections.abc import Iterator, Sequence
from datetime import date

from grammar.prose import with_periods
from grammar.translation import _
from grammar.values import UNKNOWN, Value
from guide.answers.case import Case
from guide.answers.figures import Figures
from guide.answers.headlines import named, usual_headline
from guide.law.library import Law
from guide.models import Finding, FindingRole
from guide.rules.reach import governing
from guide.rules.rulebook import Grant, Rulebook
from guide.rules.rulings import Ruling, rule_on
from guide.rules.space import Worlds
from guide.rules.tree import Leaf
from knowledge.rules import PLACEHOLDER
from knowledge.vocabulary import vocabulary


class Phrasing:
    def __init__(self, law: Law, book: Rulebook, case: Case, leaf: Leaf) -> None:
        self.law = law
        self.book = book
        self.case = case
        self.leaf = leaf
        words = vocabulary()
        self.assumed = {
            name: case.facts[words.follows[name]] if name in words.follows else words.usual[name]
            for name in leaf.assumed
        }
        self.earliest: dict[str, Value] = {
            name: day
            for name in leaf.missing
            if isinstance(day := case.facts.get(words.follows.get(name, ""), UNKNOWN), date)
        }
        """The dates that are not known, each as early as it can be."""
        stated = {name: case.facts[name] for name in book.order if name in case.facts}
        self.facts = stated | self.assumed | self.earliest
        limits = (rule for rule in book.rules if rule.outside and not leaf.worlds & ~book.binds[rule.id])
        self.beyond = [
            *book.reach.beyond(case.facts),
            *(scope for rule in limits for scope in book.reach.left_by(rule)),
        ]
        """The scopes that do not reach this case."""

    def ruling(self, worlds: Worlds) -> Ruling:
        if worlds is self.leaf.worlds and not self.beyond:
            return self.leaf.ruling
        return rule_on(self.book, worlds, lambda rule: governing(rule.cite, self.beyond))

    def figures(self, grants: tuple[Grant, ...], **supposed: Value) -> Figures:
        unsure = {*self.assumed, *self.earliest, *supposed}
        governed = tuple(
            grant._replace(rule=grant.rule.model_copy(update={"cite": cite}))
            if (cite := governing(grant.rule.cite, self.beyond)) != grant.rule.cite
            else grant
            for grant in grants
        )
        return Figures(governed, self.facts | supposed, unsure, self.law.calendar, self.case.today)

    def headline(self, ruling: Ruling, figures: Figures, missing: Sequence[str]) -> str:
        """A verdict that every case shares comes first, in its rule's own words if they need no figure."""
        if len(ruling.possible) > 1:
            return _("It depends on {unknown}").format(unknown=named(missing))
        (verdict,) = ruling.possible
        speakers = () if ruling.either_way else ruling.rules
        own = next((rule.headline for rule in speakers if rule.headline and rule.verdict == verdict), None)
        if ruling.verdict != "depends" and figures.complete:
            return figures.fill(own) if own else usual_headline(self.book.topic, verdict, ruling.gap)
        shared = (
            _(own) if own and not PLACEHOLDER.search(own) else usual_headline(self.book.topic, verdict, None)
        )
        return with_periods(shared, _("The details depend on {unknown}").format(unknown=named(missing)))

    def reasons(self, ruling: Ruling, figures: Figures) -> Iterator[Finding]:
        for rule in {(rule.say, rule.cite): rule for rule in ruling.rules}.values():
            role: FindingRole = "reason" if rule.reviewed or ruling.verdict == "not_covered" else "warning"
            yield self.law.finding(figures.fill(rule.say, rule), governing(rule.cite, self.beyond), role)
        if ruling.either_way:
            text = _("More than one provision could fit these facts, and each gives this verdict.")
            yield Finding(text=text, role="reason", kind="guide")
        if not ruling.rules and ruling.verdict != "depends":
            text = _("No rule in this guide decides these facts. That does not mean it is allowed.")
            yield Finding(text=text, role="reason", kind="guide")
