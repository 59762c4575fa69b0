"""`guide place`"""

from datetime import date
from pathlib import Path

import click

from guide.authoring.texts.attaching import retake_fingerprints
from guide.authoring.towns.sister import reviewing
from guide.authoring.towns.sister.comparing import Comparison
from guide.authoring.towns.sister.report import rule_report, start_report
from guide.authoring.towns.starting import Particulars, start_place
from guide.errors import Refusal
from guide.law import library
from guide.law.wording.statements import Statement
from guide.ui.cli.common import PLACE, TOPIC, say, today_option

_FILE = click.Path(path_type=Path)


@click.group()
def place() -> None:
    """Add a place of your own, and review its rules."""


@place.command()
@click.argument("place_id", metavar="ID")
@click.option("--like", type=PLACE, required=True, help="The place whose rules to start from.")
@click.option("--text", "file", type=_FILE, required=True, help="The ordinance: text, HTML, PDF or Word.")
@click.option("--name", help="The everyday name. By default, the id with capitals.")
@click.option("--government", help="Such as 'Village of Example'. By default, from the text.")
@click.option("--state", help="The state's two letters. By default, from the text.")
@click.option("--chapter", help="Such as 'Chapter 12'. By default, from the text.")
@click.option("--office", help="Whom to ask, such as 'Town Engineer'.")
@today_option
def new(place_id: str, like: str, file: Path, today: date, **given: str | None) -> None:
    """Start a place from its ordinance, with another place's rules carried over for review."""
    start_place(place_id, library.open_law(like).pack, file, Particulars(**given), today)
    say("\n".join(start_report(Comparison.of(place_id))))


@place.command()
@click.argument("name", metavar="PLACE", type=PLACE)
@click.argument("rule", required=False)
@click.option("--list", "only_list", is_flag=True, help="Name what awaits review, and ask nothing.")
@click.option("--topic", type=TOPIC, help="Only the rules of this topic.")
@click.option(
    "--replace", "swaps", nargs=2, multiple=True, metavar="OLD NEW", help="Change words or a number in RULE."
)
@click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Set one of RULE's keys, such as cite."
)
@click.option("--accept", is_flag=True, help="Mark RULE as reviewed.")
@click.option("--drop", is_flag=True, help="Remove RULE.")
def review(
    name: str,
    rule: str | None,
    only_list: bool,
    topic: str | None,
    swaps: tuple[tuple[str, str], ...],
    settings: tuple[str, ...],
    accept: bool,
    drop: bool,
) -> None:
    """Compare rules with the place's wording, one at a time. With RULE, show or settle that one alone."""
    if (swaps or settings or accept or drop) and not rule:
        raise click.UsageError("Name the RULE. Rules are reviewed one at a time.")
    if drop and (swaps or settings or accept):
        raise click.UsageError("--drop goes with no other option.")
    if rule:
        if settings or swaps:
            comparison, changes = Comparison.of(name), dict(map(reviewing.read_setting, settings))
            reviewing.edit(comparison.law.pack, comparison.find(rule), changes, dict(swaps))
        _settle(*_shown(name, rule), "accept" if accept else "drop" if drop else None)
        return
    comparison = Comparison.of(name)
    if only_list:
        for one in comparison.waiting(topic):
            say("\n  ".join([one.key, *comparison.obstacles(one)]))
    else:
        _interview(name, [one.key for one in comparison.waiting(topic)])
    left = len(Comparison.of(name).waiting())
    say(
        f"{left} to review in {name}." if left else f"Nothing awaits review. Next: guide check {name}",
        err=only_list,
    )


@place.command()
@click.argument("name", metavar="PLACE", type=PLACE)
@click.argument("file", type=_FILE)
def fingerprint(name: str, file: Path) -> None:
    """Take fingerprints afresh, after the outline's lines have changed. FILE is the copy that they count."""
    say(f"Wrote {retake_fingerprints(library.open_law(name).pack, file)}")


def _shown(name: str, rule: str) -> tuple[Comparison, Statement]:
    comparison = Comparison.of(name)
    statement = comparison.find(rule)
    say("\n".join(rule_report(comparison, statement)))
    return comparison, statement


def _settle(comparison: Comparison, statement: Statement, choice: str | None) -> None:
    if choice == "accept":
        reviewing.accept(comparison, statement)
        say(f"Accepted {statement.key}.")
    elif choice == "drop":
        reviewing.drop(comparison.law.pack, statement)
        say(f"Dropped {statement.key}.")


def _interview(name: str, keys: list[str]) -> None:
    """Each decision is saved at once, so stopping loses nothing."""
    try:
        for count, key in enumerate(keys, 1):
            say(f"\n[{count} of {len(keys)}]")
            if not _decide(name, key):
                return
    except click.Abort:
        say("")


def _decide(name: str, key: str) -> bool:
    """False if the person wants to stop."""
    comparison, statement = _shown(name, key)
    editing = ("edit", "drop") if reviewing.is_editable(comparison.law.pack) else ()
    while True:
        choice = _asked_choice(["accept", *editing, "skip", "quit"])
        try:
            if choice != "edit":
                _settle(comparison, statement, choice)
                return choice != "quit"
            reviewing.edit(comparison.law.pack, statement, *_asked_edit())
            comparison, statement = _shown(name, key)
        except Refusal as refusal:
            say(str(refusal))


def _asked_choice(choices: list[str]) -> str:
    while True:
        reply = click.prompt(", ".join(choices).capitalize(), default="skip").strip().lower()
        if choice := next((one for one in choices if reply in (one, one[0])), None):
            return choice
        say("Type one of those words, or its first letter.")


def _asked_edit() -> tuple[dict[str, str], dict[str, str]]:
    typed = click.prompt("Words to change (such as 30 days), or KEY=VALUE (such as cite=12-3)")
    key = typed.partition("=")[0].strip()
    if "=" in typed and " " not in key:
        return dict([reviewing.read_setting(typed)]), {}
    return {}, {typed.strip(): click.prompt("Change them to").strip()}
