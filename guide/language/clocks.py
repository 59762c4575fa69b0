"""Finds the clauses that tell of a notice, order, bill or refusal from the office."""

from guide.language.clauses import Clause
from guide.language.dating import EVENT
from guide.language.days import NOTICE, date_phrases
from guide.language.passage import Passage
from guide.language.story import Story
from knowledge.lexicon import SAYS
from knowledge.router import model
from knowledge.vocabulary import vocabulary

DEADLINE = "deadline"

# The chance that it takes: by the router's word alone, beside a dated paper, and beside the paper's name.
_LIKELY, _WITH_A_DATE, _WITH_ITS_NAME = 0.4, 0.1, 0.03


def notice_chance(story: Story, clause: int) -> float:
    return model("notice").chances(story.features.in_context(clause))["yes"]


def notice_clauses(story: Story) -> list[Clause]:
    return [
        clause
        for index, clause in enumerate(story.clauses)
        if notice_chance(story, index) >= _least_chance(story, clause) and not _is_no_notice_of_theirs(clause)
    ]


def is_anothers(passage: Passage) -> bool:
    return bool(passage.marked("anothers_paper")) and not passage.marked("too")


def _least_chance(story: Story, clause: Clause) -> float:
    adverse = vocabulary().facts[EVENT].adverse
    named = any(one.value in adverse and one.rank >= SAYS for one in clause.heard.statements(EVENT))
    dated = any(NOTICE in one.things and one.acts and one.position in clause.span for one in story.days)
    if named and dated:
        return 0
    if named and clause.standing == "is so":
        return _WITH_ITS_NAME
    return _WITH_A_DATE if dated else _LIKELY


def _is_no_notice_of_theirs(clause: Clause) -> bool:
    """Whether each paper that it names is denied, someone else's, or on another matter."""
    named = date_phrases(clause.heard, "thing")
    papers = [one for one in named if one.meaning.name == NOTICE]
    if not papers:
        return any(one.meaning.name == "another_matter" for one in named)
    return is_anothers(clause.heard) or all(clause.heard.denier(one.at) is not None for one in papers)
