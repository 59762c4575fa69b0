"""The options and the output that subcommands share."""

import shutil
import sys
from collections.abc import Callable
from datetime import date
from typing import Any

import click

from grammar.values import Unreadable
from guide.language.places import read_place
from guide.language.topics import read_topic
from guide.present.text import printable, wrapped
from knowledge.catalogs import languages

WIDEST = 100


class Read(click.ParamType[object]):
    """An argument that one of the guide's own readers understands."""

    def __init__(self, name: str, read: Callable[[str], object]) -> None:
        self.name = name
        self._read = read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> object:
        try:
            return self._read(value) if isinstance(value, str) else value
        except Unreadable as error:
            self.fail(printable(str(error)), param, ctx)


def _read_date(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Unreadable(f"{text!r} is not a date such as 2027-03-10.") from None
    if not 1900 <= day.year <= 2200:
        raise Unreadable("The year must be from 1900 to 2200.")
    return day


def _read_fact(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise Unreadable(f"{text!r} is not NAME=VALUE, such as dechlorinated=yes.")
    return name.strip(), value


PLACE = Read("place", read_place)
TOPIC = Read("topic", read_topic)

place_option = click.option("--place", type=PLACE, help="A place's id or name.")
topic_option = click.option("--topic", type=TOPIC, help="A topic; `guide topics` lists them.")
facts_option = click.option(
    "--fact",
    "facts",
    type=Read("name=value", _read_fact),
    multiple=True,
    help="A fact, as a person would say it. May be repeated.",
)
proposed_option = click.option(
    "--proposed",
    type=Read("value=figure", _read_fact),
    multiple=True,
    help="A figure of your own design to hold against the standard, such as buffer_feet=35. May be repeated.",
)
lang_option = click.option(
    "--lang",
    type=click.Choice(list(languages())),
    help="The language to answer in. By default, that of your words.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
today_option = click.option(
    "--today",
    type=Read("date", _read_date),
    default=date.today,
    help="The date to count from, such as 2027-03-10.",
)


def say(text: str, err: bool = False, wrap: bool = True) -> None:
    """Prints for a person: wrapped on a terminal, and in whole lines for a pipe."""
    on_terminal = (sys.stderr if err else sys.stdout).isatty()
    width = min(shutil.get_terminal_size().columns - 1, WIDEST) if wrap and on_terminal else 0
    click.echo(wrapped(printable(text), width), err=err)
