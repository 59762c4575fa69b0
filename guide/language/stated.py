"""The facts that some clauses of a story state for one question."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date
from types import MappingProxyType

from grammar.values import Value
from guide.language.choices import learned, mentions, settle_choice, settle_yes_no
from guide.language.claims import share_figures
from guide.language.clauses import Clause, joined
from guide.language.dating import EVENT, EVENT_DATE, SPILL, settle_dates
from guide.language.events import continue_event, settle_event
from guide.language.figures import traits
from guide.language.reading import Stated
from guide.language.story import Story
from knowledge.lexicon import SETTLES, lexicon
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
    stated, asking = Stated(dict(given)), joined(story.passage, focus)
    # "The house next door added 5,000 sq ft" is no fact of this project, unless that house is asked about.
    theirs = bool(asking.marked("third_person")) and not asking.marked("speaker")
    clauses = [one for one in clauses if theirs or one in focus or not _is_elsewhere(one, EVENT in wanted)]
    ours = [one for one in clauses if theirs or one in focus or one.actor != "someone else"]
    sentences = {clause.sentence for clause in focus}
    near = [one for one in clauses if one.sentence in sentences or one.heard.marked("violation")]
    passage = joined(story.passage, clauses)

    facts = [fact for name, fact in vocabulary().facts.items() if name in wanted and name not in given]
    supposing = known is not None and bool(passage.marked("supposing"))
    for fact in facts:
        chances = learned(story, fact, focus) if known is None else {}
        if fact.kind == "yes_no":
            settle_yes_no(fact, passage, chances if story.alarming else {}, stated, supposing)
        elif fact.name != EVENT:
            found = mentions(fact, near if traits(fact).local else clauses, focus)
            if EVENT in wanted and traits(fact).stops_clocks:
                found = [one for one in found if one.rank == SETTLES]
            settle_choice(fact, passage, found, chances, stated)
        elif not (known and continue_event(story, str(known.get(EVENT)), stated)):
            settle_event(story, clauses, focus, chances, stated)

    figured = [fact for fact in facts if not (fact.kind == "date" and EVENT in fact.belongs_to)]
    share_figures(
        joined(passage, ours), [one.name for one in figured if not traits(one).local], stated, known
    )
    share_figures(joined(passage, near), [one.name for one in figured if traits(one).local], stated, known)
    _look_ahead(story, stated)
    if EVENT_DATE in wanted:
        event = {**(known or {}), **stated.facts}.get(EVENT) if EVENT in wanted else SPILL
        settle_dates(story, str(event), passage.positions, stated, known)
    return stated


def _is_elsewhere(clause: Clause, for_a_clock: bool) -> bool:
    """A date stands if the other site only follows it: "it rained today, and I was at my other job"."""
    start = min((one.at[0] for one in clause.heard.marked("elsewhere")), default=None)
    if start is None:
        return False
    between = clause.heard.words[min(clause.heard.figures, default=start) : start]
    return not (for_a_clock and any(one.text in lexicon().classes["turn"] for one in between))


def _look_ahead(story: Story, stated: Stated) -> None:
    """In March, "we finish October 1" is the October to come, though the last one is nearer."""
    for name, day in stated.facts.items():
        last_year = (
            isinstance(day, date) and day.year == story.today.year - 1 and str(day.year) not in story.text
        )
        if last_year and isinstance(day, date) and traits(vocabulary().facts[name]).upcoming:
            with suppress(ValueError):
                stated.facts[name] = day.replace(year=story.today.year)
