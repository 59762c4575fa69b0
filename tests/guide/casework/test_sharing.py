"""Real processes on one data folder."""

import subprocess
import sys

from guide.casework.saved import named_case, read_shelf
from guide.casework.session import Session

TURNS = 25
CLERK = f"""
import sys
from datetime import date, timedelta
from guide.casework.recording import Change, record
from guide.casework.saved import named_case, read_shelf, save_case

clerk, today, shared = int(sys.argv[1]), date(2027, 3, 10), named_case("shared")
case = shared.stored.as_case(today)
print("ready", flush=True)
input()
for turn in range({TURNS}):
    own = save_case(case, "same label")
    record(own, Change(notes=(f"{{clerk}} {{turn}}",)), today)
    event = "site_inspected", today + timedelta(2 * turn + clerk)
    record(shared, Change(notes=(f"{{clerk}} {{turn}}",), event=event), today)
    assert not read_shelf().faults
"""
TALKING = """
from datetime import date
from guide.casework.session import Session

session = Session(date(2027, 3, 10))
session.hear("can i drain my pool in suamico")
print("ready", flush=True)
input()
"""


def started(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_two_clerks_at_once_lose_no_case_note_or_event(save):
    save("shared", "dobbs-ferry", "report")
    with started(CLERK, "0") as first, started(CLERK, "1") as second:
        assert first.stdout.readline() == second.stdout.readline() == "ready\n"
        for clerk in (first, second):
            print(file=clerk.stdin, flush=True)
    assert first.returncode == second.returncode == 0
    every = sorted(f"{clerk} {turn}" for clerk in (0, 1) for turn in range(TURNS))
    own = [one.stored for one in read_shelf().cases if one.stored.label == "same label"]
    assert sorted(note.text for stored in own for note in stored.notes) == every
    assert len(own) == 2 * TURNS
    shared = named_case("shared").stored
    assert (sorted(note.text for note in shared.notes), len(shared.events)) == (every, 2 * TURNS)


def test_a_draft_is_offered_once_its_process_has_died_and_not_before(today):
    def offered():
        session = Session(today)
        session.close()
        return session.view.options[-1].value == "resume"

    with started(TALKING) as clerk:
        assert clerk.stdout.readline() == "ready\n"
        assert not offered()
        clerk.kill()
    assert offered()
