"""What to say to a message that cannot be taken straight to a topic and a place."""

from typing import TYPE_CHECKING, Any

from guide.answers.questions import topic_question
from guide.answers.search import search
from guide.law.library import open_law, places
from guide.rules.cells import listed
from knowledge.vocabulary import vocabulary

if TYPE_CHECKING:
    from guide.language.messages import Reading

MOST_NAMED_PLACES = 8
MOST_READING = 4
ABILITIES = (
    "I can tell you what may go down a storm drain, whether a project needs a stormwater or erosion permit, "
    "and when a deadline falls."
)


def foreign_note(name: str | None) -> str:
    titles = [place.title for place in places().values()]
    held = f" I hold {listed(titles)}." if len(titles) <= MOST_NAMED_PLACES else ""
    whose = f"the ordinance of “{name}”" if name else "that place's ordinance"
    return f"I don't hold {whose}, and another's would mislead you. Ask its own office.{held}"


def unanswered(
    reading: "Reading", text: str, place: str | None, topic: str | None, interview: bool
) -> dict[str, Any]:
    """The fields of an answer that explain why there is no verdict; none, if there can be one."""
    if reading.foreign_place:
        return {"note": foreign_note(reading.foreign_place)}
    if topic:
        return {}
    if reading.outside == "that":
        return {"note": f"That is not something I know about, or I missed your meaning. {ABILITIES}"}
    if reading.outside:
        return {"note": f"Sorry, I can't help with {reading.outside}. {ABILITIES}"}
    if reading.topics:
        if interview:
            return {"question": topic_question(place, reading.topics)}
        choices = [f"{name} (“{vocabulary().topics[name].title}”)" for name in reading.topics]
        return {"note": f"That could be about {listed(choices, 'or')}. Name the topic."}
    if reading.about_stormwater and place and (found := search(open_law(place), text, MOST_READING)):
        return {
            "note": "No rule of mine answers that. These may be worth reading, but they are not an answer.",
            "reading": found,
        }
    if reading.about_stormwater and not place:
        return {
            "note": "No rule of mine answers that. Name the place, and I will search its ordinance for you."
        }
    return {"note": f"I couldn't tell what you want to know. {ABILITIES}"}
