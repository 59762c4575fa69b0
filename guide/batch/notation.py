"""How a file writes numbers and dates. What could mean two things is refused, not guessed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from grammar.values import Unreadable
from guide.batch.grid import DAY_ZERO

POINT, COMMA = "point", "comma"
MONTH_FIRST, DAY_FIRST = "month-first", "day-first"

_SPACED = re.compile(r"(?<![\d.,/])[1-9]\d{0,2}(?:[ '’]\d{3})+(?![\d/])", re.ASCII)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)+|(?<!\S),\d+", re.ASCII)
_SCIENTIFIC = re.compile(r"(?<![\w.])\d+(?:\.\d+)?e[-+]?\d\d?\b", re.ASCII | re.IGNORECASE)
_WRITTEN_WITH = {
    POINT: re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?"),
    COMMA: re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d+)?"),
}
_DATE = re.compile(r"(?<![\d/.:-])(\d\d?)([-/.]) ?(\d\d?)(?:\2 ?(\d{4}|\d\d))?(?![\d/:-]|\.\d)", re.ASCII)
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?", re.ASCII)
_MIDNIGHT = re.compile(r"[ T](?:0?0:00(?::00(?:\.0+)?)?|12:00(?::00)? ?am)$", re.IGNORECASE)
_DASHED_MONTH = re.compile(r"(\d\d?)-([a-z]{3,9})-(\d{4}|\d\d)\b", re.IGNORECASE)


class NeedsOption(Unreadable):
    """A cell of the right kind, which an option of the command would settle."""


@dataclass
class Notation:
    decimal: str | None = None
    dates: str | None = None
    day_zero: datetime = DAY_ZERO
    _evidence: set[str] = field(default_factory=set)
    _examples: dict[str, str] = field(default_factory=dict)
    """The first cell of each kind that could be read in two ways."""

    def survey_numbers(self, text: str) -> None:
        for number in _NUMBER.findall(text):
            if len(marks := _marks(number)) == 1:
                self._evidence.update(marks)
            elif marks and "." in number:
                # 20.000 is more likely twenty thousand than a twenty with three decimals.
                self._examples.setdefault("round" if number.endswith("00") else "point", number)

    def survey_date(self, text: str) -> None:
        if _SERIAL.fullmatch(text):
            self._examples.setdefault("serial", text)
        for found in _dates(text):
            if len(orders := _orders(found)) == 1:
                self._evidence.update(orders)
            elif int(found[1]) != int(found[3]):
                self._examples.setdefault("order" if found[2] == "/" else "dotted", found[0])

    def settle(self, delimiter: str) -> list[str]:
        """Fills in what no option gave, and says what it chose.

        A decimal comma or a leading day may be one slip in an American file, so it speaks for the other
        cells only in a file whose delimiter comes from abroad too.
        """
        notes, seen, foreign = [], self._evidence, delimiter == ";"
        plainly_points = POINT in seen or (delimiter == "," and "round" not in self._examples)
        if not self.decimal and COMMA not in seen and plainly_points:
            self.decimal = POINT
            if POINT not in seen and (example := self._examples.get("point")):
                notes.append(
                    f"The point in {example} was read as a decimal one. --decimal comma changes that."
                )
        elif not self.decimal and COMMA in seen and POINT not in seen and foreign:
            self.decimal = COMMA
            notes.append("Numbers were read with a decimal comma.")
        american = not foreign and COMMA not in seen and "dotted" not in self._examples
        if not self.dates and DAY_FIRST not in seen and (MONTH_FIRST in seen or american):
            self.dates = MONTH_FIRST
            if example := self._examples.get("order"):
                notes.append(
                    f"Dates such as {example} were read month first. --dates day-first changes that."
                )
        elif not self.dates and DAY_FIRST in seen and MONTH_FIRST not in seen and not american:
            self.dates = DAY_FIRST
            notes.append("Dates were read day first.")
        if example := self._examples.get("serial"):
            with suppress(Unreadable):
                notes.append(f"{example} was read as a spreadsheet's day number: {self.plain_date(example)}.")
        return notes

    def plain_numbers(self, text: str) -> str:
        """The text with a decimal point and no thousands separators."""
        text = _SPACED.sub(lambda found: re.sub(r"\D", "", found[0]), text)
        text = _NUMBER.sub(lambda found: self._plain_number(found[0]), text)
        return _SCIENTIFIC.sub(lambda found: f"{Decimal(found[0]):f}", text)

    def plain_date(self, text: str) -> str:
        """The text with its date in ISO form or month first. Midnight is how a spreadsheet says no time."""
        if _SERIAL.fullmatch(text):
            minutes = round(float(text.replace(",", ".")) * 24 * 60)
            return _iso(self.day_zero + timedelta(minutes=minutes))
        text = _MIDNIGHT.sub("", text)
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            text = _DASHED_MONTH.sub(_spaced_month, text)
            for found in _dates(text):
                text = text.replace(found[0], self._month_first(found))
            return text
        if moment.tzinfo:
            raise Unreadable(f"{text} has a time zone. Give the local date and time, without one.")
        return _iso(moment)

    def _plain_number(self, number: str) -> str:
        marks = _marks(number)
        mark = self.decimal or (POINT if marks == [POINT] else None)
        if not marks:
            raise Unreadable(f"I can't read the number {number}.")
        if mark not in marks:
            if len(marks) > 1:
                cause = "could have decimals or thousands. Say which mark is the decimal one"
                raise NeedsOption(f"{number} {cause}: --decimal point or --decimal comma.")
            raise NeedsOption(f"{number} has a decimal {marks[0]}. Correct it, or use --decimal {marks[0]}.")
        return number.replace(",", "") if mark == POINT else number.replace(".", "").replace(",", ".")

    def _month_first(self, found: re.Match[str]) -> str:
        orders = _orders(found)
        first, _, second, year = found.groups()
        if not orders:
            raise Unreadable(f"{found[0]} is not a date.")
        if self.dates and self.dates not in orders:
            raise NeedsOption(f"{found[0]} is written {orders[0]}. Correct it, or use --dates {orders[0]}.")
        if not self.dates and len(orders) > 1 and int(first) != int(second):
            raise NeedsOption(f"{found[0]} could be two dates. Use --dates month-first or --dates day-first.")
        parts = (first, second, year) if (self.dates or orders[0]) == MONTH_FIRST else (second, first, year)
        return "/".join(filter(None, parts))


def _marks(number: str) -> list[str]:
    """The decimal marks with which the number makes sense."""
    return [mark for mark, pattern in _WRITTEN_WITH.items() if pattern.fullmatch(number)]


def _dates(text: str) -> Iterator[re.Match[str]]:
    """Without a year, 2.30 and 2-3 are more likely a time and a range."""
    return (found for found in _DATE.finditer(text) if found[4] or found[2] == "/")


def _orders(found: re.Match[str]) -> list[str]:
    return [order for order, month in ((MONTH_FIRST, found[1]), (DAY_FIRST, found[3])) if int(month) <= 12]


def _spaced_month(found: re.Match[str]) -> str:
    day, month, year = found.groups()
    return f"{month} {day}, {year if len(year) == 4 else datetime.strptime(year, '%y').year}"


def _iso(moment: datetime) -> str:
    return date.isoformat(moment) if moment.time() == time() else moment.isoformat(timespec="minutes")
