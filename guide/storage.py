"""Writes users' files whole or not at all."""

import os
from pathlib import Path

from guide.errors import Refusal


def write_atomically(path: Path, content: bytes, overwrite: bool = True, durable: bool = True) -> None:
    """A `durable` write also survives a power cut, at the price of waiting for the disk."""
    if not overwrite and path.exists():
        raise Refusal(f"{path} exists already. Choose another name, or remove it first.")
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
