"""Each kind of fault, in a pack that is broken in just that way."""

import json
import shlex

import pytest

from guide.law.library import forget
from knowledge.packs import place_ids
from knowledge.vocabulary import vocabulary

PLACE = """format = 1
name = "Testville"
government = "Village of Testville"
state = "WI"
chapter = "Chapter 1"
covers = "tests"
office = "Clerk"
"""
OUTLINE = """format = 1
section.law = { heading = "The law", number = "1-1", basis = "printed" }
provision.law = { ref = "1-1", lines = [1, 1], title = "The law", summary = "It decides." }
"""


def rule(name, when="always", verdict="applies", more=""):
    keys = {"id": name, "when": when, "verdict": verdict, "cite": ["law"], "say": "So."}
    return "\n".join(["[[rule]]", *(f"{key} = {json.dumps(value)}" for key, value in keys.items()), more, ""])


@pytest.fixture
def town(home):
    def write(*rules, outline=OUTLINE):
        folder = home / "places" / "testville"
        (folder / "rules").mkdir(parents=True, exist_ok=True)
        others = [topic for topic in vocabulary().topics if topic != "permit"]
        rest = f"topics = {json.dumps(others)}\n" + rule("no", verdict="not_covered", more='gap = "outside"')
        files = {
            "place": PLACE,
            "outline": outline,
            "rules/rest": f"format = 1\n{rest}",
            "rules/permit": "format = 1\n" + "".join(rules),
        }
        for name, text in files.items():
            (folder / f"{name}.toml").write_text(text, encoding="utf-8")
        forget()

    return write


@pytest.mark.parametrize("place", place_ids())
def test_our_places_are_sound(run, place):
    ran = run("check", place)
    assert ran.code == 0, ran.out


def test_a_sound_pack_passes(run, town):
    town(
        rule("big", "site_area >= 1 acre", "permit_required"),
        rule("small", "site_area < 1 acre", "no_permit_required"),
    )
    ran = run("check", "testville")
    assert (ran.code, "1 of 1 provisions accounted for" in ran.out) == (0, True)


def test_a_gap_at_the_threshold_comes_with_a_case_that_replays(run, town):
    town(
        rule("big", "site_area > 1 acre", "permit_required"),
        rule("small", "site_area < 1 acre", "no_permit_required"),
    )
    ran = run("check", "testville")
    command = next(line for line in ran.out.splitlines() if "guide ask" in line)
    assert (ran.code, "gap in permit" in ran.out, "site_area=1 acre" in command) == (1, True, True)
    assert json.loads(run(*shlex.split(command)[1:], "--json").out)["verdict"] == "not_covered"


LATER = 'values.expires_on = "min(30 days after event_date, building_permit_ends)"'
BROKEN = {
    "clash in permit: 'a' says allowed": [
        rule("a", verdict="allowed"),
        rule("b", "common_plan", "does_not_apply"),
    ],
    "different values for permit_type": [
        rule("a", more='values.permit_type = "general"'),
        rule("b", "common_plan", more='values.permit_type = "special"'),
    ],
    "'b' has a condition that nothing meets": [
        rule("a"),
        rule("b", "disturbed_area > 2 acres and site_area < 1 acre"),
    ],
    "'a' is always overridden": [rule("a"), rule("b", more='overrides = ["a"]')],
    "'a' is always outranked": [rule("a"), rule("b", verdict="prohibited")],
    "override cycle": [rule("a", more='overrides = ["b"]'), rule("b", more='overrides = ["a"]')],
    "idle question in permit: common_plan": [rule("a", "common_plan"), rule("b", "not common_plan")],
    "risky assumption in permit: building_permit_ends": [rule("a", more=LATER)],
    "speaks of permit_fee": [rule("a", more='headline = "Pay {permit_fee}"')],
    "worked out from itself": [rule("a", more='values.permit_fee = "2 * permit_fee"')],
}


@pytest.mark.parametrize("words", BROKEN)
def test_each_fault_is_found_with_a_case(run, town, words):
    town(*BROKEN[words])
    ran = run("check", "testville")
    assert (ran.code, words in ran.out, "guide ask --place testville --topic permit" in ran.out) == (
        1,
        True,
        True,
    ), ran.out


def test_a_provision_that_nothing_cites_is_reported(run, town):
    town(
        rule("a"),
        outline=OUTLINE + 'provision."law/B" = { lines = [2, 2], title = "More", summary = "More." }',
    )
    ran = run("check", "testville")
    assert (ran.code, "unaccounted: 'law/B'" in ran.out, "1 of 2 provisions" in ran.out) == (1, True, True)


UNLOADABLE = {
    "cites 'nowhere'": rule("a").replace('["law"]', '["nowhere"]'),
    "overrides 'ghost'": rule("a", more='overrides = ["ghost"]'),
    "did you mean 'site_area'": rule("a", "site_aria > 1 acre"),
    "site_area is an area, but is compared with a length": rule("a", "site_area > 5 ft"),
    "is not a choice of project": rule("a", "project is dancing"),
    "it ends too soon": rule("a", "common_plan and"),
    "cannot combine money and an area": rule("a", more='values.permit_fee = "$5 + site_area"'),
    "no such key": rule("a", more="colour = 1"),
    "goes wrong": rule("a", "__import__('os')"),
    "two rules": rule("a") + rule("a"),
}


@pytest.mark.parametrize("cause", UNLOADABLE)
def test_a_pack_that_cannot_load_names_the_file_the_rule_and_the_cause(run, town, cause):
    town(UNLOADABLE[cause])
    for ran, code in (
        (run("check", "testville"), 1),
        (run("ask", "--place", "testville", "--topic", "permit"), 2),
    ):
        assert ran.code == code
        assert all(words in ran.out + ran.err for words in ("permit.toml", "rule 'a'", cause))


def test_a_file_that_is_not_toml_is_named_with_its_line(run, town):
    town("[[rule]\n")
    assert "permit.toml: not valid TOML" in run("check", "testville").out
