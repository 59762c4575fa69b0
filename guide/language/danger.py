"""Finds a possible emergency, in any clause and whatever was asked."""

from typing import NamedTuple

from guide.language.clauses import Clause
from guide.language.features import SIGNS_OF_HARM
from guide.language.story import Story
from guide.models import DangerKind
from knowledge.router import model

POSSIBLE = 0.075
"""Enough for a line with the numbers to call: a needless one costs little, and a missing one much."""
LIKELY = 0.15
"""Enough to take the message as telling of a spill, if it asks nothing else."""
PLAIN = 0.4
_KINDS: tuple[DangerKind, ...] = ("fumes", "release", "help")


class Danger(NamedTuple):
    kind: DangerKind | None = None
    chance: float = 0.0
    clause: int = 0
    """The one that shows it most."""


def find_danger(story: Story) -> Danger:
    """The lexicon's plainest signs need no model. The models find the rest, by symptom and by context."""
    clauses = range(len(story.clauses))
    by_clause = {at: model("danger").chances(story.features.in_context(at))["yes"] for at in clauses}
    worst = max(clauses, key=by_clause.__getitem__, default=0)
    chance = (by_clause.get(worst, 0) + model("emergency").chances(story.features.story)["yes"]) / 2
    for kind in _KINDS:
        if shown := [at for at in clauses if _shows(story.clauses[at], kind)]:
            return Danger(kind, max(chance, LIKELY if story.is_long else PLAIN), shown[0])
    if _someone_is_hurt(story):
        chance = max(chance, LIKELY)
    if chance < _least(story):
        return Danger(None, chance)
    return Danger("release" if story.passage.marked("harmful", "symptom", "loose") else "help", chance, worst)


def _least(story: Story) -> float:
    """The models have too little to go by in a few words, or in a story with no sign of harm."""
    signed = bool(story.passage.marked(*SIGNS_OF_HARM))
    return POSSIBLE if signed and story.is_long else LIKELY if signed or story.is_long else PLAIN


def _someone_is_hurt(story: Story) -> bool:
    passage = story.passage
    ill = any(passage.denier(one.at) is None for one in passage.marked("illness"))
    return ill and bool(passage.marked("mishap", "harmful_loose")) and not passage.marked("closed")


def _shows(clause: Clause, kind: DangerKind) -> bool:
    heard = clause.heard
    if clause.standing in ("past", "supposed") or heard.marked("closed"):
        return False
    return any(heard.denier(match.at) is None for match in heard.marked(f"danger_{kind}"))
