"""Which choice, or which of yes and no, a story gives a fact when several clauses speak of it."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from grammar.translation import _
from guide.language.certainty import is_asserted, is_safe, is_unopposed
from guide.language.clauses import Clause
from guide.language.figures import constant, is_constant, traits
from guide.language.mixtures import mixture
from guide.language.passage import Passage, Statement, strongest
from guide.language.reading import Stated
from guide.language.story import Story
from knowledge.lexicon import DOUBT, SAYS, SETTLES, SUGGESTS
from knowledge.router import model
from knowledge.vocabulary import Fact

_BY_RANK = {SUGGESTS: 1.0, SAYS: 3.0, SETTLES: 4.0}
_ASKED, _BESIDE, _SENT, _REPEATED, _BACKGROUND = 2.5, 0.6, 1.0, 0.4, -1.5
_LEARNED = 7.0
_UNNAMED = 0.6
_CLEAR_LEAD = 0.3


class Mention(NamedTuple):
    value: str
    clause: Clause
    rank: int
    weight: float


def mentions(fact: Fact, clauses: Sequence[Clause], focus: Collection[Clause]) -> list[Mention]:
    """Each clause's strongest word on the fact, weighed by how near it stands to the question."""
    found = []
    for index, clause in enumerate(clauses):
        statements = _constants(fact, clause.heard)
        if not statements:
            continue
        rank = max(one.rank for one in statements)
        weight = _BY_RANK[rank] + _SENT * bool(clause.heard.marked("sending"))
        if clause in focus:
            weight += _ASKED
        elif clause.standing == "past" or clause.actor == "someone else":
            weight += _BACKGROUND
        elif any(one in focus for one in clauses[index + 1 : index + 2]):
            weight += _BESIDE
        found += [Mention(value, clause, rank, weight) for value in strongest(statements)]
    return found


def learned(story: Story, fact: Fact, focus: Sequence[Clause]) -> dict[str, float]:
    """The router's chance for each choice, where it has learned this fact and there is a story to go by."""
    labels = [one for one in model("subject").labels if one.partition("=")[0] == fact.name]
    if not (labels and focus) or len(story.clauses) < 2:
        return {}
    vector = story.features.in_context(story.clauses.index(focus[0]))
    return {one.partition("=")[2]: chance for one, chance in model("subject").chances(vector, labels).items()}


def ranked(found: Sequence[Mention], chances: Mapping[str, float] = MappingProxyType({})) -> dict[str, float]:
    weights: dict[str, float] = {}
    for one in sorted(found, key=lambda one: -one.weight):
        weights[one.value] = weights[one.value] + _REPEATED if one.value in weights else one.weight
    weights = {value: weight + _LEARNED * chances.get(value, 0) for value, weight in weights.items()}
    return dict(sorted(weights.items(), key=lambda pair: -pair[1]))


def settle_choice(
    fact: Fact, passage: Passage, found: Sequence[Mention], chances: Mapping[str, float], stated: Stated
) -> None:
    """The router weighs the choices that are named. Alone, it may give only a strict one."""
    weights = ranked(found, chances)
    for value, chance in chances.items():
        if chance >= _UNNAMED and value in fact.choices and value not in (*weights, *traits(fact).mildest):
            weights[value] = _LEARNED * chance + _BY_RANK[SUGGESTS]
    top = max(weights.values(), default=0)
    values = [value for value, weight in weights.items() if weight > top - _CLEAR_LEAD]
    if values and all(one.value != values[0] for one in found):
        # A guess never overrules a mild choice that was plainly named. It only puts it in doubt.
        mild = (one.value for one in found if one.rank >= SAYS and one.value in traits(fact).mildest)
        values = [*dict.fromkeys(mild), *values]
    if len(values) > 1 and fact.choices:
        values = [value for value in values if value != DOUBT]
    if DOUBT in values:
        if traits(fact).doubt:
            stated.doubt(fact.name, _(traits(fact).doubt), *traits(fact).doubtful)
    elif len(values) > 1:
        either = _("That could be “{first}” or “{second}”.")
        stated.doubt(
            fact.name, either.format(first=fact.shown(values[0]), second=fact.shown(values[1])), *values[:3]
        )
    elif values and (mixed := mixture(fact, values[0], passage, _constants(fact, passage))):
        stated.doubt(fact.name, mixed.reason, *mixed.likely)
    elif values:
        stated.facts[fact.name] = constant(fact, values[0])


def settle_yes_no(
    fact: Fact, passage: Passage, chances: Mapping[str, float], stated: Stated, supposing: bool
) -> None:
    """An answer that could ease the ruling must be plainly asserted, unless it is only being supposed."""
    statements = passage.statements(fact.name, supposed=supposing)
    values = strongest(statements)
    if len(values) != 1:
        values = [one for one in traits(fact).safe if chances.get(one, 0) >= _UNNAMED] or values
    if DOUBT in values:
        if traits(fact).doubt:
            stated.doubt(fact.name, _(traits(fact).doubt))
    elif len(values) > 1:
        stated.doubt(fact.name, _("That sounds like both yes and no."))
    elif values:
        agreeing = [one for one in statements if one.value == values[0]]
        needs_proof = traits(fact).safe and not is_safe(fact, values[0]) and not supposing
        plain = not traits(fact).lifts_bans and is_unopposed(passage, statements)
        if not needs_proof or plain or is_asserted(fact, passage, agreeing):
            stated.facts[fact.name] = values[0]


def _constants(fact: Fact, passage: Passage) -> list[Statement]:
    return [one for one in passage.statements(fact.name) if is_constant(fact, one.value)]
