"""Takes what a message stated into the case, and says back what was understood."""

from collections.abc import Mapping
from datetime import date

from grammar.values import UNKNOWN, Value
from guide.answers.case import matter_title
from guide.answers.questions import capitalized
from guide.conversation.revising import in_place, on_topic, with_facts, without
from guide.conversation.state import State, Turn, View, refused
from guide.language.messages import Reading
from guide.law.library import open_law
from guide.present.card import fact_row
from guide.present.text import gist
from knowledge.script import Lead
from knowledge.vocabulary import vocabulary

_DATES_KEPT = (
    "I left the dates as they were, since I can't be sure what that one is. To change one, say “change”."
)


def once_more(state: State, seen: View, preface: str = "") -> Turn:
    if seen.question:
        return Turn(
            state, remark=preface or "I will tell you that with the answer, once I know a little more."
        )
    facts = " · ".join(_recalled(name, value) for name, value in state.case.facts.items())
    lines = (preface, f"Your case: {facts}" if facts else "", gist(seen.card))
    return Turn(state, remark="\n".join(filter(None, lines)))


def follow(state: State, seen: View, reading: Reading, lead: Lead | None) -> Turn:
    """A message that is no reply: a question, a follow-up, a correction or a supposition."""
    case, topics = state.case, reading.topics
    revising = lead in ("correction", "supposition")
    if revising and case.topic and (case.topic in topics or len(topics) > 1 or case.sheet):
        topics = ()
    anew = [name for name in topics if not revising and _is_another_case(name, state, seen, reading, lead)]
    if not anew and lead != "correction" and _moves_a_date(case.facts, reading.facts):
        return once_more(state, seen, _DATES_KEPT)
    if topics == ("deadline",) and seen.has_dates and not reading.facts and not reading.place:
        return once_more(state, seen)
    case = without(case, (fact for name in anew for fact in vocabulary().topics[name].facts))
    if len(topics) == 1:
        case = on_topic(case, topics[0])

    overruling = revising or not seen.question
    turn = take(State(case), reading.facts, reading, correcting=lead == "correction", overruling=overruling)
    after = turn.state._replace(among=topics if len(topics) > 1 else ())
    if after == state and not seen.question and not turn.refused:
        return once_more(state, seen, "That is the case as it stands.")
    place = open_law(after.case.place).place.title if after.case.place and not reading.place else ""
    raised = [matter_title(topics[0]), place] if len(topics) == 1 else []
    understood = " · ".join(filter(None, (*raised, turn.understood)))
    return turn._replace(state=after, understood=understood, supposed=lead == "supposition")


def _is_another_case(topic: str, state: State, seen: View, reading: Reading, lead: Lead | None) -> bool:
    subject, facts = vocabulary().topics[topic].subject or "", state.case.facts
    if subject in reading.facts and facts.get(subject) != reading.facts[subject]:
        return subject in facts or topic != state.case.matter
    if topic != state.case.matter or seen.has_dates:
        return False
    return lead == "fresh" or (bool(reading.facts) and not seen.question)


def _moves_a_date(known: Mapping[str, Value], stated: Mapping[str, Value]) -> bool:
    """“What if I mail it on the 15th?” must never become the date on the notice."""
    if any(isinstance(value, str) and known.get(name, value) != value for name, value in stated.items()):
        return False
    return any(isinstance(known.get(name), date) and known[name] != value for name, value in stated.items())


def take(
    state: State,
    facts: Mapping[str, Value],
    reading: Reading | None = None,
    correcting: bool = False,
    overruling: bool = False,
) -> Turn:
    case, reading, changing = state.case, reading or Reading(), state.changing is not None
    understood = []
    if reading.place:
        case = in_place(case, reading.place, correcting or changing)
        understood.append(open_law(reading.place).place.title)
    case, reasons = with_facts(case, facts, correcting or changing, overruling or changing)
    understood += [_recalled(name, value) for name, value in facts.items() if case.facts.get(name) == value]
    if reasons and not (understood or reading.doubts or reading.topics):
        return refused(state, " ".join(reasons) + " Give it again, or say “change” to mend the other.")
    doubts = {name: reason for name, reason in reading.doubts.items() if name not in facts}
    case = without(case, doubts)._replace(doubted=case.doubted | (doubts.keys() - {"place"}))
    if "place" in doubts:
        case = case._replace(place=None)
    return Turn(State(case), " · ".join(understood), " ".join([*reasons, *doubts.values()]))


def _recalled(name: str, value: Value) -> str:
    fact, row = vocabulary().facts[name], fact_row(name, value)
    if value == UNKNOWN or not fact.options:
        return f"{row.label}: {row.value}"
    return capitalized(row.clause if fact.kind == "yes_no" else row.value)
