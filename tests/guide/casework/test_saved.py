import json
import subprocess
import sys
from pathlib import Path

import pytest

from guide.casework.saved import open_saved, save_case
from guide.casework.session import Session
from guide.errors import Refusal

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "saved-case-format-1.json"


@pytest.fixture
def case(today):
    session = Session(today)
    session.hear("got a violation notice dated march 8 in grand chute, when must i appeal")
    return session.state.case


def test_a_case_is_saved_listed_and_reopened(run, case, today):
    name = save_case(case).name
    assert name in run("saved").out
    assert open_saved(name, today).case == case
    reopened = run(name, "--today", "2027-03-11").out
    assert "today is the last day" in reopened
    assert "has changed" not in reopened


def test_saving_twice_keeps_both(case):
    assert len({save_case(case).path, save_case(case).path}) == 2


def test_a_case_of_format_1_opens_whole(today):
    case = open_saved(str(FORMAT_1), today).case
    stored = json.loads(FORMAT_1.read_text(encoding="utf-8"))
    answer = Session(today, case=case).view.answer
    assert (answer.place, answer.topic, answer.facts) == (stored["place"], stored["topic"], stored["facts"])


def test_the_old_answer_stands_beside_the_new_once_the_rules_differ(case, today):
    path = save_case(case).path
    text = (
        path.read_text(encoding="utf-8")
        .replace("2027-03-11", "2027-03-13")
        .replace("Thu, Mar 11", "Sat, Mar 13")
    )
    path.write_text(text, encoding="utf-8")
    _, then, now = open_saved(path.stem, today).preface.split("\n")
    assert (then.startswith("Then:"), "Mar 13" in then, "Mar 11" in now) == (True, True, True)


def test_a_write_killed_midway_leaves_the_old_file_whole(case, today, run):
    path = save_case(case).path
    before = path.read_bytes()
    script = (
        "import os, sys, pathlib; from guide.storage import write_atomically;"
        "os.fsync = lambda file: os._exit(9); write_atomically(pathlib.Path(sys.argv[1]), b'{')"
    )
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert path.read_bytes() == before
    assert run("saved").out.count(path.stem) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:200], "not whole JSON"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer version"),
        (lambda text: text.replace('"grand-chute"', '"atlantis"'), "not installed"),
        (lambda text: "[]", "not a saved case"),
    ],
)
def test_a_damaged_case_is_refused_with_the_cause(case, today, change, cause):
    path = save_case(case).path
    path.write_text(change(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(Refusal, match=cause):
        open_saved(path.stem, today)
