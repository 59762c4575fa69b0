"""`guide text`"""

from datetime import date
from pathlib import Path

import click

from guide.authoring.texts import attaching
from guide.authoring.texts.file_kinds import read_document
from guide.authoring.texts.report import attachment_report, number_report, status_report
from guide.law.library import open_law, places
from guide.ui.cli.common import PLACE, say, today_option
from guide.ui.cli.encoding import encoding_option


@click.group()
def text() -> None:
    """Attach an ordinance's official wording, so that answers quote it and amendments are noticed."""


@text.command()
@click.argument("place", type=PLACE)
@click.argument("file", type=click.Path(path_type=Path))
@today_option
@encoding_option
def add(place: str, file: Path, today: date, encoding: str | None) -> None:
    """Attach FILE (text, HTML, PDF or Word), and report what differs from the text held."""
    pack = open_law(place).pack
    wording, cautions = read_document(file, encoding)
    report = attachment_report(pack, *attaching.attach(pack, wording, file, today))
    say(f"Attached {file.name} to {pack.place.title}.")
    say("\n".join([*(f"Caution: {caution}" for caution in cautions), *report]))


@text.command()
@click.argument("place", type=PLACE, required=False)
def status(place: str | None) -> None:
    """Say which text is attached to a place, or to each, and what awaits review."""
    for name in [place] if place else places():
        say("\n".join(status_report(name)))


@text.command()
@click.argument("place", type=PLACE)
def remove(place: str) -> None:
    """Take the attached text off. Numbers set by hand stay."""
    say(attaching.detach(place))


@text.command()
@click.argument("place", type=PLACE)
@click.argument("section")
@click.argument("new_number", metavar="[NUMBER]", required=False)
@click.option("--clear", is_flag=True, help="Forget the number that was set by hand.")
def number(place: str, section: str, new_number: str | None, clear: bool) -> None:
    """Set a section's number by hand. SECTION is its id or its present number."""
    if clear == bool(new_number):
        raise click.UsageError("Give either a NUMBER or --clear.")
    before, after = attaching.set_number(open_law(place).pack, section, new_number)
    say("\n".join(number_report(before.outline, after.outline)) or "That changes no citation.")
