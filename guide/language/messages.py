"""The one reader of openings, replies and follow-ups. docs/language.md describes its steps."""

from dataclasses import replace
from datetime import date
from typing import cast

from grammar.translation import _
from guide.language.claims import proposals
from guide.language.clauses import Clause, joined
from guide.language.clocks import notice_clauses
from guide.language.danger import PLAIN, RULED_OUT, find_danger
from guide.language.follow_ups import content, follow_up, lead_of
from guide.language.inquiries import inquiries
from guide.language.later_turns import read_later_turn
from guide.language.reading import Context, Reading
from guide.language.routing import INCIDENTS, OUTSIDE, UNRULED, Route, route, routes
from guide.language.sections import cited_sections, possible_sections
from guide.language.story import PLACE, Story, read_story
from guide.models import Role
from knowledge.router import model
from knowledge.script import script
from knowledge.vocabulary import vocabulary

_NO_CONTEXT = Context()
_TOO_FAINT = 0.16
"""Below this chance, no topic is taken at all."""
_OUT_OF_SCOPE = 0.5
_LEAVING_BY_A_QUESTION, _LEAVING, _LEAVING_BY_A_WORD = 0.25, 0.5, 0.75
_STORY = 12
"""The words that it takes to rule an emergency out, or to tell who is speaking."""


def read_message(text: str, today: date, context: Context = _NO_CONTEXT) -> Reading:
    story = read_story(text, today, _features_of(context))
    danger, role = find_danger(story), _role(story)
    story = story._replace(alarming=danger.kind is not None)
    scope = model("scope").chances(story.features.story())[OUTSIDE]
    foreign = (
        scope >= (_OUT_OF_SCOPE / 2 if story.passage.names("outside") else _OUT_OF_SCOPE) and not danger.kind
    )
    notices = [] if foreign else notice_clauses(story)
    found, again = _routes(story, context, insist=not (notices or danger.kind))
    if foreign and len(story.passage.words) > _STORY:
        found = [one._replace(chances={OUTSIDE: 1}) for one in found]
    plain_danger = danger.chance >= PLAIN or not any(
        one.asks * one.chance >= 0.5 for one in found if one.label != OUTSIDE
    )
    if danger.kind and plain_danger and not context.topic and len(content(story.passage)) > 2:
        found = _with_incident(story, found, role)
    if role == "witness":
        found = [
            one._replace(chances={"report": one.chance}) if one.label == "spill" else one for one in found
        ]

    numbers = _bare_sections(story)
    citing = bool(numbers or cited_sections(text))
    worded = [one for one in story.clauses if citing and one.heard.marked("asks_wording")]
    found = [one for one in found if story.clauses[one.clause] not in worded]
    if worded and not found and not any(isinstance(one, date) for one in story.passage.figures.values()):
        notices = []

    aside = [story.clauses[one.clause] for one in found if one.label == OUTSIDE]
    topical = [one for one in found if one.label in vocabulary().topics and one.chance >= _TOO_FAINT]
    heard = [one for one in story.clauses if one not in aside]
    asked = inquiries(story, topical, heard, [one for one in notices if one in heard])
    faint = [one for one in found if one.label in vocabulary().topics and one not in topical]
    in_scope = bool(story.passage.marked("stormwater")) and not story.passage.names("outside")
    unanswered = bool(aside or faint) and not asked

    reading = Reading(
        language=story.language,
        role=role,
        danger=danger.kind,
        calm=not danger.kind and danger.chance < RULED_OUT and len(story.passage.words) > _STORY,
        inquiries=tuple(asked),
        proposed=proposals(story.passage),
        lead=lead_of(story.passage),
        again=again,
        returning=bool(story.passage.marked("returning")),
        asks=any(one.standing == "asked" for one in story.clauses),
        points_back=bool(story.passage.marked("pointing_back")),
        wants_next=bool(story.passage.marked("unanswered")),
        sections=(*cited_sections(text), *(numbers if worded else ())),
        numbers=numbers,
        outside=_outside(story, aside) if aside or (unanswered and not in_scope) else None,
        referrals=tuple(dict.fromkeys(one.label for one in found if one.label in script().referrals)),
        unrouted=not asked and ((bool(faint) and in_scope) or any(one.label == UNRULED for one in found)),
        likely=_nearest_topics(story),
        wants_sheet=bool(story.passage.marked("project_sheet")),
    )
    reading = _with_place(reading, story, context, [story.clauses[one.clause] for one in found])
    if context.topic or reading.wants_sheet:
        reading = read_later_turn(reading, story, context, heard)
    return reading


def _features_of(context: Context) -> list[str]:
    """The case in hand stands in for the story that a short later turn does not retell."""
    choices = {name: value for name, value in context.facts.items() if isinstance(value, str)}
    return [f"fact:{name}{ending}" for name, value in choices.items() for ending in ("", f"={value}")]


def _routes(story: Story, context: Context, insist: bool) -> tuple[list[Route], bool]:
    """The questions, and whether a later turn only asks again about the case in hand."""
    if not content(story.passage) and not context.topic:
        return [], False
    if not context.topic:
        return routes(story, insist), False
    subject = context.facts.get(vocabulary().topics[context.topic].subject or "")
    if topic := follow_up(story.passage, context.topic, subject):
        return (
            ([], True) if topic == context.topic else ([Route(len(story.clauses) - 1, 1, {topic: 1})], False)
        )
    asks = any(clause.standing == "asked" for clause in story.clauses) and not story.passage.marked(
        "same_case"
    )
    found = routes(story, asks or bool(story.passage.names("outside")))
    # It takes more to leave a case than to open one.
    least = (
        _LEAVING_BY_A_QUESTION
        if asks
        else _LEAVING
        if len(content(story.passage)) > 3
        else _LEAVING_BY_A_WORD
    )
    return [one for one in found if one.label == OUTSIDE or one.chance * max(one.asks, asks) >= least], False


def _nearest_topics(story: Story) -> tuple[str, ...]:
    chances = route(story, len(story.clauses) - 1).chances if story.clauses else {}
    return tuple(name for name in chances if name in vocabulary().topics)[:3]


def _role(story: Story) -> Role | None:
    role, chance = max(model("role").chances(story.features.story()).items(), key=lambda pair: pair[1])
    return (
        cast(Role, role) if chance >= 0.6 and (role != "self" or len(story.passage.words) > _STORY) else None
    )


def _with_incident(story: Story, found: list[Route], role: Role | None) -> list[Route]:
    """An emergency is a spill or a report, whatever else was asked. It comes first, and displaces a guess."""
    incidents = [one for one in found if one.label in INCIDENTS]
    if not incidents:
        chances = [
            model("danger").chances(story.features.in_context(at))["yes"] for at in range(len(story.clauses))
        ]
        incidents = [Route(chances.index(max(chances)), 1, {"report" if role == "witness" else "spill": 1})]
        found = [one for one in found if one.asks >= 0.5 and one.chance >= 0.6]
    return [incidents[0], *(one for one in found if one not in incidents)]


def _outside(story: Story, aside: list[Clause]) -> str:
    return next(iter(joined(story.passage, aside).names("outside") or story.passage.names("outside")), "")


def _bare_sections(story: Story) -> tuple[str, ...]:
    """A number that has a unit is an amount: "10.25 acres"."""
    figures = [story.passage.words[at] for at in story.passage.figures]
    measured = {one.typed.split()[0] for one in figures if one.text != "#number"}
    return tuple(one for one in possible_sections(story.text) if one not in measured)


def _with_place(reading: Reading, story: Story, context: Context, asking: list[Clause]) -> Reading:
    """In a story, a town that is only part of the background moves nothing."""
    places = story.places
    sentences = {clause.sentence for clause in asking}
    in_question = " ".join(
        story.passage.words[at].typed
        for clause in story.clauses
        if clause.sentence in sentences or not asking
        for at in clause.span
        if story.passage.words[at].text == PLACE
    )
    placed = context.place_known or bool(places.held)
    foreign = places.foreign
    if foreign and placed and not places.dwelt_in and foreign.split()[-1] not in in_question:
        foreign = None
    held = places.held or (places.nearby if "jurisdiction" in reading.topics else [])
    doubt = ""
    if len(held) > 1 and (in_question or not context.place_known):
        doubt = _("That names more than one place.")
    elif places.nearby and not (held or foreign) and (in_question or not context.place_known):
        doubt = _("A place's rules may stop at its limits. Which place is the property in?")
    place = held[0] if len(held) == 1 and not foreign else None
    return replace(reading, place=place, foreign_place=foreign, place_doubt=doubt)
