"""An office's own settings: its home place, how to reach it, its closed days and its current fees."""

import re
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from grammar.cache import cached
from knowledge.files import DataError, Record, home, is_there, read_toml, validated
from knowledge.packs import place_folder, place_ids

_DOLLARS = re.compile(r"\$?(\d{1,3}(,\d{3})+|\d+)(\.\d\d?)?", re.ASCII)

_STARTER = """\
# This office's settings. They apply only to answers about the place named here.
# Remove the # before a line to use it, then run `guide office` to check the file.
format = 1
place = "{place}"

# Shown under "Whom to ask".
# phone = "your phone number"
# hours = "Monday to Friday, 8 to 4"

# Every weekday on which the office is closed. List a year in full or not at all:
# in a year named here, a doubtful holiday that is not listed counts as open.
# closed_days = [{year}-11-11, {year}-12-24, {year}-12-31]

# Current fees, in dollars. They are shown as the office's, never as the ordinance's.
[fees]
# "Erosion permit" = 100
"""


def _installed(given: str) -> str:
    place = "-".join(given.casefold().split())
    if not place_folder(place):
        raise ValueError(f"{given!r} is not installed here. Write one of: {', '.join(place_ids())}")
    return place


def _day(given: object) -> date:
    if isinstance(given, date) and not isinstance(given, datetime):
        return given
    if isinstance(given, str):
        with suppress(ValueError):
            return date.fromisoformat(given.strip())
    raise ValueError(f"write {given} as year-month-day, such as 2027-12-24")


def _dollars(given: object) -> Decimal:
    if not _DOLLARS.fullmatch(text := str(given).strip()):
        raise ValueError(f"write {given!r} as an amount in dollars, such as 150 or 87.50")
    return Decimal(text.lstrip("$").replace(",", ""))


class Office(Record):
    format: Literal[1]
    place: Annotated[str, AfterValidator(_installed)]
    phone: Annotated[str, Field(max_length=200)] | None = None
    hours: Annotated[str, Field(max_length=200)] | None = None
    closed_days: tuple[Annotated[date, BeforeValidator(_day)], ...] = ()
    fees: dict[str, Annotated[Decimal, Field(lt=10**9), BeforeValidator(_dollars)]] = {}


def office_path() -> Path:
    return home() / "office.toml"


def load_office() -> Office | None:
    """Raises DataError for a file that is there, or may be, and cannot be used."""
    path = office_path()
    if not is_there(path):
        return None
    # Reading a file imports the decoder, which would slow every start.
    return validated(Office, path, cached("office", [path], lambda: read_toml(path)))


def read_office() -> Office | None:
    """The settings, if they can be used. A fault in them must not cost anyone an answer."""
    try:
        return load_office()
    except DataError:
        return None


def office_place() -> str | None:
    """Where a question is taken to be, until it says otherwise."""
    office = read_office()
    return office.place if office else None


def starter_settings(place: str, year: int) -> str:
    return _STARTER.format(place=place, year=year)
