"""`guide place`"""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

import click

from guide import library
from guide.cli.common import PLACE, say, today_option
from guide.errors import Refusal
from guide.storage import write_atomically
from guide.texts import fingerprints
from guide.texts.documents import read_document
from guide.texts.statements import Statement
from guide.towns import reviewing
from guide.towns.carrying import UNMATCHED
from guide.towns.comparing import Comparison
from guide.towns.starting import Particulars, start_place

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
    pack = start_place(place_id, library.open_law(like).pack, file, Particulars(**given), today)
    comparison, about = _comparison(place_id), pack.place
    waiting = comparison.waiting()
    rules = [one for one in waiting if one.kind == "rule"]
    say(f"Started {place_id} in {pack.folder}")
    say(
        f"Check place.toml there: {about.government}, {about.state}; {about.chapter}; ask the {about.office}."
    )
    say(
        f"Outlined {len(comparison.text.wording)} provisions. Carried {len(rules)} rules, and "
        f"{len(waiting) - len(rules)} notes and checklists. Nothing in this text matches "
        f"{sum(UNMATCHED in one.cite for one in rules)} of the rules."
    )
    differing = [f"  {one.key}: {line}" for one in waiting for line in comparison.differing_numbers(one)]
    if differing:
        say("\n".join(["\nNumbers that differ:", *differing]))
    say(f"\nNo rule gives a verdict until it is reviewed. Next: guide place review {place_id}")


@place.command()
@click.argument("name", metavar="PLACE", type=PLACE)
@click.argument("rule", required=False)
@click.option("--list", "only_list", is_flag=True, help="Name what awaits review, and ask nothing.")
@click.option("--topic", help="Only the rules of this topic.")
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
    comparison = _comparison(name)
    if rule:
        _settle(comparison, comparison.find(rule), dict(map(_setting, settings)), dict(swaps), accept, drop)
        return
    files = comparison.law.pack.files
    waiting = [
        one
        for one in comparison.waiting()
        if not topic or (one.path in files and topic in files[one.path].topics)
    ]
    if not only_list:
        _interview(name, [one.key for one in waiting])
    for one in waiting if only_list else ():
        say("\n  ".join([one.key, *comparison.obstacles(one)]))
    left = len(_comparison(name).waiting())
    say(
        f"{left} to review in {name}." if left else f"Nothing awaits review. Next: guide check {name}",
        err=only_list,
    )


@place.command()
@click.argument("name", metavar="PLACE", type=PLACE)
@click.argument("file", type=_FILE)
def fingerprint(name: str, file: Path) -> None:
    """Take fingerprints afresh, after the outline's lines have changed. FILE is the copy that they count."""
    pack = library.open_law(name).pack
    prints = fingerprints.take_fingerprints(read_document(file), pack.outline, pack.place.name)
    write_atomically(pack.folder / fingerprints.FILE, prints.as_file())
    library.forget()
    say(f"Wrote {pack.folder / fingerprints.FILE}")


def _comparison(name: str) -> Comparison:
    return Comparison(library.open_law(name))


def _setting(typed: str) -> tuple[str, str]:
    key, equals, value = typed.partition("=")
    if not equals or not key.strip():
        raise Refusal(f"{typed!r} is not KEY=VALUE, such as cite=12-3.")
    return key.strip(), value


def _settle(
    comparison: Comparison,
    statement: Statement,
    settings: dict[str, str],
    swaps: dict[str, str],
    accept: bool,
    drop: bool,
) -> None:
    pack = comparison.law.pack
    if settings or swaps:
        reviewing.edit(pack, statement, settings, swaps)
        comparison = _comparison(pack.id)
        statement = comparison.find(statement.key)
    say("\n".join(_side_by_side(comparison, statement)))
    if accept:
        reviewing.accept(comparison, statement)
        say(f"Accepted {statement.key}.")
    elif drop:
        reviewing.drop(pack, statement)
        say(f"Dropped {statement.key}.")


def _side_by_side(comparison: Comparison, statement: Statement) -> Iterator[str]:
    yield f"{statement.key}\n  " + reviewing.as_written(statement).replace("\n", "\n  ")
    for name in dict.fromkeys((*statement.cite, *statement.also)):
        if name != UNMATCHED:
            citation = comparison.law.citations.cite(name)
            changed = " has changed, and now reads" * (name in comparison.text.changed)
            yield f"\n{citation.label} [{name}]{changed}:"
            yield "  " + (citation.wording or citation.summary).replace("\n", "\n  ")
    yield ""
    yield from (f"! {obstacle}" for obstacle in comparison.obstacles(statement))
    yield from (f"- {remark}" for remark in comparison.remarks(statement))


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
    show = True
    while True:
        comparison = _comparison(name)
        pack, statement = comparison.law.pack, comparison.find(key)
        if show:
            say("\n".join(_side_by_side(comparison, statement)))
        choices = ["accept", *("edit", "drop") * reviewing.is_editable(pack), "skip", "quit"]
        reply = click.prompt(", ".join(choices).capitalize(), default="skip").strip().lower()
        choice, show = next((one for one in choices if reply in (one, one[0])), None), False
        try:
            if choice == "edit":
                reviewing.edit(pack, statement, *_asked_edit())
                show = True
            elif choice == "accept":
                reviewing.accept(comparison, statement)
            elif choice == "drop":
                reviewing.drop(pack, statement)
        except Refusal as refusal:
            say(str(refusal))
            continue
        if choice is None:
            say("Type one of those words, or its first letter.")
        elif choice != "edit":
            return choice != "quit"


def _asked_edit() -> tuple[dict[str, str], dict[str, str]]:
    typed = click.prompt("Words to change (such as 30 days), or KEY=VALUE (such as cite=12-3)")
    key = typed.partition("=")[0].strip()
    if "=" in typed and " " not in key:
        return dict([_setting(typed)]), {}
    return {}, {typed.strip(): click.prompt("Change them to").strip()}
