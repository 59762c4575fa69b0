"""Keeps apart the clerks who share a data folder. The system frees a lock when its process dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from guide.errors import Refusal

if TYPE_CHECKING:
    from filelock import BaseFileLock

LONGEST_WAIT = 30


def take_lock(path: Path, seconds: float = 0) -> "BaseFileLock | None":
    """None while another holds it."""
    from filelock import FileLock, Timeout

    # Clerks with logins of their own must all be able to open the file.
    lock = FileLock(path, mode=0o666, thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(seconds, poll_interval=0.005)
    except Timeout:
        return None
    except OSError as error:
        raise Refusal(f"Cannot write in {path.parent}: {error.strerror}.") from None
    return lock


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """For choosing a free name, or reading a file to write it back. Plain reading needs no lock."""
    if not (lock := take_lock(folder / ".lock", LONGEST_WAIT)):
        raise Refusal(f"Someone else has been writing in {folder} for {LONGEST_WAIT} seconds. Try again.")
    try:
        yield
    finally:
        lock.release()
