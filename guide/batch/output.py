"""Where the results go, and in what form."""

import codecs
import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, TextIO

from guide.batch.results import Entry
from guide.errors import Refusal
from guide.storage import atomically

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
SUFFIXES = (".csv", ".tsv", ".xlsx", *JSON_SUFFIXES)

# JSON allows these in a string, but some readers split lines at them.
_LINE_BREAKS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def write_json(entries: Iterable[Entry], file: IO[bytes]) -> None:
    for entry in entries:
        if entry.answer:
            line = entry.answer.model_dump_json()
            for character, escape in _LINE_BREAKS.items():
                line = line.replace(character, escape)
            file.write(f"{line}\n".encode())
            file.flush()


def check_target(path: Path, source: Path | None, force: bool, as_json: bool) -> None:
    if as_json and path.suffix.lower() not in JSON_SUFFIXES:
        raise Refusal("With --json, the name after --out must end in .jsonl.")
    if path.suffix.lower() not in SUFFIXES:
        raise Refusal(f"The name after --out must end in one of {', '.join(SUFFIXES)}.")
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that the system refuses)
        if source and source.exists() and path.samefile(source):
            raise Refusal(f"{path} is the file being read. Give the results another name.")
        if not force:
            raise Refusal(f"{path} exists already. Choose another name, or add --force to replace it.")


def write_file(entries: Iterable[Entry], path: Path, delimiter: str, force: bool) -> None:
    from guide.batch.writers import write_csv, write_xlsx

    suffix = path.suffix.lower()
    with atomically(path, overwrite=force) as file:
        if suffix in JSON_SUFFIXES:
            write_json(entries, file)
        elif suffix == ".xlsx":
            write_xlsx(entries, file)
        else:
            file.write(codecs.BOM_UTF8)  # Without it, Excel garbles the section sign.
            write_csv(entries, file, "\t" if suffix == ".tsv" else ";" if delimiter == ";" else ",")


def write_stream(entries: Iterable[Entry], stream: TextIO, delimiter: str, as_json: bool) -> None:
    """Of a table, a terminal gets a summary and a pipe gets CSV."""
    if as_json:
        write_json(entries, stream.buffer)
        return
    from guide.batch.writers import write_csv, write_summary

    if stream.isatty():
        write_summary(entries, stream.buffer)
    else:
        write_csv(entries, stream.buffer, delimiter)
    stream.buffer.flush()
