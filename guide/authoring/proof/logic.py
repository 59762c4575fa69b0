"""Faults that show in the compiled rules, over every situation at once."""

from collections.abc import Callable, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from grammar.expressions import Logic
from guide.authoring.proof.faults import Fault
from guide.rules.outcomes import Outcome
from guide.rules.rulebook import Rulebook
from guide.rules.space import Space, Worlds, union
from guide.rules.tree import Tree
from knowledge.rules import PLACEHOLDER
from knowledge.vocabulary import STRICTNESS, vocabulary


def logic_faults(book: Rulebook) -> Iterator[Fault]:
    yield from _faults(book, (*_WHOLENESS, _silent_rules, _idle_questions))
    for fault in _faults(book, (_later_gaps, _missing_figures)):
        yield fault._replace(caution=True)


def narrowed_faults(tree: Tree) -> Iterator[Fault]:
    """Proves the rules whole with each one that has a `given` in force, and each pair that can meet."""
    reach = tree.book.reach
    rules = [rule for rule in tree.book.written.rules if rule.id in reach.givens]
    pairs = (
        (one, other)
        for one, other in combinations(rules, 2)
        if not (one.outside and other.outside and one.verdict == other.verdict)
    )
    for shown in (*zip(rules), *pairs):
        givens = Logic("all", tuple(reach.givens[rule.id] for rule in shown))
        space = Space([givens])
        if worlds := space.holding(givens) & space.possible:
            book = tree.with_rules(frozenset(rule.id for rule in shown)).book
            for fault in _faults(book, _WHOLENESS):
                yield fault._replace(facts={**(fault.facts or {}), **space.example(worlds)})
        if len(shown) == 1 and not (worlds and book.binds[shown[0].id]):
            yield Fault("never fires", f"{shown[0].id!r} never binds, whatever is given", tree.book.topic)


_Found = Iterator[tuple[str, str, Worlds]]


def _faults(book: Rulebook, checks: Iterable[Callable[[Rulebook], _Found]]) -> Iterator[Fault]:
    for check in checks:
        for kind, message, worlds in check(book):
            yield Fault(kind, message, book.topic, book.space.example(worlds or book.space.possible))


def _cycles(book: Rulebook) -> _Found:
    try:
        TopologicalSorter({rule.id: rule.overrides for rule in book.rules}).prepare()
    except CycleError as error:
        ring = error.args[1]
        both = book.holds[ring[0]] & book.holds[ring[1]]
        yield "override cycle", f"these rules override one another: {' > '.join(reversed(ring))}", both


def _gaps(book: Rulebook) -> _Found:
    if worlds := book.verdicts[None] & ~_only_later(book):
        yield "gap", "no rule gives a verdict", worlds


def _later_gaps(book: Rulebook) -> _Found:
    if worlds := book.verdicts[None] & _only_later(book):
        yield "gap", "no rule gives a verdict on a choice that the guide has gained", worlds


def _only_later(book: Rulebook) -> Worlds:
    """The worlds that a place written for the first release could not have foreseen."""
    return union(
        book.space.where(name, [cell])
        for name, cells in book.space.cells.items()
        for cell, choices in enumerate(cells.samples)
        if set(choices) <= set(cells.fact.later)
    )


def _missing_figures(book: Rulebook) -> _Found:
    if vocabulary().topics[book.topic].measured and all(rule.reviewed for rule in book.rules):
        bare = book.outcomes.get(Outcome("applies", frozenset()), 0)
        bare &= ~union(book.wins(rule) for rule in book.rules if rule.unmeasured)
        for rule in book.rules:
            if worlds := bare & book.wins(rule):
                yield (
                    "no figure",
                    f"{rule.id!r} applies with no value, and has no `unmeasured` reason",
                    worlds,
                )


def _clashes(book: Rulebook) -> _Found:
    lax = union(worlds for verdict, worlds in book.verdicts.items() if verdict and not STRICTNESS[verdict])
    for one, other in combinations([rule for rule in book.rules if rule.verdict], 2):
        if one.verdict != other.verdict and (both := book.binds[one.id] & book.binds[other.id] & lax):
            yield "clash", f"{one.id!r} says {one.verdict} where {other.id!r} says {other.verdict}", both
    for first, second in combinations(book.grants, 2):
        differ = first.name == second.name and first.formula != second.formula
        settled = first.rule is not second.rule and vocabulary().values[first.name].stricter
        if differ and not settled and (both := first.worlds & second.worlds):
            yield (
                "clash",
                f"{first.rule.id!r} and {second.rule.id!r} give different values for {first.name}",
                both,
            )


def _silent_rules(book: Rulebook) -> _Found:
    for rule in book.rules:
        if not book.binds[rule.id]:
            why = "is always overridden" if book.holds[rule.id] else "has a condition that nothing meets"
            yield "never fires", f"{rule.id!r} {why}", book.holds[rule.id]
        elif (
            rule.reviewed
            and not book.speaks(rule)
            and not any(rule.id in r.overrides for r in book.rules if not r.reviewed)
        ):
            yield "never fires", f"{rule.id!r} is always outranked by a stricter verdict", book.binds[rule.id]
        for overridden in filter(book.holds.__contains__, rule.overrides):
            if book.holds[rule.id] and not book.holds[rule.id] & book.holds[overridden]:
                yield (
                    "never fires",
                    f"{rule.id!r} overrides {overridden!r}, but they never both hold",
                    book.holds[rule.id],
                )


def _idle_questions(book: Rulebook) -> _Found:
    every, subject = book.space.possible, vocabulary().topics[book.topic].subject
    if not all(rule.reviewed for rule in book.rules):
        return
    for fact in book.space.cells:
        changes_words = fact == subject and any(
            book.space.varied(spoken, fact) & every != spoken for spoken in map(book.speaks, book.rules)
        )
        if not (changes_words or book.matters(fact, every) or book.changes_citation(fact, every)):
            yield "idle question", f"{fact} is tested, but changes no verdict, value or citation", every


def _unfilled_sentences(book: Rulebook) -> _Found:
    for rule in book.rules:
        for name in sorted(set(PLACEHOLDER.findall(" ".join((rule.say, rule.headline or "", *rule.next))))):
            given = union(grant.worlds for grant in book.grants if grant.name == name)
            if lacking := book.speaks(rule) & ~given:
                yield "gap", f"{rule.id!r} speaks of {name}, which no rule gives", lacking


_WHOLENESS = (_cycles, _gaps, _clashes, _unfilled_sentences)
