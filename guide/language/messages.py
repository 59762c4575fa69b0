"""The one reader of openings, replies and follow-ups. docs/language.md describes its steps."""

from dataclasses import replace
from datetime import date

from grammar.translation import _
from guide.language.claims import proposals
from guide.language.clauses import Clause, joined
from guide.language.danger import LIKELY, PLAIN, POSSIBLE, find_danger
from guide.language.follow_ups import lead_of
from guide.language.inquiries import inquiries
from guide.language.later_turns import read_later_turn
from guide.language.reading import Context, Reading
from guide.language.routing import OUTSIDE, UNRULED, route
from guide.language.sections import cited_sections, possible_sections
from guide.language.story import PLACE, Story, read_story
from guide.language.triage import role_in, triage
from knowledge.script import script
from knowledge.vocabulary import vocabulary

_NO_CONTEXT = Context()


def read_message(text: str, today: date, context: Context = _NO_CONTEXT) -> Reading:
    story = read_story(text, today, _features_of(context))
    danger, role = find_danger(story), role_in(story)
    story = story._replace(alarming=danger.kind is not None and danger.chance >= LIKELY)
    numbers, cited = _bare_sections(story), cited_sections(text)
    found, notices, again = triage(story, context, danger, role, citing=bool(numbers or cited))

    aside = [story.clauses[one.clause] for one in found if one.label == OUTSIDE]
    heard = [one for one in story.clauses if one not in aside]
    topical = [one for one in found if one.is_topical]
    asked = inquiries(story, topical, heard, [one for one in notices if one in heard])
    faint = not asked and any(one.label in vocabulary().topics for one in found)
    in_scope = bool(story.passage.marked("stormwater")) and not story.passage.names("outside")
    unplaced = not (context.place_known or story.places.held)
    reading = Reading(
        language=story.language,
        role=role,
        danger=danger.kind,
        calm=not danger.kind and danger.chance < POSSIBLE and story.is_long,
        inquiries=tuple(asked),
        proposed=proposals(story.passage),
        lead=lead_of(story.passage),
        again=again,
        returning=bool(story.passage.marked("returning")),
        going_back=bool(story.passage.marked("going_back")),
        asks=any(one.standing == "asked" for one in story.clauses),
        points_back=bool(story.passage.marked("pointing_back")),
        wants_next=bool(story.passage.marked("unanswered")),
        sections=cited or (numbers if unplaced and story.passage.marked("asks_wording") else ()),
        numbers=numbers,
        outside=_outside(story, aside) if aside or (faint and not in_scope) else None,
        referrals=tuple(dict.fromkeys(one.label for one in found if one.label in script().referrals)),
        unrouted=(faint and in_scope) or (not asked and any(one.label == UNRULED for one in found)),
        likely=tuple(route(story, len(story.clauses) - 1).topics[:3]) if story.clauses else (),
        wants_sheet=bool(story.passage.marked("project_sheet")),
    )
    reading = _with_place(reading, story, context, [story.clauses[one.clause] for one in found])
    if context.topic or reading.wants_sheet:
        # "I smell gas" names no new substance for the case in hand.
        alarm = (
            [story.clauses[danger.clause]]
            if danger.kind in ("fumes", "help") and danger.chance >= PLAIN
            else []
        )
        reading = read_later_turn(reading, story, context, [one for one in heard if one not in alarm])
    return reading


def _features_of(context: Context) -> list[str]:
    """The case in hand stands in for the story that a short later turn does not retell."""
    choices = {name: value for name, value in context.facts.items() if isinstance(value, str)}
    return [f"fact:{name}{ending}" for name, value in choices.items() for ending in ("", f"={value}")]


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
