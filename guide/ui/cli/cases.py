"""`guide saved`, `guide case`, `guide due` and `guide tally`"""

import json
import sys
from datetime import date
from pathlib import Path

import click

from grammar.values import written
from guide.casework import listings
from guide.casework.counter_phrases import read_event
from guide.casework.due import COLUMNS, Due, docket, due_events
from guide.casework.recording import Change, read_day, record
from guide.casework.saved import cases_folder, named_case, read_shelf
from guide.casework.tally import count_labels, tally_of
from guide.errors import Refusal
from guide.present.text import paragraphs
from guide.storage import check_ending, write_atomically
from guide.ui.cli.common import Read, json_option, place_option, say, today_option
from guide.ui.cli.table_files import TABLE_FORMS

_EVENT = Read("event", read_event)
_FILE = click.Path(path_type=Path)
_force_option = click.option("--force", is_flag=True, help="Replace the --out file if it exists.")


@click.command()
@click.argument("words", nargs=-1)
@json_option
@today_option
def saved(words: tuple[str, ...], as_json: bool, today: date) -> None:
    """List the saved cases that hold all the WORDS, the newest first. Reopen one with `guide NAME`."""
    shelf = read_shelf()
    found = listings.matching(shelf.cases, " ".join(words))
    for one in found:
        if as_json:
            click.echo(json.dumps(listings.saved_json(one)))
        else:
            say(listings.saved_text(one))
    for fault in shelf.faults:
        say(fault, err=True)
    if not (shelf.cases or shelf.faults):
        say("No case is saved. Say “save” in a conversation, or add --save to `guide ask`.", err=True)
    elif shelf.cases and not found:
        say("No saved case holds all those words.", err=True)
    elif not as_json:
        say(f"They are kept in {cases_folder()}", err=True)


@click.command()
@click.argument("name")
@click.option("--note", "notes", multiple=True, metavar="TEXT", help="Add a dated note.")
@click.option("--event", type=_EVENT, help="Record what happened, such as appeal_filed. It needs --on.")
@click.option("--on", metavar="DATE", help="The day of the event, such as 2027-03-09 or yesterday.")
@click.option("--strike", type=_EVENT, help="Take back the last record of this event.")
@click.option("--label", metavar="TEXT", help="Give it an address or a file number.")
@click.option("--close/--reopen", "closed", default=None, help="Close the case, or open it again.")
@today_option
def case(
    name: str,
    notes: tuple[str, ...],
    event: str | None,
    on: str | None,
    strike: str | None,
    label: str | None,
    closed: bool | None,
    today: date,
) -> None:
    """Show a saved case with its events, dates and notes, or add to it. NAME may be its label."""
    if (event is None) != (on is None):
        raise Refusal("Give --event and --on together, as in --event appeal_filed --on 2027-03-09.")
    found = named_case(name)
    found.stored.reopened(found.path, today)
    change = Change(notes, (event, read_day(on or "", today)) if event else None, strike, label, closed)
    if change != Change():
        found = record(found, change, today)
    say(listings.case_text(found, today))
    if change.event:
        say(f"\n{listings.recorded_text(found, change.event, today)}", err=True)
    if closed:
        say(f"\n{listings.closed_text(found)}", err=True)


@click.command()
@click.option("--days", type=click.IntRange(0), help="Only what is overdue, or due within this many days.")
@json_option
@click.option("--out", type=_FILE, metavar="FILE", help="Write an .ics calendar, or a .csv or .xlsx sheet.")
@_force_option
@today_option
def due(days: int | None, as_json: bool, out: Path | None, force: bool, today: date) -> None:
    """The next dates of every open case, the office's apart from the other side's, the overdue first."""
    if out:
        check_ending(out, (".ics", *TABLE_FORMS), force)
    found = docket(today, days)
    if out:
        write_atomically(out, _due_file(found.dates, out.suffix.lower()), overwrite=force)
        say(f"Wrote {out}", err=True, wrap=False)
    if as_json:
        encode = json.JSONEncoder(default=written).encode
        lines = (f"{encode(dict(zip(COLUMNS, one.cells(), strict=True)))}\n" for one in found.dates)
        click.echo("".join(lines), nl=False)
    elif not out and (found.dates or not found.faults):
        say(listings.due_text(found))
    _finish(found.faults, listings.undated_text(found))


def _due_file(dates: list[Due], ending: str) -> bytes:
    if ending in TABLE_FORMS:
        return TABLE_FORMS[ending]([COLUMNS, *(one.cells() for one in dates)])
    if not dates:
        raise Refusal("Nothing is due, so there is nothing to put in a calendar.")
    from guide.present.calendar_file import as_calendar

    return as_calendar(due_events(dates))


@click.command()
@click.option("--year", type=click.IntRange(1900, 2200), help="The calendar year. By default, this one.")
@place_option
@json_option
@click.option("--out", type=_FILE, metavar="FILE", help="Write a .csv or .xlsx sheet.")
@_force_option
@today_option
def tally(
    year: int | None, place: str | None, as_json: bool, out: Path | None, force: bool, today: date
) -> None:
    """A year's complaints, discharges, notices and appeals, for the yearly storm sewer report."""
    if out:
        check_ending(out, tuple(TABLE_FORMS), force)
    found = tally_of(year or today.year, today, place)
    if out:
        rows = [(found.year, name, label, found.counts[name]) for name, label in count_labels().items()]
        sheet = TABLE_FORMS[out.suffix.lower()]([("year", "name", "what", "count"), *rows])
        write_atomically(out, sheet, overwrite=force)
        say(f"Wrote {out}", err=True, wrap=False)
    if as_json:
        click.echo(json.dumps({"year": found.year, **found.counts}))
    elif not out:
        say(listings.tally_text(found))
    _finish(
        found.faults, "This counts several places together. Add --place for one." * (len(found.places) > 1)
    )


def _finish(faults: list[str], remark: str) -> None:
    """A result that lacks a case must not pass for whole."""
    if said := paragraphs(remark, "\n".join(faults)):
        say(f"\n{said}", err=True)
    sys.exit(1 if faults else 0)
