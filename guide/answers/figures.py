"""A ruling's values as JSON and as a person reads them, with the days left and what to watch for."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from fractions import Fraction
from functools import cached_property

from grammar.translation import _, ngettext
from grammar.values import FOOT, Quantity, Value, quantity, spoken, written
from guide.models import Figure, Values
from guide.rules.calendar import Calendar
from guide.rules.formulas import Sheet, Worked, day_part
from guide.rules.rulebook import Grant
from knowledge.rules import PLACEHOLDER, Rule
from knowledge.vocabulary import vocabulary


class Figures:
    def __init__(
        self,
        grants: tuple[Grant, ...],
        facts: Mapping[str, Value],
        assumed: Collection[str],
        calendar: Calendar,
        today: date,
    ) -> None:
        self._grants = grants
        self._facts = facts
        self._assumed = assumed
        self._calendar = calendar
        self._today = today
        self._sheet = Sheet(grants, facts, calendar)
        self.worked = self._sheet.values
        self._dates = {
            n: day_part(one.value) for n, one in self.worked.items() if isinstance(one.value, date)
        }

    @cached_property
    def complete(self) -> bool:
        return all(one.value is not None for one in self.worked.values())

    @cached_property
    def values(self) -> Values:
        return {name: for_json(one.value) for name, one in self.worked.items() if one.value is not None}

    @cached_property
    def shown(self) -> tuple[Figure, ...]:
        return tuple(self._figure(name, one) for name, one in self.worked.items())

    def fill(self, sentence: str, rule: Rule | None = None) -> str:
        """A rule speaks of its own value, even where a stricter one stands."""
        sentence = _(sentence)
        if "{" not in sentence:
            return sentence

        def text(name: str) -> str:
            own = [
                grant for grant in self._grants if grant.name == name and rule and grant.rule.id == rule.id
            ]
            if len(own) == 1:
                return _in_sentence(name, self._sheet.work(own[0].formula))
            if name in self.worked:
                return _in_sentence(name, self.worked[name])
            return _("the figure for your case")

        return PLACEHOLDER.sub(lambda match: text(match[1]), sentence).replace(".m..", ".m.")

    def passed_on_assumptions(self) -> list[str]:
        """The assumed facts that a date already past rests on."""
        past = [name for name, day in self._dates.items() if day < self._today]
        return [fact for fact in self._assumed if any(fact in self.worked[name].inputs for name in past)]

    def overdue(self) -> set[str]:
        """The person's own dates that have surely passed."""
        late = [name for name, day in self._dates.items() if day < self._today]
        yours = [name for name in late if vocabulary().values[name].duty == "yours"]
        return {name for name in yours if not self._done_on(name) and not self._rests_on_assumption(name)}

    def ends_on_closed_day(self) -> bool:
        return any(self.worked[name].unmoved for name in self._on_closed_days())

    def cautions(self) -> Iterator[str]:
        if not self._dates:
            return
        yield from dict.fromkeys(caution for one in self.worked.values() for caution in one.cautions)
        yours = [name for name in self._on_closed_days() if vocabulary().values[name].duty == "yours"]
        for day in sorted({self._dates[name] for name in yours}):
            said = [self._closed(day), _("The date is not moved for that.")]
            if (earlier := self._calendar.last_open_day(day)) >= self._today:
                said.append(_("If it must reach the office, see to it by {day}.").format(day=spoken(earlier)))
            yield " ".join(said)

    def _closed(self, day: date) -> str:
        closure = self._calendar.closure(day)
        if not closure:
            return _("{day} is on a weekend, when the office will likely be closed.").format(day=spoken(day))
        sentence = (
            _("{day} is {holiday}, when the office will likely be closed.")
            if closure.certain
            else _("{day} is {holiday}, when the office may be closed.")
        )
        return sentence.format(day=spoken(day), holiday=closure.spoken)

    def _on_closed_days(self) -> list[str]:
        return [name for name, day in self._dates.items() if not self._calendar.surely_open(day)]

    def _figure(self, name: str, worked: Worked) -> Figure:
        days_left = (self._dates[name] - self._today).days if name in self._dates else None
        explained = worked.value is not None and worked.working != spoken(worked.value)
        return Figure(
            name=name,
            label=_(vocabulary().values[name].label),
            text=figure_text(name, worked),
            working=worked.working if explained else None,
            days_left=days_left,
            status=None if days_left is None else self._status(name, days_left),
            cites=tuple(
                dict.fromkeys(one for grant in self._grants if grant.name == name for one in grant.rule.cite)
            ),
        )

    def _status(self, name: str, days_left: int) -> str:
        if done := self._done_on(name):
            return _("done in time") if done <= self._dates[name] else _("done late")
        days = abs(days_left)
        if days_left == 0:
            return _("today is the last day")
        if days_left > 0:
            status = ngettext("{days} day left", "{days} days left", days)
        elif self._rests_on_assumption(name):
            return _("may have passed; check what was assumed")
        elif vocabulary().values[name].duty == "none":
            status = ngettext("ended {days} day ago", "ended {days} days ago", days)
        else:
            status = ngettext("{days} day overdue", "{days} days overdue", days)
        return status.format(days=f"{days:,}")

    def _done_on(self, name: str) -> date | None:
        fact = vocabulary().values[name].met_by or ""
        done = self._facts.get(fact)
        stated = fact not in self._assumed
        return day_part(done) if isinstance(done, date) and stated and day_part(done) <= self._today else None

    def _rests_on_assumption(self, name: str) -> bool:
        return not self.worked[name].inputs.isdisjoint(self._assumed)


def _in_sentence(name: str, worked: Worked) -> str:
    """A language may put an article before a date, and none before the count that stands in for one."""
    text = figure_text(name, worked)
    return _("{day}").format(day=text) if isinstance(worked.value, date) else text


def figure_text(name: str, worked: Worked) -> str:
    declared, value = vocabulary().values[name], worked.value
    if value is None:
        return worked.working
    if worked.same_hour_as:
        sentence = _("{day}, at the same hour as the event on {start}")
        return sentence.format(day=spoken(value), start=spoken(worked.same_hour_as))
    if isinstance(value, str):
        return _(declared.words.get(value, value))
    if isinstance(value, Quantity) and value.kind == "count":
        return f"{spoken(quantity(round(value.amount, 4)))} {declared.unit and _(declared.unit)}".rstrip()
    return spoken(value)


def for_json(value: Value) -> int | float | str:
    if not isinstance(value, Quantity):
        return written(value)
    amount: Fraction = value.amount / FOOT if value.kind == "length" else value.amount
    return amount.numerator if amount.denominator == 1 else float(amount)
