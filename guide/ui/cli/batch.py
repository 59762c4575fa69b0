"""`guide batch`"""

import errno
import io
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from pathlib import Path
from typing import Any, cast

import click

from grammar.values import Unreadable
from guide.batch.output import check_results_name, write_file, write_stream
from guide.batch.results import ResultRow
from guide.batch.sources import CaseFile, Options, open_source
from guide.errors import Refusal, cause_of
from guide.ui.cli.common import Read, json_option, place_option, say, today_option, topic_option
from guide.ui.cli.encoding import encoding_option

LONG_RUN = 200
_FAILED = "with errors"


def _read_column(text: str) -> tuple[str, str]:
    heading, _, name = text.rpartition("=")
    if not heading:
        raise Unreadable(f'{text!r} is not HEADING=FACT, such as "Lot size=site_area".')
    return heading, name


@click.command()
@click.argument("file")
@json_option
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Write .xlsx, .csv, .tsv or .jsonl."
)
@click.option("--force", is_flag=True, help="Let --out replace a file.")
@today_option
@place_option
@topic_option
@click.option(
    "--column",
    type=Read("heading=fact", _read_column),
    multiple=True,
    help="Read a column as this fact. May be repeated.",
)
@click.option("--carry", metavar="HEADING", multiple=True, help="Do not read a column. May be repeated.")
@click.option("--sheet", metavar="NAME", help="The sheet that holds the cases.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="The file's decimal mark.")
@click.option("--dates", type=click.Choice(["month-first", "day-first"]), help="How to read 3/4/2027.")
@encoding_option
def batch(
    file: str,
    as_json: bool,
    out: Path | None,
    force: bool,
    today: date,
    place: str | None,
    topic: str | None,
    **options: Any,
) -> None:
    """Answer a case a row from a CSV, xlsx or JSON Lines FILE, or from JSON Lines on standard input (-).

    A row's own place, topic and today win over the options. Exits with 1 if any row has an error.
    """
    path = None if file == "-" else Path(file)
    if out:
        check_results_name(out, path, force, as_json)
    defaults = {
        key: value for key, value in {"today": today, "place": place, "topic": topic}.items() if value
    }
    tally: Counter[str] = Counter()
    try:
        with _opened(path) as stream:
            source = open_source(stream, path, Options(**options), defaults)
            for note in source.notes:
                say(note, err=True)
            entries = _watched(source, tally, may_draw=bool(out) or not sys.stdout.isatty())
            if out:
                write_file(entries, out, source.delimiter, force)
            else:
                write_stream(entries, sys.stdout, source.delimiter, as_json or not source.is_table)
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL.
            raise BrokenPipeError(errno.EPIPE, error.strerror) from None  # click ends quietly on this
        raise Refusal(f"The run stopped: {cause_of(error)}.") from None
    if path or out:
        counts = ", ".join(f"{count:,} {verdict.replace('_', ' ')}" for verdict, count in tally.most_common())
        say(f"Done: {counts or 'there were no cases'}." + f" The results are in {out}." * bool(out), err=True)
    sys.exit(1 if tally[_FAILED] else 0)


def _opened(path: Path | None) -> AbstractContextManager[io.BufferedReader]:
    if path is None:
        return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))
    try:
        return path.open("rb")
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def _watched(source: CaseFile, tally: Counter[str], may_draw: bool) -> Iterator[ResultRow]:
    """Passes the entries on, while it counts them, reports the bad ones and shows the progress."""
    entries: Iterable[ResultRow] = source.entries
    if may_draw and source.length >= LONG_RUN and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        entries = track(entries, "Answering", source.length, console=Console(stderr=True))
    for entry in entries:
        if entry.answer:
            tally[_FAILED if entry.causes else entry.answer.verdict or "without a verdict"] += 1
        for cause in entry.causes:
            say(f"{entry.label}: {cause}", err=True)
        yield entry
