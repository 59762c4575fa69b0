"""Sorts a story's questions by what comes first: danger, then scope, then the case in hand."""

from datetime import date
from typing import NamedTuple, cast

from guide.language.clauses import Clause
from guide.language.clocks import DEADLINE, notice_clauses
from guide.language.danger import PLAIN, Danger
from guide.language.follow_ups import content, follow_up
from guide.language.reading import Context
from guide.language.routing import INCIDENTS, OUTSIDE, Route, outside_chance, routes
from guide.language.story import Story
from guide.models import Role
from knowledge.router import model
from knowledge.vocabulary import vocabulary

_OUT_OF_SCOPE_BY_NAME, _OUT_OF_SCOPE, _BEYOND_DOUBT = 0.3, 0.5, 0.85
_SURE, _A_GUESS = 0.6, 0.45
_LEAVING_BY_A_QUESTION, _LEAVING, _LEAVING_BY_A_WORD = 0.25, 0.5, 0.75
"""It takes more to leave a case than to open one."""
_WITNESS = 0.04
"""Enough, where only someone else does anything."""
_MAYBE_A_REPORT = 0.35
_A_FEW_WORDS = 3
_A_PLAIN_QUESTION = 2
"""So few clauses tell no story beside their question. Danger then adds its line, and no topic."""


class Triage(NamedTuple):
    routes: list[Route]
    notices: list[Clause]
    again: bool = False
    """Whether a later turn only asks again about the case in hand."""


def triage(story: Story, context: Context, danger: Danger, role: Role | None, citing: bool) -> Triage:
    """`citing` says that the text holds what may be a section's number."""
    scope = outside_chance(story)
    outside = not story.alarming and scope >= _bar_of_scope(story, context)
    notices = [] if outside else notice_clauses(story)
    words = len(content(story.passage))
    if context.topic:
        subject = context.facts.get(vocabulary().topics[context.topic].subject or "")
        if topic := follow_up(story.passage, context.topic, subject):
            again = topic == context.topic
            return Triage([] if again else [Route(len(story.clauses) - 1, 1, {topic: 1})], notices, again)
        found = _leaving(story, words)
    else:
        found = routes(story, insist=not (notices or story.alarming)) if words else []

    guessed = not any(one.is_topical and one.chance >= _A_GUESS for one in found)
    anchored = story.alarming or context.topic or story.passage.marked("our_paper")
    if (outside and story.is_long) or (guessed and not anchored and scope >= _OUT_OF_SCOPE_BY_NAME):
        found, notices = [one.to(OUTSIDE) for one in found], []
    if danger.kind and words < _A_FEW_WORDS:
        found = [one for one in found if one.label in INCIDENTS and words > 1]
    elif story.alarming and not context.topic:
        found = _with_incident(story, found, danger)
    if notices and guessed:
        found.sort(key=lambda one: one.label != DEADLINE)
    if role == "witness":
        found = [one.to("report", one.chance) if _is_a_report(one) else one for one in found]
    return _without_lookups(story, Triage(found, notices)) if citing else Triage(found, notices)


def _is_a_report(witnessed: Route) -> bool:
    """A witness who may as well be asking how to report is told that first."""
    return witnessed.label == "spill" or witnessed.chances.get("report", 0) >= _MAYBE_A_REPORT


def _bar_of_scope(story: Story, context: Context) -> float:
    """A later turn leans on what went before, and a missed notice costs more than a needless one."""
    ours = bool(story.passage.marked("our_paper"))
    if story.passage.names("outside"):
        return _OUT_OF_SCOPE if ours else _OUT_OF_SCOPE_BY_NAME
    return _BEYOND_DOUBT if context.topic or ours else _OUT_OF_SCOPE


def role_in(story: Story) -> Role | None:
    """A short turn that says nothing of who is speaking leaves the role as it was."""
    chances = model("role").chances(story.features.story)
    role = max(chances, key=chances.__getitem__)
    doers = {one.actor for one in story.clauses if one.standing != "asked" and one.heard.marked("sending")}
    if role == "self" and doers == {"someone else"} and chances["witness"] >= _WITNESS:
        return "witness"
    if role == "witness" and "someone else" not in doers and story.passage.marked("own_doing"):
        return "self"
    return cast(Role, role) if chances[role] >= 0.5 and (role != "self" or story.is_long) else None


def _leaving(story: Story, words: int) -> list[Route]:
    passage = story.passage
    asks = any(one.standing == "asked" for one in story.clauses) and not passage.marked("same_case")
    unasked = _LEAVING if words > _A_FEW_WORDS else _LEAVING_BY_A_WORD
    least = _LEAVING_BY_A_QUESTION if asks else unasked
    named = asks or bool(passage.names("outside"))
    found = routes(story, insist=named)
    return [
        one for one in found if (one.label == OUTSIDE and named) or one.chance * max(one.asks, asks) >= least
    ]


def _with_incident(story: Story, found: list[Route], danger: Danger) -> list[Route]:
    """An emergency is a spill or a report, whatever else was asked. It comes first, and displaces a guess."""
    incidents = [one for one in found if one.label in INCIDENTS]
    others = [one for one in found if one not in incidents]
    sure = [one for one in others if one.is_topical and one.chance >= _SURE and one.asks >= _SURE]
    if len(story.clauses) <= _A_PLAIN_QUESTION and any(
        story.clauses[one.clause].standing == "asked" for one in sure
    ):
        return found
    sure = [one for one in sure if one.clause != danger.clause or danger.chance < PLAIN]
    if danger.chance < PLAIN and (sure or (others and found[0].is_topical and not incidents)):
        return found
    return [incidents[0] if incidents else Route(danger.clause, 1, {"spill": 1}), *sure]


def _without_lookups(story: Story, found: Triage) -> Triage:
    """“What does that section say?” asks for the section, and of no topic."""
    lookups = [one for one in story.clauses if one.heard.marked("asks_wording")]
    only_a_number = not any(one.text.isalpha() and len(one.text) > 2 for one in content(story.passage))
    kept = [] if only_a_number else [one for one in found.routes if story.clauses[one.clause] not in lookups]
    dated = any(isinstance(one, date) for one in story.passage.figures.values())
    return Triage(kept, found.notices if kept or dated or not lookups else [])
