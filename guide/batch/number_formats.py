"""What a workbook's number format says of its number: a percent, a unit, a scale, a date or a time."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

BUILT_IN = {9: "0%", 10: "0.00%", 46: "[h]:mm:ss"} | dict.fromkeys((*range(14, 23), 45, 47), "yyyy-mm-dd")
"""Those of the numbered formats that change what a number means."""

_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^]]*]|[_*].')
_SCALING_COMMA = re.compile(r"[0#?],+(?![0#?,])")
_SCALE = re.compile(r"(k|mm?|bn?|thousands?|millions?)\b", re.IGNORECASE)


class Formatted(NamedTuple):
    """A workbook's number with its format: a code such as `0.0%`, or the number of a built-in one."""

    number: float
    code: str | int

    def __str__(self) -> str:
        meaning = _meaning(self.code)
        if meaning.is_percent:
            return f"{digits(self.number * 100)}%"
        return f"{digits(self.number).zfill(meaning.width)} {meaning.unit}".strip()

    @property
    def is_doubtful(self) -> bool:
        """Whether the number as stored may not be in the unit that is shown."""
        return _meaning(self.code).is_doubtful


def digits(number: float) -> str:
    return f"{Decimal(f'{number:.15g}'):f}"


def typed(number: float, code: str | int, day_zero: datetime) -> Formatted | date | time | timedelta:
    meaning = _meaning(code)
    if not (meaning.is_time and 0 <= number < 2_900_000):  # The last date is in the year 9999.
        return Formatted(number, code)
    span = timedelta(seconds=round(number * 24 * 3600))
    if meaning.is_elapsed:
        return span
    moment = day_zero + span
    return moment.time() if not span.days else moment if span.seconds else moment.date()


class _Meaning(NamedTuple):
    unit: str
    width: int
    is_percent: bool
    is_time: bool
    is_elapsed: bool
    is_doubtful: bool


@lru_cache(maxsize=1024)
def _meaning(code: str | int) -> _Meaning:
    positive = (code if isinstance(code, str) else BUILT_IN.get(code, "")).partition(";")[0]
    signs = _LITERAL.sub("", positive).lower().replace("general", "#")
    after_digits = re.split(r"[0#?]|General", positive)[-1]
    unit = "".join(part.strip('"\\') for part in _LITERAL.findall(after_digits) if part[0] in '"\\').strip()
    doubtful = bool(re.search(r"\[[<=>]", positive))  # Other numbers are shown in other units.
    if _SCALING_COMMA.search(signs):
        # The format divides by thousands and its "K" puts them back, so the stored number is the whole.
        scale = _SCALE.match(unit)
        unit, doubtful = (unit[scale.end() :].strip(), doubtful) if scale else (unit, True)
    elapsed = bool(re.search(r"\[(h+|m+|s+)]", positive, re.IGNORECASE))
    return _Meaning(
        unit=unit,
        width=len(positive) if set(positive) == {"0"} else 0,
        is_percent="%" in signs,
        is_time=elapsed or bool(re.search("[dmyhs]", signs)),
        is_elapsed=elapsed,
        is_doubtful=doubtful and bool(unit),
    )
