"""What a set of worlds decides: its verdict, the rules that speak, and the branches where it depends."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Literal, NamedTuple

from grammar.expressions import names_in
from guide.rules.outcomes import strictness
from guide.rules.rulebook import Grant, Rulebook
from guide.rules.space import Worlds
from knowledge.rules import Rule
from knowledge.vocabulary import Verdict

MOST_DECIDING = 6
MOST_BRANCHES = 6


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


class Fork(NamedTuple):
    clauses: tuple[str, ...]
    worlds: Worlds


def rule_on(book: Rulebook, worlds: Worlds) -> Ruling:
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
    speakers = [*sorted(winners, key=lambda rule: rule.id in outvalued), *(g.rule for g in grants), *withheld]
    rules = tuple({rule.id: rule for rule in speakers}.values())

    in_branches = [] if settled else [rule for rule in book.rules if book.speaks(rule) & worlds]
    in_branches.sort(key=lambda rule: -strictness(rule.verdict) if rule.verdict else 1)
    deciding = _chief_first([*rules, *in_branches])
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


def _chief_first(rules: Sequence[Rule]) -> tuple[str, ...]:
    """Each rule's first citation, then each one's second, so that a cut loses no rule's chief provision."""
    return tuple(dict.fromkeys(filter(None, chain(*zip_longest(*(rule.cite for rule in rules))))))


def forks(book: Rulebook, worlds: Worlds) -> list[Fork]:
    """Splits on the facts that are not known, for as long as the list stays short enough to read."""
    found = _split(book, Fork((), worlds))
    while len(deeper := [part for fork in found for part in _split(book, fork)]) > len(found):
        says_nothing = all(len(book.outcomes_in(fork.worlds)) > 1 for fork in found)
        if len(deeper) > MOST_BRANCHES * (2 if says_nothing else 1):
            break
        found = deeper
    return sorted(
        found, key=lambda fork: -max(strictness(one.verdict) for one in book.outcomes_in(fork.worlds))
    )


def _split(book: Rulebook, fork: Fork) -> list[Fork]:
    fact = next((name for name in book.order if book.changes_outcome(name, fork.worlds)), None)
    if fact is None:
        return [fork]
    space = book.space
    alike: dict[object, list[int]] = {}
    for cell in range(len(space.cells[fact].samples)):
        if within := fork.worlds & space.where(fact, [cell]):
            outcomes = book.outcomes_in(within)
            shape = [space.flattened(book.outcomes[one] & within, fact, cell) for one in outcomes[1:]]
            alike.setdefault((*outcomes, *shape), []).append(cell)
    return [
        Fork((*fork.clauses, space.cells[fact].clause(cells)), fork.worlds & space.where(fact, cells))
        for cells in alike.values()
    ]
