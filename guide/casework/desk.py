"""One key at the counter: writes a handout or a calendar under a new name, and opens it."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from threading import Thread

from guide.answers.case import Case
from guide.casework.documents import case_calendar, case_pdf
from guide.storage import write_under_a_new_name
from knowledge.files import home

KEPT_FOR = timedelta(days=7)

_OURS = re.compile(r"\d{4}-\d\d-\d\d-[a-z0-9-]+\.(pdf|ics)")


def print_handout(case: Case) -> str:
    return _hand_over(case, case_pdf(case), ".pdf", "handout", "print")


def write_calendar(case: Case) -> str:
    return _hand_over(case, case_calendar(case), ".ics", "calendar file", "import")


def handouts_folder() -> Path:
    return home() / "handouts"


def _hand_over(case: Case, content: bytes, suffix: str, noun: str, verb: str) -> str:
    _clear_old_files()
    path = write_under_a_new_name(handouts_folder(), case.file_stem, suffix, content)
    opening = (
        f"The {noun} should open in a moment, ready to {verb}."
        if open_in_viewer(path.absolute())
        else f"The {noun} is written, but nothing here could open it. Open it yourself to {verb} it."
    )
    return f"{opening} It is kept for {KEPT_FOR.days} days at {path}"


def _clear_old_files() -> None:
    """Visitors' papers are not records. A file that someone has renamed is theirs, and stays."""
    oldest = time.time() - KEPT_FOR.total_seconds()
    for path in handouts_folder().glob("*"):
        with suppress(OSError):
            if _OURS.fullmatch(path.name) and path.stat().st_mtime < oldest:
                path.unlink()


def open_in_viewer(path: Path) -> bool:
    """Whether the system was asked to open it. The viewer is not waited for, and gets no terminal."""
    try:
        if sys.platform == "win32":
            os.startfile(path)
            return True
        on_a_desktop = (
            sys.platform == "darwin" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        )
        opener = shutil.which("open" if sys.platform == "darwin" else "xdg-open")
        if not (on_a_desktop and opener):
            return False
        silent = subprocess.DEVNULL
        viewer = subprocess.Popen(
            [opener, str(path)], stdin=silent, stdout=silent, stderr=silent, start_new_session=True
        )
    except OSError:
        return False
    Thread(target=viewer.wait, daemon=True).start()
    return True
