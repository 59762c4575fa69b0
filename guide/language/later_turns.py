"""What a later turn says of the case in hand: a reply, a correction or second thoughts."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from grammar.amounts import Amount
from grammar.translation import N_, _
from grammar.values import UNKNOWN, Quantity, Unreadable, Value
from grammar.words import split
from guide.language.certainty import is_safe, parts
from guide.language.claims import proposals
from guide.language.clauses import Clause
from guide.language.clocks import DEADLINE, is_anothers
from guide.language.dating import EVENT
from guide.language.doubts import OnlyAPart
from guide.language.events import only_plans
from guide.language.figures import ONLY_A_PART, suits, traits
from guide.language.follow_ups import content
from guide.language.mixtures import mixture
from guide.language.passage import Passage, strongest
from guide.language.reading import Context, Inquiry, Reading, Stated
from guide.language.replies import read_reply
from guide.language.stated import read_stated
from guide.language.story import Story
from knowledge.lexicon import lexicon
from knowledge.vocabulary import Fact, vocabulary

_ASKING_AGAIN = N_("That may change the answer, so let me ask again.")


def read_later_turn(reading: Reading, story: Story, context: Context, heard: list[Clause]) -> Reading:
    if is_anothers(story.passage) and not reading.asks and not reading.danger:
        return replace(reading, inquiries=(), again=True)
    if story.passage.marked("further_paper") and EVENT in context.facts and DEADLINE in reading.topics:
        return replace(reading, lead="fresh")
    if not story.passage.names("outside") and not reading.asks:
        heard = story.clauses
    stated = _stated(reading, story, context, heard)
    if (
        reading.danger
        and (topic := vocabulary().topics.get(context.topic or ""))
        and topic.subject in context.facts
    ):
        stated.facts.pop(topic.subject or "", None)  # "I smell gas" is not what is to be drained.
    reading = _with_its_event(replace(reading, stated=stated), story, context)
    if reading.place and not content(story.passage):
        reading = replace(reading, inquiries=())
    if story.passage.marked("ignorance"):
        stated.facts.update(dict.fromkeys(stated.doubts, UNKNOWN))
        stated.doubts.clear()
        reading = replace(reading, inquiries=(), asks=False) if stated and "?" not in story.text else reading
    if not context.asked:
        _take_back(story, context, reading)
    # A due date or a plan changes nothing, and the answer in hand is what speaks to it.
    idle_date = bool(story.days) and not stated and not reading.inquiries and context.topic == DEADLINE
    stating = {
        at for name in stated.facts for one in story.passage.statements(name, supposed=True) for at in one.at
    }
    stating |= story.passage.figures.keys() | story.passage.covered("neutral", "about_a_date")
    left = content(story.passage, stating)
    reading = replace(
        reading,
        again=reading.again or idle_date,
        proposed=reading.proposed if stated.facts else proposals(story.passage, context.standards),
        mentioned=_subjects_named(story.passage) if reading.returning else frozenset(),
        only_states=bool(stated) and not left,
        brief=len(left) <= (2 if reading.asks else 5) or bool(story.passage.marked("same_case")),
    )
    return _with_reply(reading, story, context) if context.asked else reading


def _stated(reading: Reading, story: Story, context: Context, heard: list[Clause]) -> Stated:
    wanted = lexicon().reads.get(context.topic or "", frozenset()) | context.also_reads
    if reading.wants_sheet:
        wanted |= frozenset(lexicon().classes["sheet_fact"])
    # A bare figure corrects the last one given, unless it is the reply to a question.
    figures_too = not context.asked or reading.lead in ("correction", "supposition")
    known = {name: one for name, one in context.facts.items() if figures_too or isinstance(one, str)}
    stated = read_stated(story, wanted, heard, heard, known=known)
    if not context.asked:
        _mend_a_day(story.passage, known, stated)
    if story.passage.marked("adding") and not (context.asked or story.passage.marked("total")):
        _ask_for_totals(story.passage, {name: known[name] for name in known if name in wanted}, stated)
    return stated


def _mend_a_day(passage: Passage, known: Mapping[str, Value], stated: Stated) -> None:
    """“That's a 4, not a 9” mends the one date whose day is the 9th, and “that's a 4” the only date."""
    for match in passage.marked("one_for_another"):
        figures = [passage.figures[at] for at in match.at if at in passage.figures]
        right, *wrong = (int(one.size) if isinstance(one, Amount) else 0 for one in figures)
        days = {
            name: one for name, one in known.items() if isinstance(one, date) and wrong in ([], [one.day])
        }
        if len(days) == 1 and (wrong or not any(isinstance(one, Quantity) for one in known.values())):
            name, day = days.popitem()
            with suppress(ValueError, OverflowError):
                stated.facts[name] = day.replace(day=right)
                stated.doubts.pop(name, None)


def _ask_for_totals(passage: Passage, known: Mapping[str, Value], stated: Stated) -> None:
    """“And another 3 days” adds to a figure that was given, and never replaces it."""
    facts, adding = vocabulary().facts, lexicon().classes["adds_up"]
    amounts = [name for name, value in known.items() if isinstance(value, Quantity) and name in adding]
    if any(isinstance(value, Quantity) for value in stated.facts.values()):
        amounts = [name for name in amounts if name in stated.facts]
    elif passage.figures:
        amounts = [
            name for name in amounts if any(suits(facts[name], one) for one in passage.figures.values())
        ]
    for name in amounts:
        stated.doubt(name, _(ONLY_A_PART))


def _subjects_named(passage: Passage) -> frozenset[str]:
    subjects = {topic.subject for topic in vocabulary().topics.values() if topic.subject}
    return frozenset(one.value for name in subjects for one in passage.statements(name, reply=True))


def _with_its_event(reading: Reading, story: Story, context: Context) -> Reading:
    """A new date for the event in hand opens no case. Another event does, whatever the router made of it."""
    facts, event = reading.stated.facts, context.facts.get(EVENT)
    if context.topic != DEADLINE or not event or reading.lead == "correction":
        return reading
    if not only_plans(story, str(event)) and (not facts or reading.lead == "fresh"):
        return reading
    others = tuple(one for one in reading.inquiries if one.topic != DEADLINE and reading.asks)
    if facts.get(EVENT, event) == event:
        return replace(reading, inquiries=others)
    if DEADLINE in reading.topics or len(facts) > 1:
        return replace(reading, inquiries=(Inquiry(DEADLINE, reading.stated), *others))
    return reading


def _take_back(story: Story, context: Context, reading: Reading) -> None:
    """Second thoughts reopen each answer that eased the ruling, whatever their words."""
    facts, stated = vocabulary().facts, reading.stated
    passage = story.passage
    if story.passage.marked("ignorance"):
        stated.facts.update(dict.fromkeys(context.facts.keys() & passage.names("about"), UNKNOWN))
        return
    correcting = reading.lead == "correction"
    asking = all(one.standing == "asked" for one in story.clauses) or (reading.asks and reading.inquiries)
    if asking and not correcting:
        return
    settled = {name: str(one) for name, one in context.facts.items() if one in facts[name].options}
    for name in settled if not (stated or reading.place) else ():
        _second_thoughts(story, facts[name], settled[name], stated)
    unread = correcting and not (stated or reading.place or reading.inquiries)
    for name, value in settled.items():
        eased = traits(facts[name]).safe and not is_safe(facts[name], value)
        if eased and name not in stated.facts and (unread or _is_spoken_of(passage, facts[name])):
            stated.doubt(name, _(_ASKING_AGAIN))


def _is_spoken_of(passage: Passage, fact: Fact) -> bool:
    """By a word that is about it, by its own name, or by one that would have been its safe reply."""
    stricter = any(is_safe(fact, one.value) for one in passage.statements(fact.name, reply=True))
    return stricter or bool(passage.matches("about", fact.name) or _naming(passage, fact))


def _naming(passage: Passage, fact: Fact) -> list[tuple[int, ...]]:
    stems = {one.keys[0] for one in content(Passage(split(fact.label)))} - {*lexicon().classes["common_noun"]}
    return [(at,) for at, one in enumerate(passage.words) if one.keys[0] in stems]


def _second_thoughts(story: Story, fact: Fact, value: str, stated: Stated) -> None:
    """Words that would serve as a reply unsettle an answer only where they deny it: "D, not B"."""
    passage = story.passage
    if value in traits(fact).mildest and (mixed := mixture(fact, value, passage, ())):
        stated.doubt(fact.name, mixed.reason, *mixed.likely)
        return
    own = [one.at for one in passage.matches("fact", fact.name) if one.meaning.value == value]
    own += _naming(passage, fact)
    if all(passage.denier(at) is None for at in own):
        return
    others = [one for one in strongest(passage.statements(fact.name, reply=True)) if one in fact.choices]
    if len(others) == 1 and others[0] not in (value, *traits(fact).mildest):
        stated.facts[fact.name] = others[0]
    elif fact.choices or value == "yes":
        stated.doubt(fact.name, _(_ASKING_AGAIN))


def _with_reply(reading: Reading, story: Story, context: Context) -> Reading:
    opening = min((match.at[0] for match in story.passage.matches("marker", "opens_question")), default=0)
    if opening and any(one.asked for one in reading.inquiries):
        before = " ".join(one.typed for one in story.passage.words[:opening])
        with suppress(Unreadable):
            reply = read_reply(vocabulary().facts[context.asked or ""], before, story.today)
            return replace(reading, reply=reply, replies_first=True, stated=Stated())
    return replace(reading, reply=_reply(story, context, reading.stated))


def _reply(story: Story, context: Context, stated: Stated) -> Value | Unreadable:
    """The whole text as a reply; or its first part, where the rest plainly states other facts."""
    fact = vocabulary().facts[context.asked or ""]
    try:
        return read_reply(fact, story.text, story.today)
    except Unreadable as error:
        told_apart = len(story.days) > 1 and all(one.acts for one in story.days)
        if told_apart and fact.kind == "date" and fact.name in stated.facts.keys() - stated.earliest:
            return stated.facts[fact.name]
        first, *rest = parts(story.passage) or [range(0)]
        others = stated.facts.keys() - {fact.name}
        if isinstance(error, OnlyAPart) or not others or fact.name in stated.doubts or not rest:
            return error
        tail = story.passage.within(at for part in rest for at in part)
        stating = {at for name in others for one in tail.statements(name) for at in one.at}
        if tail.unexplained(stating | tail.covered("neutral", "sending")):
            return error
        with suppress(Unreadable):
            return read_reply(fact, " ".join(story.passage.words[at].typed for at in first), story.today)
        return error
