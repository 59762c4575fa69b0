"""Where the results go, and in what form."""

import codecs
import csv
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, TextIO

from guide.batch.formula_guard import guarded
from guide.batch.grid import shown
from guide.batch.results import ResultRow, results
from guide.errors import Refusal
from guide.present.text import printable
from guide.storage import atomically, check_ending

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
SUFFIXES = (".csv", ".tsv", ".xlsx", *JSON_SUFFIXES)

# JSON allows these in a string, but some readers split lines at them.
_LINE_BREAKS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}
_SUMMARIZED = ("urgent", "warnings", "values", "assumed", "citations", "also")


def check_results_name(path: Path, source: Path | None, force: bool, as_json: bool) -> None:
    if as_json and path.suffix.lower() not in JSON_SUFFIXES:
        raise Refusal("With --json, the name after --out must end in .jsonl.")
    with suppress(OSError):
        if source and path.samefile(source):
            raise Refusal(f"{path} is the file being read. Give the results another name.")
    check_ending(path, SUFFIXES, force)


def write_file(entries: Iterable[ResultRow], path: Path, delimiter: str, force: bool) -> None:
    suffix = path.suffix.lower()
    with atomically(path, overwrite=force) as file:
        if suffix in JSON_SUFFIXES:
            _write_json(entries, file)
        elif suffix == ".xlsx":
            from guide.batch.xlsx_output import as_workbook

            file.write(as_workbook(entries))
        else:
            _write_csv(entries, file, "\t" if suffix == ".tsv" else ";" if delimiter == ";" else ",")


def write_stream(entries: Iterable[ResultRow], stream: TextIO, delimiter: str, as_json: bool) -> None:
    """Of a table, a terminal gets a summary and a pipe gets CSV."""
    if as_json:
        _write_json(entries, stream.buffer)
    elif stream.isatty():
        _write_summary(entries, stream)
    else:
        _write_csv(entries, stream.buffer, delimiter)
    stream.flush()


def _write_json(entries: Iterable[ResultRow], file: IO[bytes]) -> None:
    for entry in entries:
        if entry.answer:
            line = entry.answer.model_dump_json()
            for character, escape in _LINE_BREAKS.items():
                line = line.replace(character, escape)
            file.write(f"{line}\n".encode())
            file.flush()


def _write_csv(entries: Iterable[ResultRow], file: IO[bytes], delimiter: str) -> None:
    # Without the byte order mark, Excel garbles the section sign.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), delimiter=delimiter)
    writer.writerows([guarded(shown(cell)) for cell in entry.laid_out()] for entry in entries)


def _write_summary(entries: Iterable[ResultRow], stream: TextIO) -> None:
    notices: dict[str, None] = {}
    for entry in entries:
        if entry.answer:
            found = results(entry.answer)._asdict()
            name = f" ({entry.answer.id})" if entry.answer.id else ""
            lines = [f"{entry.label}{name}: {found['headline'] or 'No answer.'}"]
            lines += [f"  {key.capitalize()}: {found[key]}" for key in _SUMMARIZED if found[key]]
            print(printable("\n".join(lines)), file=stream, flush=True)
            notices[found["notice"]] = None
    print("", *notices, "For the whole table, add --out results.xlsx.", sep="\n", file=stream)
