"""Checks the name of a file to write, before any work is done for it."""

from collections.abc import Sequence
from pathlib import Path

from guide.errors import Refusal
from guide.rules.cells import listed


def check_ending(path: Path, endings: Sequence[str], force: bool) -> None:
    if path.suffix.lower() not in endings:
        raise Refusal(f"The name {path.name!r} must end in {listed(list(endings), 'or')}.")
    try:
        taken = path.exists()
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
    if taken and not force:
        raise Refusal(f"{path} exists already. Choose another name, or add --force to replace it.")
