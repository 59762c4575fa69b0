"""What the facts already known show of the law's reach. None of it costs a question.

A rule with a `given` is in force only once those facts leave no case in which the `given` is false. A scope
is out of reach once they leave no case in which it holds.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from grammar.expressions import Condition, Logic, tests_in
from grammar.values import Value
from guide.rules.space import Space
from knowledge.packs import TopicRules
from knowledge.rules import Rule, Scope
from knowledge.vocabulary import STRICTNESS, ceilings, floors


class Reach:
    def __init__(self, written: TopicRules) -> None:
        self.scopes = written.scopes
        self._rules = [rule for rule in written.rules if not rule.outside or self.left_by(rule)]
        self.givens = {rule.id: rule.given for rule in self._rules if rule.given}
        self.conditions: list[Condition] = [*self.givens.values(), *(scope.when for scope in self.scopes)]
        tested = {test.fact for condition in self.conditions for test in tests_in(condition)}
        self.facts = {one for name in tested for one in (name, *floors(name), *ceilings(name))}

    @cached_property
    def space(self) -> Space:
        return Space(self.conditions)

    def shown_by(self, facts: Mapping[str, Value]) -> frozenset[str]:
        """The rules whose `given` is known to hold."""
        if self.facts.isdisjoint(facts) or not (known := self.space.consistent_with(facts)):
            return frozenset()
        return frozenset(
            name for name, given in self.givens.items() if not known & ~self.space.holding(given)
        )

    def beyond(self, facts: Mapping[str, Value]) -> list[Scope]:
        """The scopes that are known not to hold."""
        if self.facts.isdisjoint(facts) or not (known := self.space.consistent_with(facts)):
            return []
        return [scope for scope in self.scopes if not known & self.space.holding(scope.when)]

    def left_by(self, rule: Rule) -> list[Scope]:
        return [scope for scope in self.scopes if scope.id in rule.outside]

    def in_force(self, shown: frozenset[str]) -> list[Rule]:
        """The rules that lie outside a scope come first, since theirs is the chief reason."""
        rules = [rule for rule in self._rules if not rule.given or rule.id in shown]
        within = [rule for rule in rules if not rule.outside]
        return [*(self._replacing(rule, within) for rule in rules if rule.outside), *within]

    def _replacing(self, limit: Rule, rules: Sequence[Rule]) -> Rule:
        """It holds wherever a rule of its scopes would have, and overrides all but the exemptions."""
        replaced = [rule for rule in rules if rests_on(rule.cite or rule.also, self.left_by(limit))]
        agrees = limit.verdict if limit.verdict and not STRICTNESS[limit.verdict] else "nothing"
        overridden = [rule.id for rule in replaced if rule.verdict != agrees]
        somewhere = Logic("any", tuple(rule.when for rule in replaced))
        return limit.model_copy(
            update={
                "when": Logic("all", (limit.when, somewhere)),
                "overrides": (*limit.overrides, *overridden),
            }
        )


def rests_on(provisions: Sequence[str], scopes: Iterable[Scope]) -> bool:
    """Whether one of the scopes takes in the whole text, or else they take in all of these provisions."""
    scopes = list(scopes)
    if any(not scope.provisions for scope in scopes):
        return True
    return bool(provisions) and all(any(scope.includes(name) for scope in scopes) for name in provisions)


def governing(provisions: Sequence[str], beyond: Iterable[Scope]) -> tuple[str, ...]:
    """Those that are within reach. If none is, they are cited to show just that, and all stay."""
    scopes = list(beyond)
    within = (name for name in provisions if not any(scope.includes(name) for scope in scopes))
    return tuple(within) or tuple(provisions)
