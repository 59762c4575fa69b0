"""Which clauses ask something, and what about. This is learned; no verdict ever is."""

from typing import NamedTuple

from guide.language.story import Story
from knowledge.router import model
from knowledge.vocabulary import vocabulary

OUTSIDE = "outside"
UNRULED = "unruled"
"""About the ordinance, though on no topic that has rules."""
INCIDENTS = ("spill", "report")

# These were set on the scored sets of tests/cases.
_ASKS = 0.42
_FURTHER = 0.22
"""How likely a further question must be, asked and on its topic together."""
_SECOND, _SECOND_IN_A_LIST = 0.17, 0.12
_RIVAL, _SURE = 0.6, 0.35
"""A topic this near to a best one that is not sure is offered beside it."""
_FAINT = 0.16
_PLAINLY_OUTSIDE, _WITHIN = 0.7, 0.2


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
    def topics(self) -> list[str]:
        return [name for name in self.chances if name in vocabulary().topics]

    @property
    def is_topical(self) -> bool:
        return self.label in vocabulary().topics and self.chance >= _FAINT

    @property
    def rivals(self) -> tuple[str, ...]:
        near = [name for name in self.topics if self.chances[name] >= _RIVAL * self.chance]
        return tuple(near[1:3]) if self.chance < _SURE else ()

    def to(self, label: str, chance: float = 1.0) -> "Route":
        return self._replace(chances={label: chance})


def route(story: Story, clause: int) -> Route:
    chances = model("topic").chances(story.features.for_its_topic(clause))
    ranked = dict(sorted(chances.items(), key=lambda pair: -pair[1]))
    return Route(clause, _asks(story, clause), ranked)


def outside_chance(story: Story) -> float:
    """The chance that the whole message is on another subject."""
    return model("scope").chances(story.features.story)[OUTSIDE]


def routes(story: Story, insist: bool) -> list[Route]:
    """The clauses that ask, in order. With `insist`, the likeliest of them even if none seems to."""
    asks = {at: _asks(story, at) for at in range(len(story.clauses))}
    asking = [at for at, chance in asks.items() if chance >= _ASKS]
    if not asking and asks and insist:
        asking = [max(asks, key=asks.__getitem__)]
    found = [route(story, at) for at in asking]
    if found and not any(one.is_topical for one in found) and outside_chance(story) < _WITHIN:
        found = [_within_the_subject(one) for one in found]
    best = max(found, key=lambda one: one.asks * one.chance, default=None)
    kept = [one for one in found if one is best or one.asks * one.chance >= _FURTHER]
    return [*kept, *_second_topics(story, kept)]


def _asks(story: Story, clause: int) -> float:
    return model("asks").chances(story.features.clause(clause))["yes"]


def _within_the_subject(one: Route) -> Route:
    """“Is he right?” is outside the subject by itself, and within it after a story of a storm drain."""
    if one.label != OUTSIDE or one.chance >= _PLAINLY_OUTSIDE:
        return one
    rest = {name: chance / (1 - one.chance) for name, chance in one.chances.items() if name != OUTSIDE}
    return one._replace(chances=rest)


def _second_topics(story: Story, found: list[Route]) -> list[Route]:
    """A clause may ask two things, "the fee and what to hand in", or be as well read one way as another."""
    taken = {one.label for one in found}
    others, most = {}, 1
    for one in (one for one in found if one.is_topical and one.asks >= _ASKS):
        joints = len(story.clauses[one.clause].heard.marked("listing"))
        most = max(most, min(joints - 1, 2))
        for name in (name for name in one.topics if name not in taken):
            if one.chances[name] >= (_SECOND_IN_A_LIST if joints else _SECOND):
                others[name] = one.to(name, max(one.chances[name], _FAINT))
    return sorted(others.values(), key=lambda one: -one.chance)[:most]
