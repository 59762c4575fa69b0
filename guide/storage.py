"""Writes users' files whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO

from guide.errors import Refusal


@contextmanager
def atomically(path: Path, overwrite: bool = True, durable: bool = True) -> Iterator[IO[bytes]]:
    """A `durable` write also survives a power cut, at the price of waiting for the disk."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            if not overwrite and path.exists():
                raise Refusal(f"{path} exists already. Choose another name, or remove it first.")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        hint = " If another program has it open, close it." * isinstance(error, PermissionError)
        raise Refusal(f"Cannot write {path}: {error.strerror}.{hint}") from None


def write_atomically(path: Path, content: bytes, overwrite: bool = True, durable: bool = True) -> None:
    with atomically(path, overwrite, durable) as file:
        file.write(content)


def write_under_a_new_name(folder: Path, stem: str, suffix: str, content: bytes) -> Path:
    names = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    path = next(path for path in names if not path.exists())
    write_atomically(path, content, overwrite=False)
    return path
