"""`guide place`"""

import os
import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

import click

from guide.authoring.texts.attaching import retake_fingerprints
from guide.authoring.texts.file_kinds import read_document
from guide.authoring.towns import particulars
from guide.authoring.towns.reports import carried, drafted
from guide.authoring.towns.review.conversation import Review
from guide.authoring.towns.sister.comparing import Comparison
from guide.authoring.towns.starting import start_place
from guide.authoring.towns.town import is_drafted
from guide.law import library
from guide.ui.cli import rule_review
from guide.ui.cli.common import PLACE, TOPIC, say, today_option
from guide.ui.cli.encoding import encoding_option
from guide.ui.plain_review import run_review
from knowledge.clauses import patterns

_FILE = click.Path(path_type=Path)
_PARTICULARS = {
    "name": "The everyday name, such as 'Mill Creek'.",
    "government": "Such as 'Village of Mill Creek'.",
    "state": "The state's two letters.",
    "chapter": "Such as 'Chapter 12'.",
    "office": "Whom to ask, such as 'Town Engineer'.",
    "contact": "That office's phone or address.",
}


def _particulars_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for key, about in reversed(_PARTICULARS.items()):
        command = click.option(f"--{key}", help=about)(command)
    return command


@click.group()
def place() -> None:
    """Add a place of your own, and review its rules."""


@place.command()
@click.argument("place_id", metavar="ID")
@click.option("--text", "file", type=_FILE, required=True, help="The ordinance: text, HTML, PDF or Word.")
@click.option("--like", type=PLACE, help="Carry over the rules of this place, whose ordinance is its twin.")
@_particulars_options
@today_option
@encoding_option
def new(
    place_id: str, like: str | None, file: Path, today: date, encoding: str | None, **given: str | None
) -> None:
    """Draft a place from its ordinance. Names that are not given are looked for in the text."""
    sister = library.open_law(like).pack if like else None
    text, cautions = read_document(file, encoding)
    start_place(place_id, sister, text, file, particulars.Particulars(**given), today)
    law = library.open_law(place_id)
    lines = carried.start_report(Comparison(law)) if sister else drafted.start_report(law.pack)
    say("\n".join([*(f"Caution: {caution}" for caution in cautions), *lines]))


@place.command("set")
@click.argument("place_id", metavar="PLACE", type=PLACE)
@_particulars_options
def set_particulars(place_id: str, **given: str | None) -> None:
    """Correct the names or the office of a place of your own."""
    if all(value is None for value in given.values()):
        raise click.UsageError("Say what to correct, such as --office 'Town Engineer'.")
    particulars.correct(library.open_law(place_id).pack, particulars.Particulars(**given))
    say(f"{particulars.summary(library.open_law(place_id).place)}.")


@place.command()
@click.argument("name", metavar="PLACE", type=PLACE)
@click.argument("rule", required=False)
@click.option("--list", "only_list", is_flag=True, help="Name what awaits review, and ask nothing.")
@click.option("--topic", type=TOPIC, help="Only what bears on this topic.")
@click.option("--plain", is_flag=True, help="Line by line, for screen readers and pipes.")
@click.option(
    "--replace", "swaps", nargs=2, multiple=True, metavar="OLD NEW", help="Change words or a number in RULE."
)
@click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Set one of RULE's keys, such as cite."
)
@click.option("--accept", is_flag=True, help="Mark RULE, or a new section, as reviewed.")
@click.option("--drop", is_flag=True, help="Remove RULE.")
@today_option
def review(
    name: str,
    rule: str | None,
    only_list: bool,
    topic: str | None,
    plain: bool,
    swaps: tuple[tuple[str, str], ...],
    settings: tuple[str, ...],
    accept: bool,
    drop: bool,
    today: date,
) -> None:
    """Confirm a place's clauses or rules against its wording. RULE names one clause or rule to take alone."""
    settling = bool(swaps or settings or accept or drop)
    if settling and not rule:
        raise click.UsageError("Name the RULE. Rules are reviewed one at a time.")
    if drop and (swaps or settings or accept):
        raise click.UsageError("--drop goes with no other option.")
    pack = library.open_law(name).pack
    if rule and (settling or not is_drafted(pack) or rule not in patterns().clauses):
        rule_review.settle_one(name, rule, swaps, settings, "accept" if accept else "drop" if drop else None)
    elif not is_drafted(pack):
        rule_review.go_through(name, topic, only_list)
    elif only_list:
        say("\n".join(drafted.waiting_report(pack, topic)))
    else:
        _converse(Review(name, today, [rule] if rule else drafted.clauses_on(topic) if topic else ()), plain)


@place.command()
@click.argument("name", metavar="PLACE", type=PLACE)
@click.argument("file", type=_FILE)
def fingerprint(name: str, file: Path) -> None:
    """Take fingerprints afresh, after the outline's lines have changed. FILE is the copy that they count."""
    say(f"Wrote {retake_fingerprints(library.open_law(name).pack, file)}")


def _converse(review: Review, plain: bool) -> None:
    on_terminal = all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    if plain or not on_terminal or os.environ.get("TERM") == "dumb":
        run_review(review, say)
    else:
        from guide.ui.screen.review import ReviewApp  # Textual is slow to load.

        ReviewApp(review).run()
    say(f"\n{review.farewell}")
