"""The facts that some clauses of a story state for one question."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from grammar.values import Value
from guide.language.choices import learned, mentions, settle_choice, settle_yes_no
from guide.language.claims import share_figures
from guide.language.clauses import Clause, joined
from guide.language.clocks import dating_words
from guide.language.figures import traits
from guide.language.reading import Stated
from guide.language.story import Story
from knowledge.vocabulary import vocabulary


def read_stated(
    story: Story,
    wanted: Collection[str],
    clauses: Sequence[Clause],
    focus: Sequence[Clause],
    given: Mapping[str, Value] = MappingProxyType({}),
    known: Mapping[str, Value] | None = None,
) -> Stated:
    """`focus` holds the clauses that ask. `given` is settled already. `known` makes it a later turn."""
    stated = Stated(dict(given))
    passage = joined(story.passage, clauses)
    sentences = {clause.sentence for clause in focus}
    near = [one for one in clauses if one.sentence in sentences or one.heard.marked("violation")]
    facts = [fact for name, fact in vocabulary().facts.items() if name in wanted and name not in given]
    supposing = known is not None and bool(passage.marked("supposing"))
    for fact in facts:
        chances = learned(story, fact, focus) if known is None else {}
        if fact.kind == "yes_no":
            settle_yes_no(fact, passage, chances if story.alarming else {}, stated, supposing)
        else:
            found = mentions(fact, near if traits(fact).local else clauses, focus)
            settle_choice(fact, passage, found, chances, stated)

    dates = [fact.name for fact in facts if fact.kind == "date"]
    local = [fact.name for fact in facts if traits(fact).local and fact.kind != "date"]
    amounts = [fact.name for fact in facts if fact.name not in (*dates, *local)]
    # "The house next door added 5,000 sq ft" is no size of this project.
    ours = [one for one in clauses if one.actor != "someone else" or one in focus]
    share_figures(joined(passage, ours), amounts, stated, known)
    share_figures(joined(passage, near), local, stated, known)
    tiers = dating_words(story, stated.facts, clauses, focus) if known is None else [passage.positions]
    for tier in tiers if dates else ():
        share_figures(passage.within(tier), dates, stated, known)
        if any(name in stated.facts or name in stated.doubts for name in dates):
            break
    return stated
