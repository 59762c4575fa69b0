"""The faults between topics and at their edges, each in a copy of a real pack that is broken in that way."""

import json
import re
import shlex
import shutil

import pytest

from guide.law.library import forget
from knowledge.packs import place_folder


@pytest.fixture
def broken(home):
    def copy(place, file, entry=None, old="", new="", strict=True):
        """Drops the rule or finding `entry`, or else replaces `old`."""
        folder = shutil.copytree(place_folder(place), home / "places" / "copy")
        path = folder / "rules" / f"{file}.toml"
        text = path.read_text(encoding="utf-8")
        pattern = rf'(?s)\[\[\w+\]\]\nid = "{entry}"\n.*?(?=\[\[|\Z)' if entry else re.escape(old)
        text, changes = re.subn(pattern, new, text, count=1)
        assert changes
        path.write_text(text, encoding="utf-8")
        if not strict:
            particulars = (folder / "place.toml").read_text(encoding="utf-8")
            (folder / "place.toml").write_text(particulars.replace("strict = true", ""), encoding="utf-8")
        forget()

    return copy


BREAKS = {
    "unread fact in penalty: no rule reads violated": ("elm-grove", "scope", {"entry": "erosion-matter"}),
    "unread fact in penalty: violation_days is under": (
        "elm-grove",
        "penalty",
        {"old": "[ignores]", "new": "[ignores]\nviolation_days = 'No.'"},
    ),
    "disagreement in discharge: it says allowed where connection says prohibited": (
        "elm-grove",
        "discharge",
        {"entry": "piped-wastewater"},
    ),
    "disagreement in water_quality: it says applies where permit": (
        "lake-mills",
        "scope",
        {"entry": "under-an-acre"},
    ),
    "out of scope in buffer: 'buffer-stream' rests on": ("lake-mills", "scope", {"entry": "state-agency"}),
    "out of scope in erosion_control: 'stockpile-controls' rests on": (
        "lake-mills",
        "erosion_control",
        {"old": ', "erosion-large-sites/C(1)(f)"]', "new": "]"},
    ),
    "out of scope in buffer: 'under-an-acre' puts a case outside": (
        "lake-mills",
        "scope",
        {"old": 'when = "not common_plan"\n'},
    ),
    "no appeal in enforcement: 'stop-work-erosion'": (
        "lake-mills",
        "enforcement",
        {"entry": "appeal-erosion"},
    ),
    "no figure in buffer: 'buffer-earlier-standard'": (
        "lake-mills",
        "buffer",
        {"old": "unmeasured =", "new": "#"},
    ),
    "never fires in septic: 'land-that-drains-elsewhere'": (
        "dobbs-ferry",
        "septic",
        {"old": '"not drains_to_system"', "new": '"drains_to_system and not drains_to_system"'},
    ),
    "clash in costs": (
        "elm-grove",
        "scope",
        {"old": 'verdict = "does_not_apply"', "new": 'verdict = "allowed"'},
    ),
}


def checked(run, topic):
    ran = run("check", "copy", "--topic", topic)
    return ran.code, " ".join(ran.out.split())


@pytest.mark.parametrize("words", BREAKS)
def test_each_fault_fails_a_strict_place(run, broken, words):
    place, file, change = BREAKS[words]
    broken(place, file, **change)
    code, out = checked(run, re.search(r" in (\w+)", words)[1])
    assert (code, words in out) == (1, True), out


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            '["erosion-small-sites"]',
            '["erosion-small"]',
            "names 'erosion-small', which is not in the outline",
        ),
        ('id = "buffers"', 'id = "setbacks"', "is outside 'buffers', which is no scope"),
    ],
)
def test_a_misspelled_name_in_a_scope_is_found(run, broken, old, new, words):
    broken("lake-mills", "scope", old=old, new=new)
    code, out = checked(run, "report")
    assert (code, words in out) == (1, True), out


def test_a_disagreement_comes_with_a_case_that_replays(run, broken):
    broken("elm-grove", "discharge", entry="piped-wastewater")
    lines = run("check", "copy", "--topic", "discharge").out.splitlines()
    command = next(line for line in lines if "guide ask" in line)
    assert json.loads(run(*shlex.split(command)[1:], "--json").out)["verdict"] == "allowed"


def test_a_place_that_is_not_strict_is_cautioned_and_passes(run, broken):
    broken("lake-mills", "enforcement", entry="appeal-erosion", strict=False)
    code, out = checked(run, "enforcement")
    assert (code, "sound, with cautions" in out, "no appeal in enforcement" in out) == (0, True, True)


def test_a_place_with_no_rule_for_a_newer_event_passes_and_never_permits(run, broken):
    broken("suamico", "deadline", entry="refused-permit", strict=False)
    code, out = checked(run, "deadline")
    assert (code, "a choice that the guide has gained" in out) == (0, True)
    ran = run("ask", "--place", "copy", "--topic", "deadline", "--fact", "event=permit_refused", "--json")
    assert json.loads(ran.out)["verdict"] == "not_covered"
