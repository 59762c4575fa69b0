"""Doubt falls on the safe side. What is lenient is judged by the rules, on the cases of tests/cases."""

import json
import random
from datetime import date
from pathlib import Path

import pytest

from guide.answers.respond import respond
from guide.conversation.intake import Intake
from guide.conversation.state import State
from guide.conversation.turns import take_turn
from guide.models import Request
from knowledge.lexicon import lexicon
from knowledge.vocabulary import vocabulary

pytestmark = pytest.mark.usefixtures("reads_only")

CASES = Path(__file__).parents[2] / "cases"
PERMITTING = ("allowed", "no_permit_required", "does_not_apply")
UNKNOWN_WORDS = (
    "blorpt zingle quaffle ostensibly purportedly nominally barring notwithstanding erstwhile sans hardly "
    "scarcely theoretically imaginary eventually formerly"
)


def read(pattern):
    paths = sorted(CASES.glob(pattern))
    return [json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


RULINGS, REPLIES = read("rulings*.jsonl"), read("replies*.jsonl")
PLACES = sorted({one["place"] for one in RULINGS})
TOPICS = {
    name: [topic for topic, declared in vocabulary().topics.items() if name in declared.facts]
    for name in vocabulary().facts
}
SAFE = [name for name, traits in lexicon().facts.items() if len(traits.safe) == 1 and TOPICS[name]]
EXCEPTIONS = {
    # A home that holds a state permit must follow it. Everywhere else, having none is the stricter answer.
    "state_permit": {("dobbs-ferry", "pollution_prevention")},
    # Outside the limits nothing is covered, not even what is allowed inside them.
    "inside_limits": {("elm-grove", "connection"), ("elm-grove", "discharge")},
}


def case_of(ruling, today):
    request = Request(place=ruling["place"], topic=ruling["topic"], facts=ruling["facts"], today=today)
    return Intake.of(request).case


def with_fact(case, name, value):
    return case._replace(facts={**case.facts, name: value})


def outcome(case, name, reply):
    """The answer once the reply is given. A reply that is not taken leaves the fact in doubt."""
    dated = vocabulary().facts[name].kind == "date"
    others = {one: value for one, value in case.facts.items() if one != name}
    facts = {one: value for one, value in others.items() if not (dated and isinstance(value, date))}
    asking = State(case._replace(facts=facts, doubted=frozenset([name])), changing=name)
    after = take_turn(asking, reply).state.case
    return respond(after if after.topic == case.topic else asking.case, interview=False)


def days_left(answer):
    return {one.name: one.days_left for one in answer.figures if one.days_left is not None}


@pytest.mark.parametrize("seed", range(3))
def test_unknown_words_in_a_reply_never_make_the_outcome_more_lenient(seed, today):
    chance = random.Random(seed)
    deciding = {}
    for ruling in RULINGS:
        for name in ruling["facts"]:
            deciding.setdefault(name, []).append(ruling)
    permitted = 0
    for reply in chance.sample([one for one in REPLIES if one["fact"] in deciding], 100):
        case = case_of(chance.choice(deciding[reply["fact"]]), today)
        words = reply["text"].split()
        for added in chance.sample(UNKNOWN_WORDS.split(), chance.randint(1, 3)):
            words.insert(chance.randint(0, len(words)), added)
        meant = str(reply["value"] or reply["text"])
        plain, muddled = (outcome(case, reply["fact"], text) for text in (meant, " ".join(words)))
        permitted += plain.verdict in PERMITTING
        assert muddled.verdict not in PERMITTING or plain.verdict in PERMITTING, words
        later = [name for name, left in days_left(muddled).items() if left > days_left(plain).get(name, left)]
        assert not later, words
    assert permitted


@pytest.mark.parametrize("name", SAFE)
def test_a_safe_answer_never_permits_where_the_other_would_not(name, today):
    (safe,) = lexicon().facts[name].safe
    (other,) = vocabulary().facts[name].options.keys() - {safe}
    reading = [one for one in RULINGS if name in one["facts"]]
    related = [one for one in RULINGS if name in vocabulary().topics[one["topic"]].facts]
    bare = [{"place": place, "topic": topic, "facts": {}} for place in PLACES for topic in TOPICS[name]]
    easing = set()
    for ruling in [*reading, *bare, *random.Random(0).sample(related, min(len(related), 25))]:
        case = case_of(ruling, today)
        verdicts = [respond(with_fact(case, name, value), interview=False).verdict for value in (safe, other)]
        if verdicts[0] in PERMITTING and verdicts[1] not in PERMITTING:
            easing.add((ruling["place"], ruling["topic"]))
    assert easing <= EXCEPTIONS.get(name, set())
