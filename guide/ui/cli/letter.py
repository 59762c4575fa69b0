"""`guide letter`"""

import sys
from datetime import date
from pathlib import Path

import click

from grammar.values import Unreadable
from guide.casework.counter_phrases import read_numbers
from guide.casework.letters.drafting import ENDINGS, KINDS, MISSING_ITEMS, draft_letter, letter_file
from guide.casework.letters.from_office import checklist_items
from guide.casework.letters.grounds import LetterCase
from guide.casework.listings import checklist_text
from guide.casework.saved import named_case
from guide.present.text import printable
from guide.storage import check_ending, write_atomically
from guide.ui.cli.common import Read, say, today_option
from knowledge.letters import TEMPLATES

_NUMBERS = Read("numbers", read_numbers)


def _ticked(text: str) -> frozenset[int]:
    try:
        return read_numbers(text)
    except Unreadable as error:
        raise click.UsageError(printable(str(error))) from None


def _read_fill(text: str) -> tuple[str, str]:
    name, equals, words = text.partition("=")
    if not equals:
        raise Unreadable(f"{text!r} is not BLANK=TEXT, such as 'site=12 Elm St'.")
    return name.strip(), words


@click.command(
    epilog=f"\b\nTo change a letter, copy its template to `templates` in your data folder from\n{TEMPLATES}"
)
@click.argument("name")
@click.argument("kind", type=click.Choice(list(KINDS)))
@click.option(
    "--out", type=click.Path(path_type=Path), required=True, metavar="FILE", help="A .docx or .pdf."
)
@click.option(
    "--fill", type=Read("blank=text", _read_fill), multiple=True, help="Fill a blank. May be repeated."
)
@click.option("--missing", type=_NUMBERS, help="The checklist's items to tick, such as 2,5-7.")
@click.option("--force", is_flag=True, help="Replace the --out file if it exists.")
@today_option
def letter(
    name: str,
    kind: str,
    out: Path,
    fill: tuple[tuple[str, str], ...],
    missing: frozenset[int] | None,
    force: bool,
    today: date,
) -> None:
    """Draft a letter from a saved case. What is not known is left as a blank."""
    check_ending(out, ENDINGS, force)
    saved = named_case(name)
    saved.stored.reopened(saved.path, today)
    if kind == MISSING_ITEMS and missing is None:
        say(checklist_text(checklist_items(LetterCase.of(saved.stored, today))), err=True)
        if sys.stdin.isatty():
            question = "Which are missing? Give their numbers, or none to tick them on paper"
            missing = click.prompt(question, "", show_default=False, value_proc=_ticked, err=True)
    drafted = draft_letter(saved.stored, kind, today, dict(fill), missing or ())
    write_atomically(out, letter_file(drafted, out.suffix.lower()), overwrite=force)
    say(f"Wrote {out}, as a draft to check and sign.", err=True, wrap=False)
    if drafted.blanks:
        say(f"Left blank, for --fill or by hand: {', '.join(drafted.blanks)}.", err=True)
    for reminder in drafted.reminders:
        say(f"- {reminder}", err=True)
