"""Finds a possible emergency, in any clause and whatever was asked."""

from typing import NamedTuple

from guide.language.clauses import Clause
from guide.language.features import SIGNS_OF_HARM
from guide.language.story import Story
from guide.models import DangerKind
from knowledge.router import model

LIKELY = 0.14
"""Well under a half: a needless line costs little, and a missing one much."""
PLAIN = 0.4
RULED_OUT = 0.1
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
    # In a few words, the models have too little to go by unless one of them is a sign.
    if chance < (LIKELY if story.is_long or story.passage.marked(*SIGNS_OF_HARM) else PLAIN):
        return Danger(None, chance)
    return Danger("release" if story.passage.marked("harmful", "symptom", "loose") else "help", chance, worst)


def _shows(clause: Clause, kind: DangerKind) -> bool:
    heard = clause.heard
    if clause.standing in ("past", "supposed") or heard.marked("closed"):
        return False
    return any(heard.denier(match.at) is None for match in heard.marked(f"danger_{kind}"))
