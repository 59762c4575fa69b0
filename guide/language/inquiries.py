"""Turns the clauses that ask into questions, each with a topic, a subject and its own facts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from guide.language.choices import Mention, learned, mentions, ranked
from guide.language.clauses import Clause, joined
from guide.language.clocks import DEADLINE
from guide.language.dating import EVENT, EVENT_DATE
from guide.language.events import adverse_event, running_event
from guide.language.figures import traits
from guide.language.reading import Inquiry
from guide.language.routing import Route
from guide.language.stated import read_stated
from guide.language.story import Story
from guide.language.terms import find_term
from knowledge.lexicon import SAYS, lexicon
from knowledge.vocabulary import Fact, vocabulary

MOST_INQUIRIES = 6
_MOST_SUBJECTS = 3
_POSSIBLE = 0.06


def inquiries(
    story: Story, routes: Sequence[Route], heard: Sequence[Clause], notices: Sequence[Clause]
) -> list[Inquiry]:
    """`heard` leaves out the clauses on other subjects. A notice raises its clock, asked or not."""
    order = list(dict.fromkeys(one.label for one in routes))[:MOST_INQUIRIES]
    found: list[Inquiry] = []
    for topic, group in groupby(sorted(routes, key=lambda one: one.label), lambda one: one.label):
        if topic in order:
            own = list(group)
            others = [story.clauses[one.clause] for one in routes if one.label != topic]
            found += _on_topic(story, own, heard, others, notices)
    found.sort(key=lambda one: (order.index(one.topic), one.clauses))
    if notices and not any(_has_the_clock(story, one) for one in found):
        event = {EVENT: adverse_event(story, heard, notices)}
        stated = read_stated(story, lexicon().reads[DEADLINE], heard, notices, event)
        found.append(Inquiry(DEADLINE, stated, asked=False, clauses=tuple(map(story.clauses.index, notices))))
    running = running_event(story, heard)
    told = [one.stated.facts.get(EVENT) for one in found if _is_dated(one)]
    if running and running not in told and (not told or running in vocabulary().facts[EVENT].adverse):
        stated = read_stated(story, lexicon().reads[DEADLINE], heard, [], {EVENT: running})
        found.append(Inquiry(DEADLINE, stated, asked=False))
    return found


def _is_dated(inquiry: Inquiry) -> bool:
    facts = vocabulary().facts
    dates = (name for name in (*inquiry.stated.facts, *inquiry.stated.doubts) if facts[name].kind == "date")
    return inquiry.topic == DEADLINE and any(dates)


def _has_the_clock(story: Story, inquiry: Inquiry) -> bool:
    """Once an appeal is in, the notice's own clock has stopped. Asking about a hearing does not stop it."""
    facts = inquiry.stated.facts if inquiry.topic == DEADLINE else {}
    if facts.get(EVENT) in lexicon().classes["after_notice"]:
        return EVENT_DATE in facts or bool(story.passage.marked("has_appealed"))
    return facts.get(EVENT) in vocabulary().facts[EVENT].adverse


def _on_topic(
    story: Story,
    routes: list[Route],
    heard: Sequence[Clause],
    others: list[Clause],
    notices: Sequence[Clause],
) -> Iterator[Inquiry]:
    topic = routes[0].label
    focus = [story.clauses[one.clause] for one in routes]
    rivals = min((one.rivals for one in routes), key=len)
    wanted, at = lexicon().reads[topic], tuple(one.clause for one in routes)
    subject = vocabulary().facts.get(vocabulary().topics[topic].subject or "")
    # What another question asks of is not the subject of this one.
    free = [one for one in heard if one in focus or one not in others]
    if subject and len(subjects := _subjects(story, subject, free, focus)) > 1:
        for value, own in _divided(subjects, heard):
            asking = [one for one in focus if one in own]
            stated = read_stated(story, wanted, own, asking, {subject.name: value})
            yield Inquiry(topic, stated, (), True, tuple(map(story.clauses.index, asking)) or at)
        return
    stated = read_stated(story, wanted, heard, focus)
    if topic == DEADLINE and notices and EVENT not in stated.facts:
        stated = read_stated(
            story, wanted, heard, [*notices, *focus], {EVENT: adverse_event(story, heard, notices)}
        )
    elif topic == DEADLINE and notices and stated.facts[EVENT] in vocabulary().facts[EVENT].adverse:
        stated = read_stated(story, wanted, heard, [*notices, *focus], {EVENT: stated.facts[EVENT]})
    if (
        subject
        and subject.kind == "text"
        and (term := find_term(story.text, joined(story.passage, focus), story.passage))
    ):
        stated = replace(stated, facts={subject.name: term})
    yield Inquiry(topic, stated, rivals, True, at, max(one.chance for one in routes))


def _subjects(story: Story, subject: Fact, heard: Sequence[Clause], focus: Sequence[Clause]) -> list[Mention]:
    """The things that are each asked about: in a question of their own, or gathered by "both" or "also"."""
    named = [
        one for one in mentions(subject, heard, focus) if one.rank >= SAYS and one.value in subject.choices
    ]
    alone = [one for one in named if sum(other.clause == one.clause for other in named) == 1]
    asked = [one for one in alone if one.clause in focus]
    ours = [one for one in named if one.clause.actor != "someone else" and one.clause.standing != "past"]
    sent = [one for one in ours if one.clause.heard.marked("sending")]
    if subject.name == EVENT:
        return asked if len(ranked(asked)) > 1 else []
    if any(clause.heard.marked("several") for clause in focus):
        asked += ours
    elif any(one.clause.heard.marked("further") for one in sent[1:]):
        asked += sent
    elif len(ranked(nearest := _nearest_to_each(alone, focus))) > 1:
        asked = nearest
    elif not asked:
        asked = _with_a_stricter_rival(subject, ours, learned(story, subject, focus))
    values = list(ranked(asked))[:_MOST_SUBJECTS]
    return [one for one in named if one.value in values] if len(values) > 1 else []


def _nearest_to_each(named: list[Mention], focus: Sequence[Clause]) -> list[Mention]:
    """For each question, the weightiest thing named in it or since the question before."""
    ends = sorted(one.span.stop for one in focus)
    stretches = (
        [one for one in named if start < one.clause.span.stop <= end] for start, end in pairwise([0, *ends])
    )
    return [max(stretch, key=lambda one: one.weight) for stretch in stretches if stretch]


def _with_a_stricter_rival(subject: Fact, named: list[Mention], chances: dict[str, float]) -> list[Mention]:
    """Where "it" could be the mild thing or a stricter one, both are answered, so neither hides the other."""
    mildest = traits(subject).mildest
    best = next(iter(ranked(named, chances)), None)
    if best not in mildest:
        return []
    no_stricter = mildest[: mildest.index(best) + 1]
    rivals = [one for one in named if one.value not in no_stricter and chances.get(one.value, 0) >= _POSSIBLE]
    return [one for one in named if one.value == best] + rivals


def _divided(subjects: Sequence[Mention], heard: Sequence[Clause]) -> Iterator[tuple[str, list[Clause]]]:
    """A clause speaks of the subjects that it names, or else of the last one named."""
    shares: dict[str, list[Clause]] = {one.value: [] for one in subjects}
    current = [subjects[0].value]
    for clause in heard:
        current = [one.value for one in subjects if one.clause == clause] or current
        for value in current:
            shares[value].append(clause)
    yield from shares.items()
