"""How an answer is worded where something is assumed, unknown or out of reach."""

import random
from dataclasses import replace
from datetime import date, datetime
from fractions import Fraction

import pytest

import guide
from grammar.values import ACRE, Quantity
from guide.answers.case import Case, contradiction
from guide.answers.respond import decide, respond
from guide.law.library import Law, open_law
from guide.models import Answer
from knowledge.packs import place_ids
from knowledge.vocabulary import vocabulary

pytestmark = pytest.mark.usefixtures("reads_only")

TODAY = date(2027, 3, 10)


def ask(place, topic, interview=False, **facts):
    return guide.ask(place=place, topic=topic, facts=facts, today=TODAY, interview=interview)


def test_what_is_allowed_in_the_strict_case_is_allowed_even_then():
    assert ask("suamico", "discharge", substance="rainwater", polluted="no").headline == (
        "Allowed, even if it ends up in the street or a storm drain."
    )
    assert ask("suamico", "discharge", substance="rainwater").headline == (
        "Allowed as long as it is otherwise clean, even if it ends up in the street or a storm drain."
    )


def test_a_doubtful_dry_well_does_not_make_the_street_a_condition():
    assert ask("elm-grove", "discharge", substance="car_wash_water", washer="resident").headline == (
        "Allowed as long as the property is a home, even if it ends up in the street or a storm drain."
    )


def test_a_verdict_that_every_branch_shares_keeps_its_rules_narrower_headline():
    areas = {"site_area": "1.2 acres", "disturbed_area": "0.9 acres", "impervious_area": "0.8 acres"}
    answer = ask("elm-grove", "permit", land_use="residential", common_plan="no", **areas)
    assert (answer.verdict, answer.missing) == ("depends", ("new_impervious_area",))
    assert answer.headline.startswith("No stormwater permit needed under this article. The details depend on")


def test_even_if_is_not_said_where_another_destination_is_stricter():
    answer = ask("suamico", "discharge", substance="trash", state_permit="yes", piped="no")
    assert (
        answer.headline
        == "Allowed, on the terms of your state permit, if it ends up in the street or a storm drain."
    )


def test_an_unknown_delivery_gives_the_earliest_date_and_never_calls_it_missed():
    answer = ask(
        "suamico", "deadline", event="violation_notice", event_date="2027-03-01", served_date="unknown"
    )
    assert answer.headline.startswith("Appeal by Thu, Mar 4, 2027. That is the earliest")
    assert "may have passed" in answer.figures[0].status


def test_the_question_about_delivery_comes_with_the_earliest_date():
    answer = ask("suamico", "deadline", True, event="violation_notice", event_date="2027-03-01")
    assert (answer.question.fact, answer.values) == ("served_date", {"appeal_by": "2027-03-04"})
    assert answer.question.text.startswith("The last day is Thu, Mar 4, 2027 at the earliest.")


def test_someone_who_cannot_say_when_it_came_is_asked_for_the_date_on_it():
    answer = ask("elm-grove", "deadline", True, event="stop_work_order", served_date="unknown")
    assert answer.question.fact == "event_date"


def test_a_delivery_alone_gives_only_the_latest_that_the_date_can_be():
    answer = ask("grand-chute", "deadline", event="violation_notice", served_date="2027-03-09")
    assert (answer.values, answer.branches[0].values) == ({}, {"appeal_by": "2027-03-12"})
    assert "the latest it can be" in answer.branches[0].when


def test_hours_counted_from_a_day_name_no_hour():
    answer = ask("lake-mills", "deadline", event="rainfall", rain_depth="1 in", event_date="2027-03-09")
    assert answer.values == {"inspect_by": "2027-03-10"}
    assert "by Wed, Mar 10, 2027, at the same hour as the event on Tue, Mar 9" in answer.headline
    assert "12:00" not in answer.model_dump_json()


@pytest.mark.parametrize(
    ("state", "zone", "changes"),
    [("WI", "America/Chicago", True), ("HI", "Pacific/Honolulu", False), ("TN", None, True)],
)
def test_a_place_that_names_no_zone_takes_its_states(state, zone, changes):
    pack = open_law("suamico").pack
    law = Law(replace(pack, place=pack.place.model_copy(update={"zone": None, "state": state})))
    assert (law.zone and law.zone.key) == zone
    assert law.calendar.clocks_change(datetime(2027, 3, 13, 8), datetime(2027, 3, 14, 8)) == changes
    assert not law.calendar.clocks_change(datetime(2027, 3, 14, 8), datetime(2027, 3, 15, 8))


def test_a_partial_answer_narrows_the_branches_and_is_not_asked_again():
    answer = ask(
        "elm-grove", "buffer", True, water="unclassed_wetland", development="new", adjoining_water="none"
    )
    assert answer.question.fact == "wetland_width"
    answer = ask("elm-grove", "buffer", water="unclassed_wetland", development="new", wetland_width="200 ft")
    assert sorted(branch.values["buffer_feet"] for branch in answer.branches) == [20, 50, 75]
    assert any("wetland's class" in finding.text for finding in answer.findings)


def test_a_wetland_is_still_a_wetland_once_its_class_is_not_known():
    assert ask("elm-grove", "buffer", True, near_wetland="yes", development="new").question.fact == "water"
    answer = ask("elm-grove", "buffer", near_wetland="yes", water="unknown", development="new")
    assert [("wetland" in branch.when) for branch in answer.branches] == [True] * 3


def test_no_figure_leads_where_a_branch_has_none_to_compare():
    answer = ask("lake-mills", "penalty", violated="unknown")
    assert (answer.verdict, answer.figures) == ("depends", ())


@pytest.mark.parametrize("place", ["elm-grove", "lake-mills"])
@pytest.mark.parametrize("topic", ["water_quality", "peak_flow", "infiltration", "buffer"])
def test_with_nothing_known_every_branch_that_applies_has_a_figure(place, topic):
    branches = ask(place, topic).branches
    assert branches
    assert all(branch.figures for branch in branches if branch.verdict != "does_not_apply")


def test_what_is_known_of_the_project_settles_a_standard_with_no_question():
    answer = ask("lake-mills", "peak_flow", True, site_area="0.3 acres", common_plan="no")
    assert (answer.question, answer.verdict) == (None, "does_not_apply")
    assert not any("TR-55" in one.text or "suspended solids" in one.text for one in answer.findings)


def some_value(fact, chance):
    if fact.options:
        return chance.choice([*fact.options, "unknown"])
    if fact.kind == "date":
        return date(2027, 3, chance.randint(1, 20))
    sizes = (
        [0, ACRE // 2, ACRE, 5 * ACRE, chance.randint(1, 6 * ACRE)] if fact.kind == "area" else range(1, 99)
    )
    return Quantity(fact.kind, Fraction(chance.choice(sizes)))


@pytest.mark.parametrize("place", place_ids())
def test_a_remembered_answer_is_the_one_that_would_be_written_afresh(place):
    chance, words = random.Random(1), vocabulary()
    for topic, names in {
        "permit": ["site_area", "new_impervious_area"],
        "buffer": ["site_area", "connected_imperviousness"],
        "costs": ["site_area", "construction_cost"],
        "deadline": ["event", "event_date"],
    }.items():
        for _ in range(30):
            facts = {name: some_value(words.facts[name], chance) for name in names}
            if any(contradiction(name, value, facts) for name, value in facts.items()):
                continue
            case, interview = (
                Case(place, topic, facts, date(2027, 3, chance.randint(9, 11))),
                chance.random() < 0.3,
            )
            remembered = respond(case, interview)
            afresh = decide(open_law(place), topic, case, interview)
            assert remembered == Answer(
                place=place, topic=topic, today=case.today, facts=remembered.facts, **afresh
            )


def test_changing_one_answer_changes_no_other():
    ask("suamico", "penalty").values.clear()
    assert ask("suamico", "penalty").values["fine_min"] == 100
