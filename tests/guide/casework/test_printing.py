import os
import subprocess
import sys
from datetime import date
from unittest.mock import Mock

import pypdfium2
import pytest
from icalendar import Calendar

from guide.answers.case import Case
from guide.casework import printing
from guide.errors import Refusal

TODAY = date(2027, 3, 10)
NOTICE = Case("elm-grove", "deadline", {"event": "violation_notice", "event_date": date(2027, 3, 5)}, TODAY)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="stands in for the Linux opener")


@pytest.fixture(autouse=True)
def launch(monkeypatch):
    """No test starts a real viewer."""
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(printing.shutil, "which", lambda name: name)
    monkeypatch.setattr(printing.subprocess, "Popen", fake := Mock())
    return fake


def test_each_handout_gets_a_new_name_and_opens_away_from_the_terminal(launch, capfd):
    said = [printing.print_handout(NOTICE) for _ in range(2)]
    second, first = sorted(printing.handouts_folder().iterdir())
    assert [sentence.split(" at ")[-1] for sentence in said] == [str(first), str(second)]
    assert launch.call_args.args == (["xdg-open", str(second)],)
    assert {launch.call_args.kwargs[name] for name in ("stdin", "stdout", "stderr")} == {subprocess.DEVNULL}
    assert capfd.readouterr() == ("", "")


def test_the_project_topic_prints_the_sheet():
    printing.print_handout(Case("lake-mills", None, {}, TODAY).about("project"))
    (path,) = printing.handouts_folder().iterdir()
    assert "Not checked here" in pypdfium2.PdfDocument(path.read_bytes())[0].get_textpage().get_text_range()


def test_it_says_so_when_nothing_can_open_the_file(launch, monkeypatch):
    launch.side_effect = OSError
    assert "nothing here could open it" in printing.write_calendar(NOTICE)
    launch.reset_mock(side_effect=True)
    monkeypatch.delenv("DISPLAY")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert "nothing here could open it" in printing.write_calendar(NOTICE)
    launch.assert_not_called()
    path = next(printing.handouts_folder().iterdir())
    assert Calendar.from_ical(path.read_bytes()).events[0].start == date(2027, 3, 15)


def test_a_calendar_with_no_dates_is_refused_and_leaves_no_file():
    with pytest.raises(Refusal, match="nothing to put in a calendar"):
        printing.write_calendar(Case("elm-grove", "discharge", {"substance": "rainwater"}, TODAY))
    assert not printing.handouts_folder().exists()


def test_old_handouts_are_cleared_but_a_renamed_or_recent_one_stays():
    folder = printing.handouts_folder()
    folder.mkdir(parents=True)
    old, renamed = folder / "2020-01-02-suamico-spill.pdf", folder / "Smith.pdf"
    recent = folder / "2020-01-02-suamico-spill-2.pdf"
    for path in (old, renamed, recent):
        path.touch()
    for path in (old, renamed):
        os.utime(path, (0, 0))
    assert "kept for 7 days" in printing.write_calendar(NOTICE)
    assert (old.exists(), renamed.exists(), recent.exists()) == (False, True, True)
