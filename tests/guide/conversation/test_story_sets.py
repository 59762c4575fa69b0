"""The model-labelled stories of tests/cases. The router learned from them, so they are no measure."""

import json
import math
from pathlib import Path

import pytest

import guide
from grammar.values import Quantity
from guide.language.replies import read_reply
from knowledge.vocabulary import vocabulary

CASES = Path(__file__).parents[2] / "cases"
KNOWN_MISSES = json.loads((CASES / "known-misses.json").read_text(encoding="utf-8"))


def same(name, got, label, today):
    fact = vocabulary().facts[name]
    got, label = read_reply(fact, got, today), read_reply(fact, label, today)
    return math.isclose(got.amount, label.amount, rel_tol=2e-3) if isinstance(got, Quantity) else got == label


def is_right(case, today):
    answer = guide.ask(place=case["place"], text=case["text"], today=today)
    answers = [one for one in (answer, *answer.also) if one.topic]

    def misreads(one, facts):
        stated = (name for name in facts if one.facts.get(name, "unknown") != "unknown")
        return any(not same(name, one.facts[name], facts[name], today) for name in stated)

    days = [str(value) for one in answers for part in (one, *one.branches) for value in part.values.values()]
    return (
        all(
            any(one.topic in ask["topic"] and not misreads(one, ask["facts"]) for one in answers)
            for ask in case["asks"]
        )
        and not any(
            one.facts.get(name) in values for one in answers for name, values in case.get("never", {}).items()
        )
        and (not case.get("urgent") or any(one.role == "urgent" for one in answer.findings))
        and all(any(day.startswith(wanted) for day in days) for wanted in case.get("dates", ()))
        and (bool(case["asks"]) or all(one.verdict in (None, "not_covered") for one in answers))
    )


@pytest.mark.parametrize("path", sorted(CASES.glob("stories-set-*.jsonl")), ids=lambda path: path.stem)
def test_no_story_is_missed_but_the_known_ones(path, today):
    cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    assert [case["id"] for case in cases if not is_right(case, today)] == KNOWN_MISSES[path.stem]
