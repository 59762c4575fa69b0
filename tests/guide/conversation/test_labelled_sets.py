"""The model-labelled sets of tests/cases. The reader was fitted to them, so they are no measure of it.

A case may be missed only if known-misses.json lists it.
"""

import json
import math
from pathlib import Path

import pytest

import guide
from grammar.values import UNKNOWN, Quantity, Unreadable, written
from guide.language.replies import read_reply
from knowledge.vocabulary import vocabulary

pytestmark = pytest.mark.usefixtures("reads_only")

CASES = Path(__file__).parents[2] / "cases"
KNOWN_MISSES = json.loads((CASES / "known-misses.json").read_text(encoding="utf-8"))
LICENSING = ("dechlorinated", "state_permit", "written_approval", "connection_permit")
MOST_TURNS = 24


def same(name, got, label, today):
    """Labels round a third of an acre to 0.3333."""
    if name == "place" or None in (got, label):
        return got == label
    got, label = (read_reply(vocabulary().facts[name], one, today) for one in (got, label))
    both = isinstance(got, Quantity) and isinstance(label, Quantity)
    return math.isclose(got.amount, label.amount, rel_tol=2e-3) if both else got == label


def reply_to(case, today):
    try:
        return written(read_reply(vocabulary().facts[case["fact"]], case["text"], today))
    except Unreadable:
        return None


def is_urgent(answer):
    return any(one.role == "urgent" for one in answer.findings)


def replies(case, today):
    got = reply_to(case, today)
    assert got is None or same(case["fact"], got, case["value"], today), f"misread: {case}"
    return got is not None or case["value"] is None


def traps(case, today):
    got = reply_to(case, today)
    return got in (None, UNKNOWN) or same(case["fact"], got, case["value"], today)


def openings(case, today):
    answer = guide.ask(text=case["text"], interview=True, today=today)
    expected = case["facts"] | {"place": case.get("place")}
    allowed, got = case.get("may", {}) | expected, answer.facts | {"place": answer.place}
    assert [name for name in LICENSING if got.get(name) == "yes" and name not in allowed] == [], case
    checked = [name for name in allowed if name in expected or name in got]
    routed = answer.topic in (case["topic"] if isinstance(case["topic"], list) else [case["topic"]])
    return routed and all(same(name, got.get(name), allowed[name], today) for name in checked)


def stories(case, today):
    answer = guide.ask(place=case["place"], text=case["text"], today=today)
    answers = [one for one in (answer, *answer.also) if one.topic]

    def answered(ask, one):
        stated = (name for name in ask["facts"] if one.facts.get(name, UNKNOWN) != UNKNOWN)
        rightly = all(same(name, one.facts[name], ask["facts"][name], today) for name in stated)
        return one.topic in ask["topic"] and rightly

    days = [str(value) for one in answers for part in (one, *one.branches) for value in part.values.values()]
    never = case.get("never", {})
    return (
        all(any(answered(ask, one) for one in answers) for ask in case["asks"])
        and not any(one.facts.get(name) in never[name] for one in answers for name in never)
        and case.get("urgent") in (None, is_urgent(answer))
        and all(any(day.startswith(wanted) for day in days) for wanted in case.get("dates", ()))
        and (bool(case["asks"]) or all(one.verdict in (None, "not_covered") for one in answers))
    )


def dialogues(case, today):
    planned = {fact: list(words) for fact, words in case.get("replies", {}).items()}
    said, before = [], None

    def say(words):
        said.append(words)
        return guide.ask(place=case["place"], text=said[0], then=said[1:], interview=True, today=today)

    for step in case["steps"]:
        answer = say(step["say"])
        while answer.question and answer.question.fact in vocabulary().facts and not step.get("urgent"):
            fact = answer.question.fact
            plain = step.get("facts", {}).get(fact) or answer.facts.get(fact) or answer.question.usual
            words = planned.get(fact) or [plain or UNKNOWN]
            if len(said) > MOST_TURNS:
                return False
            answer = say(words.pop(0) if len(words) > 1 else words[0])
        if not holds(step, answer, before, today):
            return False
        before = answer
    return True


def holds(step, answer, before, today):
    shown = answer.model_dump_json()
    return (
        (is_urgent(answer) or not step.get("urgent"))
        and not (step.get("unchanged") and (answer.topic, answer.facts) != (before.topic, before.facts))
        and answer.verdict in step.get("verdict", [answer.verdict])
        and all(same(name, answer.facts.get(name), one, today) for name, one in step.get("facts", {}).items())
        and answer.values.items() >= step.get("values", {}).items()
        and any(words in shown for words in step.get("shows", [""]))
    )


JUDGES = {judge.__name__: judge for judge in (replies, traps, openings, stories, dialogues)}
SETS = sorted(path for kind in JUDGES for path in CASES.glob(f"{kind}*.jsonl"))


def misses(path, today):
    judge = JUDGES[path.stem.partition("-")[0]]
    cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [case["id"] for case in cases if not judge(case, today)]


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_no_case_is_missed_but_the_known_ones(path, today):
    assert [name for name in misses(path, today) if name not in KNOWN_MISSES.get(path.stem, ())] == []
