import json
import subprocess
import sys

import pytest

from guide.ui.cli import COMMANDS
from knowledge.packs import place_ids


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(run, command):
    assert run(command, "--help").out.startswith(f"Usage: guide {command}")
    assert command in run("--help").out


def test_ask_gives_the_answer_first_with_its_section(run):
    ran = run(
        "--today", "2027-03-10", "ask", "can i pour paint down the storm drain", "--place", "Dobbs Ferry"
    )
    assert (ran.code, ran.out.startswith("✗ Not allowed."), "§ 220-5A" in ran.out) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask"], "which place"),
        (["ask", "--place", "atlantis"], "don't hold"),
        (["ask", "--fact", "piped"], "NAME=VALUE"),
        (["ask", "--today", "2027-02-30"], "not a date"),
        (["show", "suamico", "99.9"], "has no '99.9'"),
        (["tree", "suamico", "cats"], "no topic"),
        (["compare"], "Give a topic"),
        (["chekc"], "neither a command nor a saved case"),
    ],
)
def test_a_wrong_call_exits_2_with_the_cause(run, arguments, cause):
    ran = run(*arguments)
    assert (ran.code, ran.out, cause in ran.err) == (2, "", True)


def test_without_a_terminal_the_conversation_is_plain(run):
    ran = run("--place", "suamico", stdin="can i dump leaves in the street\nlaw\n\x1b[2Jquit now\n")
    assert (ran.code, "✗ Not allowed." in ran.out, "\x1b" in ran.out) == (0, True, False)


def test_places_says_what_each_text_can_answer(run):
    topics = {place["id"]: place["topics"] for place in json.loads(run("places", "--json").out)}
    assert list(topics) == place_ids()
    assert ("permit" in topics["elm-grove"], "permit" in topics["suamico"]) == (True, False)


@pytest.mark.parametrize(
    ("ref", "refs"),
    [
        ("§ 220-5b(1)", {"220-5B(1)"}),
        ("discharges/B(1)", {"220-5B(1)"}),
        ("220-16", {"220-16"}),
        ("220-17", {"220-17A", "220-17B"}),
    ],
)
def test_show_takes_a_number_or_an_id(run, ref, refs):
    assert {one["ref"] for one in json.loads(run("show", "dobbs-ferry", ref, "--json").out)} == refs


def test_section_1_is_not_section_10(run):
    assert all(
        one["ref"][5:6] != "0" for one in json.loads(run("show", "dobbs-ferry", "220-1", "--json").out)
    )


def test_an_estimated_number_is_marked_and_a_missing_one_is_not_invented(run):
    assert "§ 220-16 (number unconfirmed)" in run("show", "dobbs-ferry", "appeals").out
    assert json.loads(run("show", "grand-chute", "appeals", "--json").out)[0]["ref"] is None


def test_search_ranks_by_everyday_words_and_takes_any_text(run):
    assert json.loads(run("search", "dobbs-ferry", "dye", "testing", "--json").out)[0]["ref"] == "220-5B(3)"
    assert run("search", "dobbs-ferry", '"NEAR( * OR title:').code == 0


def test_a_tree_names_its_citations_as_text_and_as_mermaid(run):
    assert "§ 220-14" in run("tree", "dobbs-ferry", "spill").out
    chart = run("tree", "elm-grove", "permit", "--mermaid").out
    assert (chart.startswith("flowchart TD"), "at least 1 acre" in chart) == (True, True)


def test_compare_answers_in_every_place(run):
    lines = run("compare", "can i pour paint down the storm drain", "--json").out.splitlines()
    verdicts = {answer["place"]: answer["verdict"] for answer in map(json.loads, lines)}
    assert verdicts == dict.fromkeys(place_ids(), "prohibited") | {"lake-mills": "not_covered"}


def test_ask_imports_no_heavy_library():
    script = (
        "import sys, atexit; from guide.ui.cli import main;"
        "heavy = {'textual', 'typst', 'icalendar', 'starlette'};"
        "atexit.register(lambda: print(sorted(heavy & set(sys.modules))));"
        "main(['ask', '--place', 'suamico', '--topic', 'watercourse'])"
    )
    assert subprocess.run(
        [sys.executable, "-c", script], capture_output=True, encoding="utf-8"
    ).stdout.endswith("[]\n")


def test_places_names_each_chapter_that_it_lacks_once(run):
    assert run("places").out.count("Not held: Chapter 262") == 1
