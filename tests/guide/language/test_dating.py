import json
from pathlib import Path

import pytest

import guide
from grammar.values import written
from guide.language.messages import read_message

DATED = (Path(__file__).parents[2] / "cases" / "dated.jsonl").read_text(encoding="utf-8").splitlines()


def clocks(text, today):
    return [one.stated for one in read_message(text, today).inquiries if one.topic == "deadline"]


def event_and_days(stated):
    dated = {name: written(value)[:10] for name, value in stated.facts.items() if name.endswith("_date")}
    return {"event": stated.facts.get("event"), **dated}


@pytest.mark.parametrize("case", [*map(json.loads, DATED)], ids=lambda case: case["text"][:40])
def test_each_date_belongs_to_its_own_verb(case, today):
    assert case["facts"] in [event_and_days(one) for one in clocks(case["text"], today) if not one.earliest]


@pytest.mark.parametrize(
    ("text", "earliest"),
    [
        ("the violation notice is dated March 4 or March 9, it's smudged. when must I appeal?", "2027-03-04"),
        ("my notice of violation was dated Wednesday. when must I appeal?", "2027-03-03"),
        ("He complained Feb 20 and the notice of violation followed on March 3. Appeal by?", "2027-03-03"),
        ("The notice of violation is worrying me today. How long to appeal?", "2027-03-10"),
    ],
)
def test_a_doubtful_date_counts_from_the_earliest_and_is_asked(text, earliest, today):
    answer = guide.ask(place="dobbs-ferry", text=text, today=today, interview=True)
    assert (answer.facts["event_date"], answer.question.fact) == (earliest, "event_date")
    assert any("The clock is running" in one.text for one in answer.findings)


@pytest.mark.parametrize(
    "text",
    [
        "My neighbor got a notice of violation on March 3 for his leaves. Can I put grass in the ditch?",
        "The HOA sent me a violation letter dated March 4 about my cans. Can I drain my hot tub to the road?",
        "I got a parking violation notice dated March 5. Can I drain my pool to the street?",
    ],
)
def test_anothers_paper_raises_no_clock(text, today):
    assert not clocks(text, today)


@pytest.mark.parametrize(
    "text",
    [
        "I dumped paint on February 2 and now I have a notice of violation. How long to appeal?",
        "I have a notice of violation and I only opened it on March 8. How long to appeal?",
    ],
)
def test_a_day_of_something_else_is_not_guessed_to_be_the_notices(text, today):
    assert [event_and_days(one) for one in clocks(text, today)] == [{"event": "violation_notice"}]


def test_a_designs_own_figure_is_held_against_the_standard(today):
    first = "what TSS removal for new development"
    for said in ({"text": f"{first}? we have 72% removal"}, {"text": first, "then": ["we get 72%"]}):
        answer = guide.ask(place="lake-mills", today=today, **said)
        assert [one.meets for one in answer.figures if one.name == "tss_reduction"] == [False]
