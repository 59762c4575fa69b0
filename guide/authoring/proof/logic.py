"""Faults that show in the compiled rules, over every situation at once."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from guide.authoring.proof.faults import Fault
from guide.rules.rulebook import Rulebook
from guide.rules.space import Worlds, union
from knowledge.rules import PLACEHOLDER
from knowledge.vocabulary import STRICTNESS, vocabulary


def logic_faults(book: Rulebook) -> Iterator[Fault]:
    for check in (_cycles, _gaps, _clashes, _silent_rules, _idle_questions, _unfilled_sentences):
        for kind, message, worlds in check(book):
            yield Fault(kind, message, book.topic, book.space.example(worlds or book.space.possible))


_Found = Iterator[tuple[str, str, Worlds]]


def _cycles(book: Rulebook) -> _Found:
    try:
        TopologicalSorter({rule.id: rule.overrides for rule in book.rules}).prepare()
    except CycleError as error:
        ring = error.args[1]
        both = book.holds[ring[0]] & book.holds[ring[1]]
        yield "override cycle", f"these rules override one another: {' > '.join(reversed(ring))}", both


def _gaps(book: Rulebook) -> _Found:
    if worlds := book.verdicts[None]:
        yield "gap", "no rule gives a verdict", worlds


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
        for overridden in rule.overrides:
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
