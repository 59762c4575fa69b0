"""What version 1 offered still works, and what it stored still opens.

Version 1 itself wrote everything in `released/`, which must never be brought up to date.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

import guide
from grammar.values import written
from guide.casework.preferences import read_preferences
from guide.casework.saved import open_saved
from guide.casework.session import Session
from guide.law.library import places
from guide.web.app import create_app
from knowledge.vocabulary import vocabulary

RELEASED = Path(__file__).with_name("released")
NAMES = dict(line.split(":") for line in (RELEASED / "names.txt").read_text(encoding="utf-8").splitlines())
# How Windows programs save a file. Version 1 read JSON only as Unicode.
WINDOWS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]


def test_every_released_name_is_still_there(run):
    def offered(heading):
        kind, *which = heading.split()
        if kind == "guide":
            ran = run(*which, "--help")
            assert ran.out.startswith(f"Usage: {heading} ")
            return re.findall(r"--[a-z]+", ran.out)
        if kind == "model":
            return getattr(guide, which[0]).model_fields
        if kind == "fact":
            fact = vocabulary().facts[which[0]]
            return [fact.kind, *fact.choices]
        if kind == "routes":
            return [route.path for route in create_app().routes]
        return places() if kind == "places" else getattr(vocabulary(), kind)

    lost = {heading: set(names.split()) - set(offered(heading)) for heading, names in NAMES.items()}
    assert {heading: names for heading, names in lost.items() if names} == {}


@pytest.fixture(params=WINDOWS)
def stored(request, home):
    shutil.copytree(RELEASED / "home", home)
    for path in home.rglob("*.*"):
        encoding = "utf-8" if (request.param, path.suffix) == ("cp1252", ".json") else request.param
        path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")


def test_saved_cases_and_the_draft_open_whole(stored, run, today):
    listed = run("saved").out
    for path in (RELEASED / "home" / "cases").iterdir():
        then, reopened = json.loads(path.read_bytes()), open_saved(path.stem, today)
        facts = {name: written(value) for name, value in reopened.case.facts.items()}
        assert (reopened.case.place, reopened.case.matter, facts) == (
            then["place"],
            then["topic"],
            then["facts"],
        )
        assert "has changed" not in reopened.preface
        assert path.stem in listed
    session = Session(today)
    session.pick("resume")
    assert (session.state.case.place, session.state.case.facts) == (
        "dobbs-ferry",
        {"substance": "pool_water"},
    )


def test_settings_open_whole(stored, run):
    assert read_preferences().place == "suamico"
    shown = run("office").out
    for setting in ("555-0100", "Monday–Friday, 8 to 4, at the clerk’s window", "Erosion permit", "Nov 11"):
        assert setting in shown


def test_a_partly_reviewed_town_keeps_its_review_its_text_and_its_numbers(stored, run, today):
    def deadline(event):
        facts = {"event": event, "event_date": "2027-03-01"}
        return guide.ask(place="mill-creek", topic="deadline", facts=facts, today=today)

    reviewed, waiting = deadline("abatement_done"), deadline("violation_notice")
    assert reviewed.values == {"cost_notice_by": "2027-04-15"}
    assert "forty-five (45) days" in reviewed.citations[0].wording
    assert (waiting.verdict, waiting.values) == ("not_covered", {})
    assert "§ 12-50" in run("show", "mill-creek", "appeals").out
    assert "deadline/appeal-a-notice" in run("place", "review", "mill-creek", "--list").out
