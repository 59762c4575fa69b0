"""What a set of worlds decides: its verdict, the rules that speak, and the branches where it depends."""

from collections.abc import Callable, Sequence
from itertools import chain, zip_longest
from typing import Literal, NamedTuple

from grammar.expressions import names_in
from guide.rules.outcomes import strictness
from guide.rules.rulebook import Grant, Rulebook
from guide.rules.space import Worlds
from knowledge.rules import Rule
from knowledge.vocabulary import Verdict

MOST_DECIDING = 6
MOST_BRANCHES = 8


class Ruling(NamedTuple):
    verdict: Verdict | Literal["depends"]
    possible: frozenset[Verdict]
    rules: tuple[Rule, ...]
    """Those that speak, the deciding ones first. Where it depends, those that every branch shares."""
    either_way: bool
    """The verdict is sure, but which of `rules` gives it turns on facts that nobody needs."""
    grants: tuple[Grant, ...]
    deciding: tuple[str, ...]
    supporting: tuple[str, ...]

    @property
    def gap(self) -> str | None:
        if self.verdict != "not_covered":
            return None
        return "outside" if {rule.gap for rule in self.rules if rule.gap} == {"outside"} else "missing"


class Fork(NamedTuple):
    clauses: tuple[str, ...]
    worlds: Worlds


def rule_on(
    book: Rulebook, worlds: Worlds, cited_by: Callable[[Rule], Sequence[str]] = lambda rule: rule.cite
) -> Ruling:
    def sure(where: Worlds) -> bool:
        return where & worlds == worlds

    outcomes = book.outcomes_in(worlds)
    settled = len(outcomes) == 1
    shared = frozenset.intersection(*(outcome.values for outcome in outcomes))
    varying = {name for outcome in outcomes for name, _ in outcome.values - shared}
    while more := {name for name, formula in shared if names_in(formula) & varying} - varying:
        varying |= more

    grants = [grant for grant in book.grants if sure(grant.worlds) and grant.name not in varying]
    lacking = shared - {(grant.name, grant.formula) for grant in grants}
    grants += [
        g
        for g in book.grants
        if g.worlds & worlds and (g.name, g.formula) in lacking and g.name not in varying
    ]

    winners = [rule for rule in book.rules if sure(book.wins(rule))]
    either_way = settled and not winners
    if either_way:
        winners = [rule for rule in book.rules if book.wins(rule) & worlds]
    outvalued = {grant.rule.id for grant in grants if (grant.name, grant.formula) not in shared}
    withheld = [rule for rule in book.rules if not rule.reviewed and book.binds[rule.id] & worlds]
    speakers = [
        *sorted(winners, key=lambda rule: rule.id in outvalued),
        *(grant.rule for grant in grants if settled or sure(grant.worlds)),
        *withheld,
    ]
    rules = tuple({rule.id: rule for rule in speakers}.values())

    in_branches = [] if settled else [rule for rule in book.rules if book.speaks(rule) & worlds]
    in_branches.sort(key=lambda rule: -strictness(rule.verdict) if rule.verdict else 1)
    deciding = _chief_first([cited_by(rule) for rule in (*rules, *in_branches)])
    supporting = dict.fromkeys(chain(deciding[MOST_DECIDING:], *(rule.also for rule in rules)))
    return Ruling(
        verdict=(outcomes[0].verdict or "not_covered") if settled else "depends",
        possible=frozenset(outcome.verdict or "not_covered" for outcome in outcomes),
        rules=rules,
        either_way=either_way and len(winners) > 1,
        grants=tuple(grants),
        deciding=deciding[:MOST_DECIDING],
        supporting=tuple(supporting),
    )


def _chief_first(cited: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Each rule's first citation, then each one's second, so that a cut loses no rule's chief provision."""
    return tuple(dict.fromkeys(filter(None, chain(*zip_longest(*cited)))))


def forks(book: Rulebook, worlds: Worlds) -> list[Fork]:
    """A branch for each outcome; or, where those are too many to read, for each verdict."""
    by_outcome, by_verdict = (
        [where for where in parts.values() if where & worlds] for parts in (book.outcomes, book.verdicts)
    )
    found = _deepened(book, worlds, by_outcome)
    if len(by_verdict) > 1 and any(len(book.outcomes_in(fork.worlds)) > 1 for fork in found):
        found = _deepened(book, worlds, by_verdict)
    return sorted(
        found, key=lambda fork: -max(strictness(one.verdict) for one in book.outcomes_in(fork.worlds))
    )


def _deepened(book: Rulebook, worlds: Worlds, parts: list[Worlds]) -> list[Fork]:
    found = _split(book, Fork((), worlds), parts)
    while len(deeper := [half for fork in found for half in _split(book, fork, parts)]) > len(found):
        says_nothing = all(sum(bool(part & fork.worlds) for part in parts) > 1 for fork in found)
        if len(deeper) > MOST_BRANCHES * (2 if says_nothing else 1):
            break
        found = deeper
    return found


def _split(book: Rulebook, fork: Fork, parts: list[Worlds]) -> list[Fork]:
    fact = next((name for name in book.order if book.cuts_across(name, fork.worlds, parts)), None)
    if fact is None:
        return [fork]
    space = book.space
    alike: dict[object, list[int]] = {}
    for cell in range(len(space.cells[fact].samples)):
        if within := fork.worlds & space.where(fact, [cell]):
            reached = [part for part in parts if part & within]
            shape = [space.flattened(part & within, fact, cell) for part in reached[1:]]
            alike.setdefault((*reached, *shape), []).append(cell)
    return [
        Fork((*fork.clauses, space.cells[fact].clause(cells)), fork.worlds & space.where(fact, cells))
        for cells in alike.values()
    ]
