"""What a later turn says of the case in hand: a reply, a correction or second thoughts."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from grammar.translation import _
from grammar.values import UNKNOWN, Unreadable, Value
from guide.language.certainty import is_safe, parts
from guide.language.clauses import Clause
from guide.language.doubts import OnlyAPart
from guide.language.figures import traits
from guide.language.follow_ups import content
from guide.language.reading import Context, Reading, Stated
from guide.language.replies import read_reply
from guide.language.stated import read_stated
from guide.language.story import Story
from knowledge.lexicon import lexicon
from knowledge.vocabulary import vocabulary


def read_later_turn(reading: Reading, story: Story, context: Context, heard: list[Clause]) -> Reading:
    wanted = lexicon().reads.get(context.topic or "", frozenset()) | context.also_reads
    if reading.wants_sheet:
        wanted |= frozenset(lexicon().classes["sheet_fact"])
    # A bare figure corrects the last one given, unless it is the reply to a question.
    figures_too = not context.asked or reading.lead in ("correction", "supposition")
    known = {name: one for name, one in context.facts.items() if figures_too or isinstance(one, str)}
    stated = read_stated(story, wanted, heard, heard, known=known)
    if not context.asked:
        _take_back(story, context, reading, stated)
    dated = any(isinstance(figure, date) for figure in story.passage.figures.values())
    # A due date or a plan changes nothing, and the answer in hand is what speaks to it.
    idle_date = any(map(story.passage.set_aside, wanted)) or (dated and reading.lead == "supposition")
    again = reading.again or (idle_date and not stated and not reading.inquiries)
    stating = {
        at for name in stated.facts for one in story.passage.statements(name, supposed=True) for at in one.at
    }
    left = content(
        story.passage,
        stating | story.passage.figures.keys() | story.passage.covered("neutral", "about_a_date"),
    )
    brief = len(left) <= (2 if reading.asks else 5) or bool(story.passage.marked("same_case"))
    reading = replace(reading, stated=stated, again=again, only_states=bool(stated) and not left, brief=brief)
    if not context.asked:
        return reading
    opening = min((match.at[0] for match in story.passage.matches("marker", "opens_question")), default=0)
    if opening and any(one.asked for one in reading.inquiries):
        before = " ".join(one.typed for one in story.passage.words[:opening])
        with suppress(Unreadable):
            reply = read_reply(vocabulary().facts[context.asked], before, story.today)
            return replace(reading, reply=reply, replies_first=True, stated=Stated())
    return replace(reading, reply=_reply(story, context.asked, stated))


def _take_back(story: Story, context: Context, reading: Reading, stated: Stated) -> None:
    """Second thoughts reopen each answer that eased the ruling, whatever their words."""
    facts = vocabulary().facts
    eased = [
        name
        for name, value in context.facts.items()
        if traits(facts[name]).safe and value != UNKNOWN and not is_safe(facts[name], str(value))
    ]
    spoken_of = [name for name in story.passage.names("about") if name in context.facts]
    if story.passage.marked("ignorance"):
        stated.facts.update(dict.fromkeys(spoken_of, UNKNOWN))
    elif (
        any(one.standing != "asked" for one in story.clauses) and not reading.inquiries
    ) or reading.lead == "correction":
        unread = reading.lead == "correction" and not (stated or reading.place or reading.inquiries)
        for name in (one for one in eased if one not in stated.facts and (one in spoken_of or unread)):
            stated.doubt(name, _("That may change the answer, so let me ask again."))


def _reply(story: Story, asked: str, stated: Stated) -> Value | Unreadable:
    """The whole text as a reply; or its first part, where the rest plainly states other facts."""
    fact = vocabulary().facts[asked]
    try:
        return read_reply(fact, story.text, story.today)
    except Unreadable as error:
        first, *rest = parts(story.passage) or [range(0)]
        others = stated.facts.keys() - {asked}
        if isinstance(error, OnlyAPart) or not others or asked in stated.doubts or not rest:
            return error
        tail = story.passage.within(at for part in rest for at in part)
        stating = {at for name in others for one in tail.statements(name) for at in one.at}
        if tail.unexplained(stating | tail.covered("neutral", "sending")):
            return error
        try:
            return read_reply(fact, " ".join(story.passage.words[at].typed for at in first), story.today)
        except Unreadable:
            return error
