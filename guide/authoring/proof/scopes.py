"""Proves that no rule decides a case by provisions whose scope does not reach that case."""

from collections.abc import Iterator

from grammar.expressions import Condition, Logic
from guide.authoring.proof.faults import Fault
from guide.rules.reach import rests_on
from guide.rules.rulebook import Rulebook
from guide.rules.space import Space
from knowledge.packs import Pack
from knowledge.rules import Scope, is_under


def unknown_names(pack: Pack) -> Iterator[Fault]:
    scopes = [scope for file in pack.files.values() for scope in file.scope]
    for scope in scopes:
        for part in scope.provisions:
            if not any(is_under(name, part) for name in pack.outline.provision):
                message = f"{scope.id!r} names {part!r}, which is not in the outline"
                yield Fault("scope", message, caution=True)
    for rule in (rule for file in pack.files.values() for rule in file.rule):
        for name in sorted(set(rule.outside) - {scope.id for scope in scopes}):
            yield Fault("scope", f"{rule.id!r} is outside {name!r}, which is no scope")


def out_of_scope(book: Rulebook) -> Iterator[Fault]:
    for scope in book.reach.scopes:
        limits = {
            rule.id: Logic("all", (rule.given, rule.when))
            for rule in book.written.rules
            if rule.given and scope.id in rule.outside
        }
        for name, limit in limits.items():
            message = f"{name!r} puts a case outside {scope.id!r}, which that scope takes in"
            yield from _if_possible(book, Logic("all", (limit, scope.when)), message)
        yield from _citing_rules(book, scope, Logic("not", (Logic("any", (scope.when, *limits.values())),)))


def _citing_rules(book: Rulebook, scope: Scope, unanswered: Condition) -> Iterator[Fault]:
    """`unanswered` is where the scope fails and no rule steps in for it."""
    space = Space([unanswered])
    if not space.holding(unanswered) & space.possible:
        return
    for rule in book.written.rules:
        if rule.cite and not rule.outside and rests_on(rule.cite, [scope]):
            holds = Logic("all", (unanswered, rule.when, *filter(None, [rule.given])))
            message = f"{rule.id!r} rests on {rule.cite[0]!r} where the scope {scope.id!r} does not reach"
            yield from _if_possible(book, holds, message)


def _if_possible(book: Rulebook, condition: Condition, message: str) -> Iterator[Fault]:
    space = Space([condition])
    if worlds := space.holding(condition) & space.possible:
        yield Fault("out of scope", message, book.topic, space.example(worlds), caution=True)
