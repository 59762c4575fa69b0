"""Which clauses ask something, and what about. This is learned; no verdict ever is."""

from typing import NamedTuple

from guide.language.story import Story
from knowledge.router import model
from knowledge.vocabulary import vocabulary

OUTSIDE = "outside"
INCIDENTS = ("spill", "report")
UNRULED = "unruled"
"""About the ordinance, though on no topic that has rules."""

_ASKS = 0.5
_FURTHER = 0.25
"""How likely a further question must be, asked and on its topic together."""
_SECOND = 0.17
_RIVAL = 0.6
"""How near to the best a topic must come to be offered beside it."""
_SURE = 0.35


class Route(NamedTuple):
    clause: int
    asks: float
    chances: dict[str, float]
    """By label, the likeliest first."""

    @property
    def label(self) -> str:
        return next(iter(self.chances))

    @property
    def chance(self) -> float:
        return self.chances[self.label]

    @property
    def rivals(self) -> tuple[str, ...]:
        near = [name for name, chance in self.chances.items() if chance >= _RIVAL * self.chance]
        near = [name for name in near if name in vocabulary().topics]
        return tuple(near[1:3]) if self.chance < _SURE else ()


def route(story: Story, clause: int) -> Route:
    chances = model("topic").chances(story.features.in_context(clause))
    ranked = dict(sorted(chances.items(), key=lambda pair: -pair[1]))
    return Route(clause, model("asks").chances(story.features.clause(clause))["yes"], ranked)


def routes(story: Story, insist: bool) -> list[Route]:
    """The clauses that ask, in order. With `insist`, the likeliest of them even if none seems to."""
    asks = {at: model("asks").chances(story.features.clause(at))["yes"] for at in range(len(story.clauses))}
    asking = [at for at, chance in asks.items() if chance >= _ASKS]
    if not asking and asks and insist:
        asking = [max(asks, key=asks.__getitem__)]
    found = [route(story, at) for at in asking]
    best = max(found, key=lambda one: one.asks * one.chance, default=None)
    kept = [one for one in found if one is best or one.asks * one.chance >= _FURTHER]
    return [*kept, *_second_topic(story, kept)]


def _second_topic(story: Story, found: list[Route]) -> list[Route]:
    """One clause can list two things: "the fee and what to hand in"."""
    taken = {one.label for one in found}
    others = [
        one._replace(chances={label: chance})
        for one in found
        if one.label in vocabulary().topics and story.clauses[one.clause].heard.marked("addition")
        for label, chance in one.chances.items()
        if chance >= _SECOND and label not in taken and label in vocabulary().topics
    ]
    return sorted(others, key=lambda one: -one.chance)[
        : 1 + any(len(story.clauses[one.clause].heard.marked("listing")) > 2 for one in others)
    ]
