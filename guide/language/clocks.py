"""Finds the clauses that tell of a notice, order, bill or refusal from the office."""

from grammar.phrases import Match
from guide.language.clauses import Clause
from guide.language.dating import EVENT
from guide.language.days import NAMED, NOTICE
from guide.language.passage import Passage
from guide.language.story import Story
from knowledge.lexicon import SAYS, Cue
from knowledge.router import model
from knowledge.vocabulary import vocabulary

DEADLINE = "deadline"

# The chance that it takes: by the router's word alone, beside a dated paper, and beside the paper's name.
_LIKELY, _WITH_A_DATE, _WITH_ITS_NAME = 0.4, 0.1, 0.03


def notice_chance(story: Story, clause: int) -> float:
    return model("notice").chances(story.features.in_context(clause))["yes"]


def notice_clauses(story: Story) -> list[Clause]:
    """A clause that names no paper goes by those that the rest of the story names."""
    likely = [
        one for at, one in enumerate(story.clauses) if notice_chance(story, at) >= _least_chance(story, one)
    ]
    theirs = {one.span: _names_their_own(one) for one in story.clauses if likely and _papers(one)}
    return [one for one in likely if theirs.get(one.span, any(theirs.values()) or not theirs)]


def is_anothers(passage: Passage) -> bool:
    return bool(passage.marked("anothers_paper")) and not passage.marked("too")


def _least_chance(story: Story, clause: Clause) -> float:
    adverse = vocabulary().facts[EVENT].adverse
    named = any(one.value in adverse and one.rank >= SAYS for one in clause.heard.statements(EVENT))
    days = (one for one in story.days if one.position in clause.span and NOTICE in one.things)
    dated = any(one.acts - {NAMED} or (named and one.acts) for one in days)
    if named and dated:
        return 0
    if named and clause.standing == "is so":
        return _WITH_ITS_NAME
    return _WITH_A_DATE if dated else _LIKELY


def _papers(clause: Clause) -> list[Match[Cue]]:
    return [
        one for one in clause.heard.date_phrases("thing") if one.meaning.name in (NOTICE, "another_matter")
    ]


def _names_their_own(clause: Clause) -> bool:
    """Whether a paper in it is neither denied, nor someone else's, nor on another matter."""
    notices = (one for one in _papers(clause) if one.meaning.name == NOTICE)
    return not is_anothers(clause.heard) and any(clause.heard.denier(one.at) is None for one in notices)
