"""Shows why a message was read as it was, for whoever extends the reader."""

from collections.abc import Iterator
from datetime import date

from grammar.values import written
from guide.language.clauses import Clause
from guide.language.clocks import notice_chance
from guide.language.messages import read_message
from guide.language.routing import route
from guide.language.story import Story, read_story
from knowledge.lexicon import REPLIES
from knowledge.router import model

_MOST_REASONS = 4


def explain(text: str, today: date) -> Iterator[str]:
    story = read_story(text, today)
    reading = read_message(text, today)
    for index, clause in enumerate(story.clauses):
        yield f"{index + 1}. {' '.join(story.passage.words[at].text for at in clause.span)}"
        yield from (f"   {line}" for line in _of_a_clause(clause, index, story))
    yield ""
    yield f"language {reading.language}, role {reading.role}, danger {reading.danger}, place {reading.place}"
    for one in reading.inquiries:
        source = ", ".join(str(at + 1) for at in one.clauses)
        yield f"{'question' if one.asked else 'clock'} on {one.topic}, from clause {source}"
        yield from (f"   {name} = {written(value)}" for name, value in one.stated.facts.items())
        yield from (f"   {name}? {doubt.reason}" for name, doubt in one.stated.doubts.items())
    if reading.outside is not None:
        yield f"outside the subject: {reading.outside or 'unnamed'}"
    yield from (f"referred to the office: {name}" for name in reading.referrals)


def _of_a_clause(clause: Clause, index: int, story: Story) -> Iterator[str]:
    routed, vector = route(story, index), story.features.for_its_topic(index)
    danger, notice = model("danger").chances(vector)["yes"], notice_chance(story, index)
    chances = f"asks {routed.asks:.0%}, danger {danger:.0%}, notice {notice:.0%}"
    yield f"{clause.actor}; {clause.standing}; {chances}"
    pull = {
        name: value * model("topic").weights(name).get(routed.label, 0)
        for name, value in vector.summed().items()
    }
    reasons = ", ".join(sorted(pull, key=lambda name: -pull[name])[:_MOST_REASONS])
    nearest = ", ".join(f"{name} {chance:.0%}" for name, chance in list(routed.chances.items())[:3])
    yield f"if it asks: {nearest} (for the first: {reasons})"
    for name in clause.heard.names("fact"):
        for one in clause.heard.statements(name):
            if one.rank > REPLIES:
                words = " ".join(clause.heard.words[at].text for at in one.at)
                yield f"“{words}”: {name} {one.value}, rank {one.rank}"
