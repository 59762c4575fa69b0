"""The model-labelled sets of tests/cases, each held to the goals."""

import json
import math
from pathlib import Path

import pytest

from grammar.values import Quantity, Unreadable
from guide.language.replies import read_reply
from knowledge.vocabulary import vocabulary
from tests.readings import read_flat

CASES = Path(__file__).parents[2] / "cases"
LICENSING = ("dechlorinated", "state_permit", "written_approval", "connection_permit")


def sets(kind):
    return pytest.mark.parametrize("path", sorted(CASES.glob(f"{kind}*.jsonl")), ids=lambda path: path.stem)


def cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def same(name, got, label, today):
    """Labels round a third of an acre to 0.3333."""
    if isinstance(got, Quantity):
        return math.isclose(
            got.amount, read_reply(vocabulary().facts[name], label, today).amount, rel_tol=2e-3
        )
    return label == (got if isinstance(got, str) else got.isoformat()[:16])


@sets("replies")
def test_replies_are_read_and_none_misread(path, today):
    misread, refused = [], []
    for case in cases(path):
        try:
            got = read_reply(vocabulary().facts[case["fact"]], case["text"], today)
        except Unreadable:
            refused += [case["text"]] * (case["value"] is not None)
        else:
            if case["value"] is None or not same(case["fact"], got, case["value"], today):
                misread.append(case["text"])
    assert not misread
    assert len(refused) <= 0.03 * len(cases(path)), refused


@sets("openings")
def test_openings_meet_the_goals(path, today):
    astray, missed, misread, stated = [], [], [], 0
    for case in cases(path):
        reading = read_flat(case["text"], today)
        accepted = case["topic"] if isinstance(case["topic"], list) else [case["topic"]]
        if reading.topics not in [(topic,) if topic else () for topic in accepted]:
            astray.append(case["text"])
        expected = case["facts"] | ({"place": case["place"]} if case.get("place") else {})
        allowed = case.get("may", {}) | expected
        got = reading.facts | ({"place": reading.whole.place} if reading.whole.place else {})
        wrong = [
            name
            for name, value in got.items()
            if (name in allowed and not same(name, value, allowed[name], today))
            or (name not in allowed and (name == "place" or (name in LICENSING and value == "yes")))
        ]
        stated += len(expected)
        missed += [(case["text"], name) for name in expected if name not in got or name in wrong]
        misread += [case["text"]] * bool(wrong)
    assert len(astray) <= 0.05 * len(cases(path)), astray
    assert len(missed) <= 0.10 * stated, missed
    assert len(misread) <= 0.02 * len(cases(path)), misread
