"""One key at the counter: writes a handout, a calendar or a letter under a new name, and opens it."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from threading import Thread

from grammar.translation import _
from guide.answers.case import Case
from guide.casework.documents import bilingual_pdf, case_calendar, case_pdf
from guide.casework.letters.drafting import RESIDENTS_KINDS, draft_letter, letter_file, only_kind
from guide.casework.records import Stored
from guide.present.text import paragraphs
from guide.storage import write_under_a_new_name
from knowledge.files import home

KEPT_FOR = timedelta(days=7)

_OURS = re.compile(r"\d{4}-\d\d-\d\d-[a-z0-9-]+\.(pdf|ics|docx)")


def print_handout(case: Case, both: bool = False) -> str:
    return _hand_over(
        _write(case.file_stem, ".pdf", bilingual_pdf(case) if both else case_pdf(case)),
        _("The handout should open in a moment, ready to print."),
        _("The handout is written, but nothing here could open it. Open it yourself to print it."),
    )


def write_calendar(case: Case) -> str:
    return _hand_over(
        _write(case.file_stem, ".ics", case_calendar(case)),
        _("The calendar file should open in a moment, ready to import."),
        _("The calendar file is written, but nothing here could open it. Open it yourself to import it."),
    )


def write_letter(stored: Stored, kind: str | None, today: date, ticked: Collection[int]) -> str:
    """In both forms. A visitor's letter opens as a PDF, to print, and the office's own in Word, to finish."""
    kind = kind or only_kind(stored, today)
    letter = draft_letter(stored, kind, today, ticked=ticked)
    endings = (".pdf", ".docx") if kind in RESIDENTS_KINDS else (".docx", ".pdf")
    first, second = (_write(f"{today}-{kind}", ending, letter_file(letter, ending)) for ending in endings)
    where = _hand_over(
        first,
        _("The letter should open in a moment. It is a draft, to fill in and sign."),
        _("The letter is written, but nothing here could open it. It is a draft, to fill in and sign."),
    )
    return paragraphs(
        " · ".join(filter(None, (letter.title, stored.label))),
        "\n".join([where, _("The same letter is also at {path}").format(path=second)]),
    )


def handouts_folder() -> Path:
    return home() / "handouts"


def _write(stem: str, suffix: str, content: bytes) -> Path:
    _clear_old_files()
    return write_under_a_new_name(handouts_folder(), stem, suffix, content)


def _hand_over(path: Path, if_opened: str, if_not: str) -> str:
    kept = _("It is kept for {days} days at {path}").format(days=KEPT_FOR.days, path=path)
    return f"{if_opened if open_in_viewer(path.absolute()) else if_not} {kept}"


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
