"""Finds the facts that bear on a topic, yet change none of a place's verdicts."""

from collections.abc import Iterator

from grammar.expressions import tests_in
from guide.authoring.proof.faults import Fault
from guide.law.library import Law
from knowledge.vocabulary import STRICTNESS, vocabulary


def unread_facts(law: Law, topic: str) -> Iterator[Fault]:
    """A fact bears on it if the topic declares it, or if a note under a permitting answer turns on it."""
    book = law.tree(topic).book
    if not law.answers(topic) or not all(rule.reviewed for rule in book.written.rules):
        return
    gated = (rule for rule in book.written.rules if rule.given and rule.id in book.reach.givens)
    conditions = [condition for rule in gated for condition in (rule.given, rule.when) if condition]
    read = {*book.order, *(test.fact for condition in conditions for test in tests_in(condition))}
    read |= {clue for name in book.order for clue in vocabulary().facts[name].narrowed_by}
    permitting = {
        verdict for verdict, worlds in book.verdicts.items() if verdict and worlds and not STRICTNESS[verdict]
    }
    notes = (
        finding
        for file in law.pack.files.values()
        for finding in file.finding
        if topic in file.topics and permitting.intersection(finding.on or permitting)
    )
    bearing = [
        *vocabulary().topics[topic].facts,
        *(test.fact for note in notes for test in tests_in(note.when)),
    ]
    for name in dict.fromkeys(bearing):
        if name not in read and name not in book.written.ignores:
            message = f"no rule reads {name}; use it, or say under [ignores] why it decides nothing"
            yield Fault("unread fact", message, topic, caution=True)
    for name in book.written.ignores:
        if name in read:
            yield Fault("unread fact", f"{name} is under [ignores], yet a rule reads it", topic, caution=True)
