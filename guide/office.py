"""An office's own settings: its home place, how to reach it, its closed days and its current fees."""

from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from knowledge.files import Record, home, load


class Office(Record):
    format: Literal[1]
    place: str
    phone: str | None = None
    hours: str | None = None
    closed_days: tuple[date, ...] = ()
    fees: dict[str, Annotated[Decimal, Field(ge=0, lt=10**9)]] = {}


def office_path() -> Path:
    return home() / "office.toml"


def read_office() -> Office | None:
    return load(Office, office_path()) if office_path().exists() else None
