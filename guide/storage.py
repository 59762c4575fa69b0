"""Writes users' files whole or not at all."""

import os
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from grammar.prose import listed
from guide.errors import Refusal, cause_of

_PARTIAL = ".guide-partial"
_ABANDONED_AFTER = 3600
"""Seconds. A younger partial file may be another clerk's, still being written."""


class NameTaken(Refusal):
    """A file that may not be replaced is there already."""


@contextmanager
def atomically(path: Path, overwrite: bool = True, durable: bool = True) -> Iterator[IO[bytes]]:
    """A `durable` write also survives a power cut, at the price of waiting for the disk."""
    partial = path.with_name(f".{os.urandom(8).hex()}{_PARTIAL}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _sweep(path.parent)
        with partial.open("xb") as file:
            with suppress(OSError):  # There may be no file yet, or a disk that keeps no permissions.
                shutil.copymode(path, partial)
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if not overwrite:
            _claim(path)
        partial.replace(path)
    except OSError as error:
        hint = " If another program has it open, close it." * isinstance(error, PermissionError)
        raise Refusal(f"Cannot write {path}: {cause_of(error)}.{hint}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_atomically(path: Path, content: bytes, overwrite: bool = True, durable: bool = True) -> None:
    with atomically(path, overwrite, durable) as file:
        file.write(content)


def write_under_a_new_name(folder: Path, stem: str, suffix: str, content: bytes) -> Path:
    numbers = count(2)
    path = folder / f"{stem}{suffix}"
    while True:
        if not os.path.lexists(path):
            with suppress(NameTaken):
                write_atomically(path, content, overwrite=False)
                return path
        path = folder / f"{stem}-{next(numbers)}{suffix}"


def _claim(path: Path) -> None:
    """Of two processes that want one name, only one can create it."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise NameTaken(f"{path} exists already. Choose another name, or remove it first.") from None


def _sweep(folder: Path) -> None:
    """Removes what killed writes have left."""
    for partial in folder.glob(f".*{_PARTIAL}"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER:
                partial.unlink()


def check_ending(path: Path, endings: Sequence[str], force: bool) -> None:
    """Refuses the name of a file to write, before any work is done for it."""
    if path.suffix.lower() not in endings:
        raise Refusal(f"The name {path.name!r} must end in {listed(endings, 'or')}.")
    try:
        taken = path.exists()
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
    if taken and not force:
        raise Refusal(f"{path} exists already. Choose another name, or add --force to replace it.")
