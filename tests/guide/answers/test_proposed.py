from datetime import date

import pytest

import guide
from grammar.values import written
from guide.language.proposed import read_proposed
from guide.present.text import answer_text
from knowledge.vocabulary import vocabulary

pytestmark = pytest.mark.usefixtures("reads_only")

TODAY = date(2027, 3, 10)
SITE = {
    "development": "new",
    "site_area": "4 acres",
    "disturbed_area": "3 acres",
    "impervious_area": "2 acres",
}
FACTS = {
    "buffer": SITE | {"water": "stream"},
    "water_quality": SITE,
    "peak_flow": SITE | {"soil_group": "b", "land_cover": "woodland"},
    "infiltration": SITE | {"connected_imperviousness": "50%", "land_use": "nonresidential"},
    "costs": SITE | {"construction_cost": "$80000"},
    "deadline": {"event": "violation_notice", "event_date": "2027-03-05"},
}


def ask(topic, **proposed):
    return guide.ask(place="elm-grove", topic=topic, facts=FACTS[topic], proposed=proposed, today=TODAY)


@pytest.mark.parametrize(
    ("topic", "name", "figure", "meets", "words"),
    [
        ("buffer", "buffer_feet", "35 ft", False, "your 35 ft is 15 ft short"),
        ("buffer", "buffer_feet", 50, True, "your 50 ft meets it"),
        ("buffer", "buffer_feet", "15 meters", False, "short"),
        ("water_quality", "tss_reduction", "72%", False, "fails by 8 points"),
        ("water_quality", "tss_reduction", 79.99, False, "fails by 0.01 points"),
        ("water_quality", "tss_reduction", 79, False, "fails by 1 point"),
        ("peak_flow", "curve_number", 58, False, "your 58 is 3 over"),
        ("peak_flow", "release_cfs_2yr", "0.6 cfs", True, "your 0.6 cfs meets it"),
        ("peak_flow", "release_cfs_2yr", 0.75, False, "0.15 cfs over"),
        ("infiltration", "infiltration_area_cap", "1%", False, "does not excuse soaking in less"),
        ("costs", "guarantee", "$90,000", False, "$10,000 short"),
        ("deadline", "appeal_by", "March 15", True, "meets it"),
        ("deadline", "appeal_by", "2027-03-17", False, "2 days late"),
    ],
)
def test_a_figure_is_held_against_its_standard(topic, name, figure, meets, words):
    answer = ask(topic, **{name: figure})
    assert not answer.errors
    assert {one.name: one.meets for one in answer.figures if one.proposed} == {name: meets}
    assert words in answer_text(answer)
    assert (answer.verdict, answer.values) == (ask(topic).verdict, ask(topic).values)


def test_a_figure_is_held_against_the_strictest_case_until_the_rest_is_known():
    answer = guide.ask(place="elm-grove", topic="buffer", facts=SITE, proposed={"buffer_feet": 60})
    (figure,) = answer.figures
    assert (answer.verdict, figure.strictest, figure.meets) == ("depends", 75, False)
    assert "15 ft short" in figure.status


def test_a_bare_day_does_not_meet_a_deadline_at_an_hour_of_that_day():
    facts = {"event": "work_starts", "event_date": "2027-04-08T09:30"}
    for given, meets in (("2027-04-06", False), ("2027-04-06T09:30", True), ("2027-04-05", True)):
        answer = guide.ask(place="dobbs-ferry", topic="deadline", facts=facts, proposed={"notify_by": given})
        assert answer.figures[0].meets is meets


def test_a_figure_with_no_standard_is_said_to_be_unchecked():
    assert "Your 72% is not checked" in answer_text(ask("buffer", tss_reduction=72))


@pytest.mark.parametrize(
    ("name", "figure", "words"),
    [
        ("bufer_feet", "35 ft", "Did you mean buffer_feet?"),
        ("permit_type", "general", "not a value that a figure can be held against"),
        ("buffer_feet", "2 acres", ""),
        ("buffer_feet", "unknown", "Give the figure itself"),
        ("buffer_feet", -5, ""),
        ("buffer_feet", "9" * 100_000, "characters"),
        ("tss_reduction", 120, "more than 100%"),
        ("curve_number", float("nan"), ""),
    ],
    ids=lambda given: str(given)[:20],
)
def test_a_figure_that_cannot_be_read_is_an_error_and_is_never_judged(name, figure, words):
    answer = ask("buffer", **{name: figure})
    assert words in answer.errors[name]
    assert all(one.meets is None for one in answer.figures)


def test_every_value_with_a_stricter_direction_can_be_proposed_and_written_back():
    for name, declared in vocabulary().values.items():
        if declared.stricter:
            text = {"date": "2027-05-03", "word": next(iter(declared.words), "")}.get(declared.kind, "12.5")
            value = read_proposed(name, text, TODAY)
            assert read_proposed(name, written(value), TODAY) == value
