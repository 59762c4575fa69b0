"""Picks an event's dates from the days of a story, by the table in knowledge/lexicon/dates.toml."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime

from grammar.dates import Undecided
from grammar.translation import _
from grammar.values import Unreadable, Value
from guide.language.days import INTENDED, NAMED, Day
from guide.language.reading import Stated
from guide.language.story import Story
from knowledge.lexicon import Dating, lexicon
from knowledge.vocabulary import vocabulary

EVENT = "event"
EVENT_DATE = "event_date"
SPILL = "spill"

_MOVED = "moved"


def settle_dates(
    story: Story, event: str, heard: Collection[int], stated: Stated, known: Mapping[str, Value] | None
) -> None:
    """`known` makes it a later turn. With no known event, the dates are taken as a notice's."""
    tables = lexicon().dating
    table = tables.get(event) or tables[vocabulary().facts[EVENT].adverse[0]]
    days = [one for one in story.days if one.position in heard]
    if table.ahead:
        days = [one._replace(value=_still_to_come(one.value, story.today)) for one in days]
    for name in table.acts:
        if best := best_days(story, table, name, days, known is not None or event not in tables):
            # With no verb, a story's "today" may only be when it is told.
            told = known is None and all(one.acts == {NAMED} and one.value == story.today for one in best)
            _take(name, best, told or not any(is_firm(table, one) for one in best), stated)
    if _is_undated(table, stated):
        _take_bare(story, table, days, stated, known)
    if _is_undated(table, stated) and known is None and event in tables:
        _take_possible(story, table, days, stated)
    for name in table.acts:
        _check_order(name, any("dated" in one.acts for one in days), stated)
    for name in [*stated.earliest] if known else ():
        if _is_later(stated.facts.get(name), (known or {}).get(name)):
            del stated.facts[name]
            stated.earliest.remove(name)


def best_days(story: Story, table: Dating, name: str, days: Sequence[Day], implied: bool) -> list[Day]:
    """The days that fit the fact best. `implied` says that a date said of nothing is the event's."""
    fits = {day: fit for day in days if (fit := _fit(story, table, name, day, implied))}
    return [day for day, fit in fits.items() if fit == min(fits.values())]


def is_firm(table: Dating, day: Day) -> bool:
    return not day.loose and not day.acts <= {*table.unsure}


def is_own(table: Dating, day: Day, implied: bool) -> bool:
    return not table.things or not day.things.isdisjoint(table.things) or (implied and not day.things)


def _fit(story: Story, table: Dating, name: str, day: Day, implied: bool) -> tuple[bool, bool, int] | None:
    """The least is the best: said of the event's own thing, tied firmly, and by the act that is preferred."""
    own = is_own(table, day, implied)
    acts = day.acts if own else day.acts.difference(lexicon().classes["handling"])
    rank = next((rank for rank, equals in enumerate(table.acts[name]) if acts & {*equals.split("|")}), None)
    if rank is None or ((day.loose or day.echo) and _is_out_of_time(story, table, day)):
        return None
    return None if day.loose and acts == {NAMED} and not table.guess else (not own, day.loose, rank)


def _still_to_come(value: date | Unreadable, today: date) -> date | Unreadable:
    ahead = [day for day in value.days if not _is_later(today, day)] if isinstance(value, Undecided) else []
    return ahead[0] if len(ahead) == 1 and isinstance(value, Undecided) and len(value.days) > 1 else value


def _is_out_of_time(story: Story, table: Dating, day: Day) -> bool:
    return not table.ahead and _is_later(day.value, story.today)


def _take_bare(
    story: Story, table: Dating, days: Sequence[Day], stated: Stated, known: Mapping[str, Value] | None
) -> None:
    """A lone date with no act is the event's. In a later turn it corrects the last one given."""
    bare = [one for one in days if _is_bare(one)]
    if known is None:
        if len(bare) != 1:
            return
        sure = not bare[0].loose or (len(days) == 1 and len(story.clauses) <= 2)
        if (sure or table.guess) and not (bare[0].loose and _is_out_of_time(story, table, bare[0])):
            _take(EVENT_DATE, bare, not sure, stated)
    elif bare:
        _correct(story, table, bare, stated, known)


def _is_undated(table: Dating, stated: Stated) -> bool:
    return not any(name in stated.facts or name in stated.doubts for name in table.acts)


def _take_possible(story: Story, table: Dating, days: Sequence[Day], stated: Stated) -> None:
    """The last resort: count from the earliest day that nothing else claims, and ask."""
    free = [one for one in days if _is_free(story, table, one)]
    for name, acts in table.acts.items():
        verbs = {act for equals in acts for act in equals.split("|")} - {NAMED}
        possible = [one for one in free if one.acts & verbs]
        if not possible and name == EVENT_DATE:
            possible = [one for one in free if _needs_no_verb(story, table, one)]
        if possible:
            _take(name, possible, True, stated)


def _is_free(story: Story, table: Dating, day: Day) -> bool:
    """Whether it is on the right side of today, and is not said of some other document."""
    late = _is_later(story.today, day.value) if table.ahead else _is_later(day.value, story.today)
    anothers = day.things.isdisjoint(table.things) and day.things & {*lexicon().classes["documents"]}
    planned = INTENDED in day.acts and not table.ahead
    return not (late or anothers or planned or day.echo or type(day.value) is Unreadable)


def _needs_no_verb(story: Story, table: Dating, day: Day) -> bool:
    """Today is never guessed, since no day would give a later deadline."""
    beside = not day.things.isdisjoint(table.things)
    return day.acts <= {_MOVED, NAMED} and (table.guess or beside) and day.value != story.today


def _correct(
    story: Story, table: Dating, days: Sequence[Day], stated: Stated, known: Mapping[str, Value]
) -> None:
    name = next((name for name in reversed([*known]) if name in table.acts), EVENT_DATE)
    if plain := [one for one in days if not one.loose]:
        _take(name, plain, False, stated)
    elif story.passage.marked("same_case", "correcting") and not story.passage.marked("supposing"):
        stated.doubt(name, _("That may change the answer, so let me ask again."))
    old, new = known.get(name), stated.facts.get(name)
    if story.passage.marked("same_time") and isinstance(old, datetime) and type(new) is date:
        stated.facts[name] = datetime.combine(new, old.time())


def _is_bare(day: Day) -> bool:
    of_a_paper = NAMED in day.acts and not day.things.isdisjoint(lexicon().classes["documents"])
    return day.acts <= {_MOVED, NAMED} and not (day.echo or of_a_paper)


def _take(name: str, days: Sequence[Day], unsure: bool, stated: Stated) -> None:
    """In doubt the count is from the earliest, and the date is then asked."""
    plain = [one.value for one in days if isinstance(one.value, date)]
    undecided = [one.value for one in days if isinstance(one.value, Undecided)]
    # "Wednesday, March 3" is no longer in doubt.
    possible = [day for one in undecided if {*one.days}.isdisjoint(plain) for day in one.days]
    faults = [one.value for one in days if type(one.value) is Unreadable]
    if faults and not plain:
        stated.doubt(name, str(faults[0]))
        return
    found = [*plain, *possible]
    stated.facts[name] = min(found, key=lambda one: (one.toordinal(), not isinstance(one, datetime)))
    if unsure or possible or faults or len({one.toordinal() for one in found}) > 1:
        stated.earliest.add(name)


def _check_order(name: str, printed: bool, stated: Stated) -> None:
    """A notice cannot come before its date. A date that is `printed` on it stands, and the other is asked."""
    first = vocabulary().facts[name].not_before
    if first and _is_later(stated.facts.get(first), stated.facts.get(name)):
        weaker = name if printed else first
        stated.earliest.discard(weaker)
        stated.doubt(weaker, _("Those two dates seem to be out of order."))


def _is_later(one: object, other: object) -> bool:
    return isinstance(one, date) and isinstance(other, date) and one.toordinal() > other.toordinal()
