"""Finds a notice, order, bill or refusal from the office, and the clauses whose dates belong to an event."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from grammar.values import Value
from grammar.words import STOPS
from guide.language.certainty import parts
from guide.language.choices import learned, mentions, ranked
from guide.language.clauses import Clause
from guide.language.story import Story
from knowledge.lexicon import SAYS, lexicon
from knowledge.router import model
from knowledge.vocabulary import vocabulary

EVENT = "event"
DEADLINE = "deadline"

_LIKELY = 0.4
_WITH_ITS_NAME = 0.03


def notice_chance(story: Story, clause: int) -> float:
    return model("notice").chances(story.features.in_context(clause))["yes"]


def notice_clauses(story: Story) -> list[Clause]:
    event = vocabulary().facts[EVENT]
    found = []
    for index, clause in enumerate(story.clauses):
        named = any(one.value in event.adverse and one.rank >= SAYS for one in clause.heard.statements(EVENT))
        plainly = named and clause.standing not in ("denied", "supposed", "past")
        if notice_chance(story, index) >= (_WITH_ITS_NAME if plainly else _LIKELY):
            found.append(clause)
    return found


def adverse_event(story: Story, clauses: Sequence[Clause], notices: Sequence[Clause]) -> str:
    """A paper that goes by no other name is taken as the commonest kind, which the vocabulary lists first."""
    event = vocabulary().facts[EVENT]
    papers = (*event.adverse, *lexicon().classes["lost_appeal"])
    told = [one for one in clauses if one.standing != "asked" or one in notices]
    chances = {one: chance for one, chance in learned(story, event, notices).items() if one in papers}
    named = ranked([one for one in mentions(event, told, notices) if one.value in papers], chances)
    likely = (one for one, chance in chances.items() if chance >= _LIKELY)
    return next(iter(named), next(likely, event.adverse[0]))


def dating_words(
    story: Story, facts: Mapping[str, Value], clauses: Sequence[Clause], focus: Sequence[Clause]
) -> Iterator[set[int]]:
    """Where to look for an event's dates, the surest first. Each date belongs to the event spoken of last."""
    event, kinds = facts.get(EVENT), vocabulary().facts[EVENT]
    adverse = event in kinds.adverse
    own: set[int] = set()
    naming: set[int] = set()
    others: set[int] = set()
    owner: set[int] | None = None
    for clause in clauses:
        if clause.span.start == 0 or story.passage.words[clause.span.start - 1].text in STOPS:
            owner = None
        said = [one for one in clause.heard.statements(EVENT) if one.value in kinds.choices]
        for part in parts(clause.heard):
            here = [one for one in said if not set(part).isdisjoint(one.at)]
            named = {one.value for one in here if one.rank >= SAYS}
            heard = clause.heard.within(part)
            if event in {one.value for one in here} or (adverse and named and named <= {*kinds.adverse}):
                owner = own
                naming.update(part)
            elif event and named:
                owner = others
            elif (adverse and heard.marked("paper")) or (not event and heard.marked("incident")):
                owner = own
            if owner is not None:
                owner.update(part)
    if not adverse:
        yield naming
    yield own
    sentences = {clause.sentence for clause in clauses if not own.isdisjoint(clause.span) or clause in focus}
    yield {at for clause in clauses if clause.sentence in sentences for at in clause.span} - others
    dated = [one for one in clauses if any(isinstance(day, date) for day in one.heard.figures.values())]
    if event and dated:
        likeliest = max(dated, key=lambda one: _tells_of(story, one, str(event)))
        yield set(likeliest.span) - others


def _tells_of(story: Story, clause: Clause, event: str) -> float:
    vector = story.features.clause(story.clauses.index(clause))
    return sum(
        model("subject").weights(name).get(f"{EVENT}={event}", 0) * value for name, value in vector.items()
    )
