"""Every labelled case, answered at once and by interview."""

import pytest

import guide
from knowledge.packs import place_ids
from knowledge.vocabulary import STRICTNESS, vocabulary
from tests.judge import CASES, TODAY, miss

pytestmark = pytest.mark.usefixtures("reads_only")

PLACES = sorted({case["place"] for case in CASES})
# A case with a `kind` turns on facts that are used when stated, and may never be asked.
ASKABLE = [case for case in CASES if "kind" not in case]


def ask(case, facts, interview=False):
    return guide.ask(place=case["place"], topic=case["topic"], facts=facts, today=TODAY, interview=interview)


def interviewed(case):
    """Says only what is asked, and corrects only what is shown as assumed. `told` is said unasked."""
    stated = ask(case, case["facts"]).facts
    told = case.get("told", ())
    given = {name: stated[name] for name in told}
    while True:
        answer = ask(case, given, interview=True)
        if question := answer.question:
            assert question.fact not in given
            usual = stated.get("event_date") if question.fact in vocabulary().follows else question.usual
            given[question.fact] = stated.get(question.fact, usual or "unknown")
        elif wrong := [name for name, value in answer.assumed.items() if stated.get(name, value) != value]:
            laxest = min(STRICTNESS.get(verdict, 0) for verdict in case["verdict"])
            assert STRICTNESS.get(answer.verdict, laxest) >= laxest, (
                f"{case['id']}: too lax knowing only {given}"
            )
            given[wrong[0]] = stated[wrong[0]]
        else:
            return answer, len(given) - len(told)


def test_every_place_has_cases():
    assert place_ids() == PLACES


@pytest.mark.parametrize("place", PLACES)
def test_rulings(place):
    misses = {case["id"]: miss(case, ask(case, case["facts"])) for case in CASES if case["place"] == place}
    assert {name: fault for name, fault in misses.items() if fault} == {}


@pytest.mark.parametrize("place", PLACES)
def test_interviews(place):
    results = [(case, *interviewed(case)) for case in ASKABLE if case["place"] == place]
    assert {case["id"]: fault for case, answer, _ in results if (fault := miss(case, answer))} == {}
    assert max(questions for *_, questions in results) <= 9


@pytest.mark.parametrize("place", PLACES)
def test_no_answer_is_a_dead_end(place):
    for case in (case for case in CASES if case["place"] == place):
        answer = ask(case, case["facts"])
        roles = {finding.role for finding in answer.findings}
        assert answer.next_steps and answer.office and "does not bind" in answer.notice
        if answer.verdict in ("not_covered", "unclear"):
            assert "safe_course" in roles, case["id"]
        if answer.verdict == "prohibited":
            assert roles & {"safe_course", "instead"}, case["id"]
        assert answer.verdict == "depends" or "the figure for your case" not in answer.model_dump_json()
