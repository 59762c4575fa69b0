"""Finds a notice, order, bill or refusal from the office, and which event a story's clock runs from."""

from collections.abc import Mapping, Sequence
from datetime import date

from guide.language.choices import learned, mentions, ranked, settle_choice
from guide.language.clauses import Clause, joined
from guide.language.dating import EVENT, best_days, is_firm, is_own
from guide.language.days import NAMED, Day, things_named
from guide.language.passage import Passage
from guide.language.reading import Stated
from guide.language.story import Story
from knowledge.lexicon import SAYS, lexicon
from knowledge.router import model
from knowledge.vocabulary import vocabulary

DEADLINE = "deadline"

_NOTICE, _INTENDED = "notice", "intended"
_LIKELY = 0.4
_WITH_ITS_NAME = 0.03
_DATED = 0.35
"""What a date of its own adds to an event's chance."""


def notice_chance(story: Story, clause: int) -> float:
    return model("notice").chances(story.features.in_context(clause))["yes"]


def notice_clauses(story: Story) -> list[Clause]:
    event = vocabulary().facts[EVENT]
    dated = {one.position for one in story.days if "dated" in one.acts}
    found = []
    for index, clause in enumerate(story.clauses):
        named = any(one.value in event.adverse and one.rank >= SAYS for one in clause.heard.statements(EVENT))
        plainly = named and clause.standing == "is so"
        least = 0 if named and not dated.isdisjoint(clause.span) else _WITH_ITS_NAME if plainly else _LIKELY
        if notice_chance(story, index) >= least and not _is_no_notice_of_theirs(story, clause):
            found.append(clause)
    return found


def _is_no_notice_of_theirs(story: Story, clause: Clause) -> bool:
    """Whether each paper that it names is denied, someone else's, or on another matter."""
    named = [one for one in things_named(story.passage) if one.at[0] in clause.span]
    papers = [one for one in named if one.meaning.name == _NOTICE]
    if not papers:
        return any(one.meaning.name == "another_matter" for one in named)
    anothers = clause.heard.marked("anothers_paper") and not clause.heard.marked("too")
    return bool(anothers) or all(story.passage.denier(one.at) is not None for one in papers)


def adverse_event(story: Story, clauses: Sequence[Clause], notices: Sequence[Clause]) -> str:
    """A paper that goes by no other name is taken as the commonest kind, which the vocabulary lists first."""
    event = vocabulary().facts[EVENT]
    papers = (*event.adverse, *lexicon().classes["lost_appeal"])
    told = [one for one in clauses if one.standing != "asked" or one in notices]
    dated = _dated_events(story, clauses)
    chances = _with_dates(learned(story, event, notices), dated)
    named = ranked([one for one in mentions(event, told, notices) if one.value in papers], chances)
    likely = (one for one, chance in chances.items() if chance >= _LIKELY and one in papers)
    return _latest(next(iter(named), next(likely, event.adverse[0])), dated)


def running_event(story: Story, clauses: Sequence[Clause]) -> str | None:
    """The event that the story gives a date, though it asks nothing of it."""
    dated = _dated_events(story, clauses)
    event = vocabulary().facts[EVENT]
    named = [
        one
        for one in mentions(event, clauses, ())
        if one.value in dated and one.rank >= SAYS and not _is_no_notice_of_theirs(story, one.clause)
    ]
    return _latest(next(iter(ranked(named))), dated) if named else None


def settle_event(
    story: Story,
    clauses: Sequence[Clause],
    focus: Sequence[Clause],
    chances: Mapping[str, float],
    stated: Stated,
) -> None:
    """Where no event is named, a date's own words may tell it: "the revised plans went in on the 3rd"."""
    event, dated = vocabulary().facts[EVENT], _dated_events(story, clauses)
    chances = _with_dates(chances, dated)
    settle_choice(event, joined(story.passage, clauses), mentions(event, clauses, focus), chances, stated)
    if EVENT not in stated.facts and EVENT not in stated.doubts and dated:
        stated.facts[EVENT] = max(dated, key=chances.__getitem__)
    if EVENT in stated.facts:
        stated.facts[EVENT] = _latest(str(stated.facts[EVENT]), dated)


def next_event(story: Story, event: str) -> str | None:
    """The event that a later turn's dates are for: the one in hand, or one that follows it."""
    following = _latest(
        event, {name: day for name, day in _dated_events(story, story.clauses).items() if name != event}
    )
    if following != event:
        return following
    return event if _own_days(story, event, story.passage, implied=True) or only_plans(story, event) else None


def only_plans(story: Story, event: str) -> bool:
    """“What if I mail the appeal on the 15th?” is about the notice still, unless it asks of the hearing."""
    planned = bool(story.days) and all(_INTENDED in one.acts for one in story.days)
    hearing = any(one.meaning.name == "decision" for one in things_named(story.passage))
    return planned and not hearing and event in vocabulary().facts[EVENT].adverse


def _dated_events(story: Story, clauses: Sequence[Clause]) -> dict[str, int]:
    """The events that have a date firmly their own, each as an ordinal, or 0 where it cannot be read."""
    passage, kinds = joined(story.passage, clauses), vocabulary().facts[EVENT]
    named = {one.value for one in passage.statements(EVENT)}
    dated = {}
    for event in kinds.choices if story.days else ():
        own = [one for one in _own_days(story, event, passage, implied=False) if _INTENDED not in one.acts]
        if event not in named:
            # Of the papers, only the commonest goes without saying, and nothing else does beside one.
            paper = event == kinds.adverse[0]
            own = [one for one in own if (_NOTICE in one.things) == paper and one.acts != {NAMED}]
            own *= named.isdisjoint(kinds.adverse) if paper else event not in kinds.adverse
        if own:
            dated[event] = min(
                (one.value.toordinal() for one in own if isinstance(one.value, date)), default=0
            )
    return dated


def _own_days(story: Story, event: str, passage: Passage, implied: bool) -> list[Day]:
    table = lexicon().dating.get(event)
    if not table:
        return []
    heard = [one for one in story.days if one.position in passage.positions]
    best = (day for name in table.acts for day in best_days(story, table, name, heard, implied))
    return [day for day in best if is_firm(table, day) and is_own(table, day, implied)]


def _with_dates(chances: Mapping[str, float], dated: Mapping[str, int]) -> dict[str, float]:
    return {**chances, **{event: chances.get(event, 0) + _DATED for event in dated}}


def _latest(event: str, dated: Mapping[str, int]) -> str:
    """Once the appeal is in, the notice's own clock has stopped."""
    for other, day in dated.items():
        if day > dated.get(event, 0) and event in lexicon().dating[other].follows:
            return _latest(other, dated)
    return event
