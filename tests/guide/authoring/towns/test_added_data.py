"""What a user's folder adds. The vocabulary is read once in a process, so these run the command afresh."""

import json
import re
import subprocess
import sys

import pytest

from guide.law import library
from tests.guide.authoring.towns.ordinances import PAGE

FACTS = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
RULES = """format = 1
[[rule]]
id = "lid"
when = "barrel_covered"
verdict = "allowed"
cite = ["discharges/B"]
say = "A barrel with a lid is fine."
[[rule]]
id = "no-lid"
when = "not barrel_covered"
verdict = "prohibited"
cite = ["discharges/A"]
say = "It needs a lid."
"""
LAYER = """format = 1
[source.oh-spills]
ref = "An invented statute"
level = "state"
basis = "printed"
title = "Spills"
summary = "Tell the state."
"""


@pytest.fixture
def add(home):
    def add(path, content):
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        (home / path).write_text(content, encoding="utf-8")

    return add


def answers(*requests):
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    call = (
        "import guide, json, sys\nfor line in sys.stdin: print(guide.ask(json.loads(line)).model_dump_json())"
    )
    ran = subprocess.run([sys.executable, "-c", call], input=lines, capture_output=True, encoding="utf-8")
    assert not ran.stderr
    return [json.loads(line) for line in ran.stdout.splitlines()]


def test_a_fact_a_choice_and_a_topic_are_added_as_data(draft, add):
    draft()
    add("facts/barrels.toml", FACTS)
    add("places/town/rules/rain_barrel.toml", RULES)
    add("facts/broken.toml", 'format = 1\n[choice.substance]\nsewage = "fine"\n')
    asked, ruled, elsewhere, unforeseen = answers(
        {"place": "town", "topic": "rain_barrel", "interview": True},
        {"place": "town", "topic": "rain_barrel", "facts": {"barrel_covered": "no"}},
        {"place": "suamico", "topic": "rain_barrel"},
        {
            "place": "suamico",
            "topic": "discharge",
            "facts": {"substance": "brewery waste", "state_permit": "yes"},
        },
    )
    assert asked["question"]["text"] == "Does the barrel have a lid?"
    assert [one["verdict"] for one in (ruled, elsewhere, unforeseen)] == [
        "prohibited",
        "not_covered",
        "not_covered",
    ]
    assert unforeseen["facts"]["substance"] == "brewery_waste"
    assert any("broken.toml: 'sewage' is taken" in one["text"] for one in ruled["findings"])


def test_a_state_layer_reaches_the_towns_that_were_started_before_it(draft, add, ask):
    draft(state="OH")
    add("layers/oh/layer.toml", LAYER)
    add(
        "layers/oh/rules/spill.toml",
        'format = 1\n[[finding]]\nid = "x"\ncite = ["oh-spills"]\nsay = "Tell Ohio."\n',
    )
    library.forget()
    said = " ".join(one.text for one in ask("spill", hazardous="no").findings)
    assert "Tell Ohio." in said
    assert "does not hold the law" not in said
