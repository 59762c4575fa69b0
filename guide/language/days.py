"""Gives each date its act and the things that it is said of: the appeal | was stamped | March 1."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from grammar.amounts import Amount
from grammar.phrases import Match
from grammar.values import Unreadable
from grammar.words import BREAKS, STOPS
from guide.language.passage import Passage
from knowledge.lexicon import Cue, lexicon

NOTICE = "notice"
INTENDED = "intended"
NAMED = "named"
"""The act of a date that stands beside a thing, with no verb: "the notice of March 4"."""

_DATED = "dated"
_DUE = "due"
"""This act hides any other: "the deadline on it says March 20" is not its date."""
_FARTHEST, _REMEMBERED = 30, 80
"""How many words back an act is looked for, and a thing that "it" may stand for."""


class Day(NamedTuple):
    position: int
    value: date | Unreadable
    acts: frozenset[str]
    things: frozenset[str]
    loose: bool = False
    """Whether a verb that has no act stands between the date and what it was tied to."""
    echo: bool = False
    """Whether it only repeats another date: "that same day"."""


def days_of(passage: Passage) -> list[Day]:
    """A date that is denied ("not the 3rd") is left out."""
    dates = {at: one for at, one in passage.figures.items() if not isinstance(one, Amount)}
    if not dates:
        return []
    echoes = {
        match.at[-1]: dates[max((at for at in dates if at < match.at[0]), default=min(dates))]
        for match in passage.marked("same_day")
    }
    reader = _Reader(passage, {*dates, *echoes})
    days: list[Day] = []
    for at, value in sorted({**dates, **echoes}.items()):
        days.append(reader.day(at, value, days[-1] if days else None)._replace(echo=at in echoes))
    return [one for one in days if not _is_denied(passage, one.position)]


def _is_denied(passage: Passage, position: int) -> bool:
    denier = passage.denier((position,))
    if denier is None or passage.words[denier].text == "no":
        return False
    return not passage.within(range(denier + 1, position)).unexplained(set())


def _names(matches: Iterable[Match[Cue]]) -> frozenset[str]:
    return frozenset(one.meaning.name for one in matches)


class _Reader:
    def __init__(self, passage: Passage, dates: set[int]) -> None:
        self.passage, self.dates = passage, dates
        self.texts = [one.text for one in passage.words]
        self.classes = lexicon().classes
        self.acts = _by_word(passage.date_phrases("act"))
        self.things = _by_word(passage.date_phrases("thing"))
        self.passed = passage.covered("relative")
        self.idle = passage.covered("same_day", "same_case")

    def day(self, at: int, value: date | Unreadable, last: Day | None) -> Day:
        """The act is in a phrase that holds the date; or else it is the nearest before it, or after it."""
        after = self._after(at)
        if holding := self.acts.get(at):
            own = self._things_in(position for one in holding for position in one.at)
            acts = _names(holding) & {_DUE} or _names(holding)
            return Day(at, value, acts, own or self._things_at(min(holding[0].at), after))
        start, loose = self._back_to_an_act(at)
        opening = self._is_empty(range(self._part_start(at), at))
        if opening and (later := self._act_in(after)) is not None:
            return Day(at, value, _names(self.acts[later]), self._things_at(at, after))
        if start in self.acts and start not in self.dates:
            first = min(position for one in self.acts[start] for position in one.at)
            return Day(at, value, _names(self.acts[start]), self._things_at(first, after), loose)
        if last and self._is_empty(range(last.position + 1, at)):
            return last._replace(position=at, value=value)
        if own := self._things_in(range(start, after.stop)):
            return Day(at, value, frozenset((NAMED,)), own, loose)
        return Day(at, value, frozenset(), frozenset(), loose or not self._is_empty(range(start, at)))

    def _back_to_an_act(self, at: int) -> tuple[int, bool]:
        """Where the search stops, and whether it passed a verb. "That was on Monday" points further back."""
        verbal = loose = False
        for position in range(at - 1, max(at - _FARTHEST, 0) - 1, -1):
            text = self.texts[position]
            if position in self.dates:
                return position + 1 - (position + 1 == at), loose
            if position in self.passed:
                continue
            if position in self.acts and self.dates.isdisjoint(self.acts[position][0].at):
                return position, loose
            ends = text in STOPS or text in self.classes["doer"] or (verbal and self._is_a_turn(position))
            if ends and not self._is_empty(range(position, at)):
                return position + 1, loose
            loose = loose or self._is_a_verb(position)
            verbal = verbal or loose or text in self.classes["copula"] or text.endswith("ing")
        return max(at - _FARTHEST, 0), loose

    def _after(self, at: int) -> range:
        """The rest of the date's part. A date that opens its sentence may have a comma after it."""
        opens = self._is_empty(range(self._part_start(at), at)) and not self._follows_a_comma(at)
        stop = at + 1 + (opens and self.texts[at + 1 : at + 2] == [","])
        while stop < min(len(self.texts), at + _FARTHEST) and not self._is_a_turn(stop):
            if stop in self.dates or (not opens and self.texts[stop] in self.classes["doer"]):
                break
            stop += 1
        return range(at + 1, stop)

    def _act_in(self, span: range) -> int | None:
        free = (at for at in span if at in self.acts and self.dates.isdisjoint(self.acts[at][0].at))
        return next(free, None)

    def _things_at(self, first: int, after: range) -> frozenset[str]:
        """Those of the act's own part up to the date; else those after it; else the last ones spoken of."""
        start = self._part_start(first)
        found = self._things_in(range(start, after.start))
        if not found and self._act_in(after) is not None and first == after.start - 1:
            found = self._things_in(after)
        # Only a document is dated, whatever stands nearer: "the order to dredge and mow the basin is dated".
        inherited = not found or _DATED in _names(self.acts.get(first, ()))
        while (
            inherited and start > max(first - _REMEMBERED, 0) and found.isdisjoint(self.classes["documents"])
        ):
            start, stop = self._part_start(start - 1, past_dates=True), start
            found |= self._things_in(range(start, stop))
        return found or self._things_in(after)

    def _things_in(self, positions: Iterable[int]) -> frozenset[str]:
        return _names(one for at in positions for one in self.things.get(at, ()))

    def _part_start(self, at: int, past_dates: bool = False) -> int:
        farthest = max(at - _FARTHEST, 0)
        while at > farthest and not self._is_a_turn(at - 1) and (past_dates or at - 1 not in self.dates):
            if self.texts[at] in self.classes["doer"]:
                break
            at -= 1
        return at

    def _follows_a_comma(self, at: int) -> bool:
        start = self._part_start(at)
        return start > 0 and self.texts[start - 1] == ","

    def _is_a_turn(self, at: int) -> bool:
        return self.texts[at] in BREAKS or self.texts[at] in self.classes["turn"]

    def _is_a_verb(self, at: int) -> bool:
        text, before = self.texts[at], self.texts[at - 1] if at else ""
        if before in self.classes["the"] or at in self.things:
            return False
        deed = text.endswith("ing") and before in ("for", "about")
        return deed or text in self.classes["verb"] or (text.endswith("ed") and not text.endswith("eed"))

    def _is_empty(self, span: range) -> bool:
        telling = any(at in self.acts or self.texts[at] in self.classes["doer"] for at in span)
        return not telling and not self.passage.within(span).unexplained(self.idle)


def _by_word(matches: Iterable[Match[Cue]]) -> dict[int, list[Match[Cue]]]:
    found: dict[int, list[Match[Cue]]] = {}
    for match in matches:
        for at in match.at:
            found.setdefault(at, []).append(match)
    return found
