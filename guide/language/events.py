"""Which event a story's clock runs from: by its name, its date, and the deadline that is asked about."""

from collections.abc import Mapping, Sequence
from datetime import date

from guide.language.choices import learned, mentions, ranked, settle_choice
from guide.language.clauses import Clause, joined
from guide.language.dating import EVENT, best_days, is_firm, is_own
from guide.language.days import INTENDED, NAMED, NOTICE, Day
from guide.language.passage import Passage
from guide.language.reading import Stated
from guide.language.story import Story
from knowledge.lexicon import SAYS, lexicon
from knowledge.vocabulary import vocabulary

_DATED, _ASKED_ABOUT = 0.4, 0.45
"""What a date of its own, and a question on its deadline, add to an event's chance."""
_LIKELY = 0.4


def settle_event(
    story: Story,
    clauses: Sequence[Clause],
    focus: Sequence[Clause],
    chances: Mapping[str, float],
    stated: Stated,
) -> None:
    """Where no event is named, a date's own words may tell it: "the revised plans went in on the 3rd"."""
    event, dated = vocabulary().facts[EVENT], _dated_events(story, clauses)
    found = mentions(event, clauses, focus)
    asked = {one.meaning.name for one in joined(story.passage, focus).date_phrases("asks")}
    told = {*dated, *(one.value for one in found if one.value in event.choices)}
    chances = dict(chances) | {
        name: chances.get(name, 0) + _DATED * (name in dated) + _ASKED_ABOUT * (name in asked)
        for name in event.choices
        if name in told
    }
    settle_choice(event, joined(story.passage, clauses), found, chances, stated)
    if EVENT not in stated.facts and dated:
        stated.facts[EVENT] = max(dated, key=lambda name: chances.get(name, 0))
        stated.doubts.pop(EVENT, None)
    if EVENT in stated.facts:
        stated.facts[EVENT] = _latest(str(stated.facts[EVENT]), dated)


def adverse_event(story: Story, clauses: Sequence[Clause], notices: Sequence[Clause]) -> str:
    """A paper that goes by no other name is taken as the commonest kind, which the vocabulary lists first."""
    event, dated = vocabulary().facts[EVENT], _dated_events(story, clauses)
    papers = (*event.adverse, *lexicon().classes["lost_appeal"])
    told = [one for one in clauses if one.standing != "asked" or one in notices]
    chances = learned(story, event, notices)
    likely = [name for name in papers if chances.get(name, 0) >= _LIKELY]
    chances = {name: chances.get(name, 0) + _DATED * (name in dated) for name in papers}
    named = ranked([one for one in mentions(event, told, notices) if one.value in papers], chances)
    return _latest(next(iter([*named, *likely]), event.adverse[0]), dated)


def running_event(story: Story, clauses: Sequence[Clause]) -> str | None:
    """The event that the story names and dates, though it asks nothing of it. A paper is not one."""
    event, dated = vocabulary().facts[EVENT], _dated_events(story, clauses)
    said = (one for one in mentions(event, clauses, ()) if one.value in dated and one.rank >= SAYS)
    named = ranked([one for one in said if not _is_a_paper(one.value)])
    return _latest(next(iter(named)), dated) if named else None


def continue_event(story: Story, event: str, stated: Stated) -> bool:
    """Whether a later turn's dates are for the event in hand, or for one that follows it."""
    others = {name: day for name, day in _dated_events(story, story.clauses).items() if name != event}
    if (following := _latest(event, others)) != event:
        stated.facts[EVENT] = following
        return True
    if story.passage.marked("correcting"):
        return False
    days = _firm_days(story, event, story.passage, implied=True)
    return any(is_own(lexicon().dating[event], one, implied=True) for one in days) or only_plans(story, event)


def only_plans(story: Story, event: str) -> bool:
    """“What if I mail the appeal on the 15th?” is about the notice still, unless it asks of the hearing."""
    planned = bool(story.days) and all(INTENDED in one.acts for one in story.days)
    asked = {one.meaning.name for one in story.passage.date_phrases("asks")} if planned else set()
    followed = any(event in lexicon().dating[name].follows for name in asked)
    return planned and not followed and event in vocabulary().facts[EVENT].adverse


def _dated_events(story: Story, clauses: Sequence[Clause]) -> dict[str, int]:
    """The events that have a date firmly their own, each as an ordinal, or 0 where it cannot be read."""
    passage, kinds = joined(story.passage, clauses), vocabulary().facts[EVENT]
    named = {one.value for one in passage.statements(EVENT)}
    dated = {}
    for event in kinds.choices if story.days else ():
        days = [one for one in _firm_days(story, event, passage, False) if INTENDED not in one.acts]
        if event not in named:
            days = [one for one in days if _implies(one, event, named)]
        if days:
            ordinals = (one.value.toordinal() for one in days if isinstance(one.value, date))
            dated[event] = min(ordinals, default=0)
    return dated


def _implies(day: Day, event: str, named: set[str]) -> bool:
    """A paper is implied only where none is named, and nothing else is implied by a paper's date."""
    if day.acts == {NAMED} or not is_own(lexicon().dating[event], day, implied=False):
        return False
    return not any(map(_is_a_paper, named)) if _is_a_paper(event) else NOTICE not in day.things


def _is_a_paper(event: str) -> bool:
    return event in lexicon().dating and NOTICE in lexicon().dating[event].things


def _firm_days(story: Story, event: str, passage: Passage, implied: bool) -> list[Day]:
    table = lexicon().dating.get(event)
    if not table:
        return []
    heard = [one for one in story.days if one.position in passage.positions]
    best = (day for name in table.acts for day in best_days(story, table, name, heard, implied))
    return [day for day in best if is_firm(table, day)]


def _latest(event: str, dated: Mapping[str, int]) -> str:
    """Once the appeal is in, the notice's own clock has stopped."""
    for other, day in dated.items():
        if day > dated.get(event, 0) and event in lexicon().dating[other].follows:
            return _latest(other, dated)
    return event
