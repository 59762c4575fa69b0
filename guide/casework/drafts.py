"""The draft that outlives a crash. Each conversation has its own, and holds a lock on it while it runs."""

import getpass
import json
import os
import platform
import zlib
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grammar.translation import _
from guide.casework.locks import take_lock
from guide.casework.records import Stored, particulars, read_record, state_fields
from guide.conversation.state import State
from guide.errors import Refusal
from guide.storage import write_atomically
from knowledge.files import home

if TYPE_CHECKING:
    from filelock import BaseFileLock

KEPT_FOR = timedelta(days=7)


class LeftOver(NamedTuple):
    """The draft of a conversation that was cut off."""

    path: Path
    state: State
    kept_at: datetime
    saved_as: str | None


class Draft:
    def __init__(self) -> None:
        self._path = home() / "drafts" / f"{_clerk()}-{os.urandom(6).hex()}.json"
        self._lock: BaseFileLock | None = None

    def keep(self, state: State, saved_as: str | None) -> bool:
        """A full disk must not stop the conversation."""
        fields = state_fields(state) | {
            "earlier": list(map(particulars, state.earlier)),
            "saved_as": saved_as,
        }
        with suppress(Refusal):
            self._lock = self._lock or take_lock(self._path.with_suffix(".lock"))
            write_atomically(self._path, json.dumps(fields, indent=1).encode(), durable=False)
            return True
        return False

    def take_over(self, left: LeftOver) -> None:
        """Two windows may have been offered the same draft, and only one gets it."""
        lock = take_lock(left.path.with_suffix(".lock"))
        if not lock or not left.path.exists():
            raise Refusal(_("That conversation has been resumed in another window."))
        if self.keep(left.state, left.saved_as):
            _erase(left.path, lock)

    def erase(self) -> None:
        if self._lock:
            _erase(self._path, self._lock)
            self._lock = None


def find_left_over(today: date) -> LeftOver | None:
    """This clerk's newest. `unsaved.json` is where earlier versions kept the only draft."""
    found = []
    with suppress(OSError):
        for path in (*home().glob("unsaved.json"), *(home() / "drafts").glob(f"{_clerk()}-*.json")):
            with suppress(Refusal):
                found += _left_over(path, today)
    return max(found, key=lambda left: left.kept_at, default=None)


def discard(left: LeftOver) -> None:
    with suppress(Refusal):
        if lock := take_lock(left.path.with_suffix(".lock")):
            _erase(left.path, lock)


def _left_over(path: Path, today: date) -> list[LeftOver]:
    if not (lock := take_lock(path.with_suffix(".lock"))):
        return []
    try:
        stored = read_record(Stored, path)
        if not (stored.saved_at and stored.topic):
            return []
        if path.parent != home() and datetime.now() - stored.saved_at > KEPT_FOR:
            _erase(path, lock)
            return []
        return [LeftOver(path, stored.reopened(path, today), stored.saved_at, stored.saved_as)]
    finally:
        lock.release()


def _erase(path: Path, lock: "BaseFileLock") -> None:
    with suppress(OSError):
        path.unlink(missing_ok=True)
        lock.release()
        path.with_suffix(".lock").unlink()


def _clerk() -> str:
    """A mark for this login on this machine. A container's user may have no name."""
    login = ""
    with suppress(KeyError, OSError):
        login = getpass.getuser()
    return f"{zlib.crc32(os.fsencode(f'{login}@{platform.node()}')):08x}"
