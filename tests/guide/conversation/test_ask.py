"""`guide.ask`: the public surface, and what it does with facts that it cannot trust."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import guide
from knowledge.packs import place_ids
from knowledge.vocabulary import vocabulary

POOL = {"place": "dobbs-ferry", "topic": "discharge", "today": "2027-03-10"}
CLEAN = {"substance": "pool_water", "dechlorinated": "yes"}


def test_the_public_surface():
    assert set(guide.__all__) >= {
        "ask",
        "Request",
        "Answer",
        "Branch",
        "Checklist",
        "Citation",
        "Figure",
        "Finding",
        "Question",
    }
    assert (
        guide.ask(guide.Request(**POOL, facts=CLEAN))
        == guide.ask(POOL, facts=CLEAN)
        == guide.ask(**POOL, facts=CLEAN)
    )


def test_the_json_keeps_its_keys():
    answer = guide.ask(POOL, facts=CLEAN).model_dump(mode="json")
    assert set(answer) >= {
        *(
            "format",
            "id",
            "place",
            "topic",
            "today",
            "facts",
            "assumed",
            "errors",
            "note",
            "reading",
            "question",
            "verdict",
        ),
        *(
            "gap",
            "headline",
            "values",
            "figures",
            "findings",
            "missing",
            "branches",
            "checklists",
            "next_steps",
            "office",
        ),
        *("contact", "text_date", "notice", "citations"),
    }
    first = answer["citations"][0]
    assert (first["ref"], first["basis"], first["lines"], first["deciding"]) == (
        "220-5B(1)",
        "cross_referenced",
        [125, 125],
        True,
    )


def test_an_assumption_that_hides_a_stricter_answer_stands_in_the_headline():
    answer = guide.ask(POOL, facts=CLEAN | {"destination": "storm_system", "polluted": False})
    assert answer.headline == "Allowed, if no hose or pipe leads it there."
    assert answer.assumed["piped"] == "no"


def test_an_interview_asks_for_it_instead():
    answer = guide.ask(POOL, facts=CLEAN | {"destination": "street", "polluted": "nope"}, interview=True)
    assert (answer.question.fact, answer.question.usual, answer.verdict) == ("piped", "no", None)


def test_a_small_lot_is_not_asked_about_disturbing_an_acre():
    facts = {"site_area": "0.25 acres", "common_plan": "no"}
    answer = guide.ask(place="elm-grove", topic="permit", facts=facts, interview=True)
    assert answer.verdict == "no_permit_required"


def test_an_unreadable_fact_is_unknown_and_never_usual():
    answer = guide.ask(POOL, facts=CLEAN | {"polluted": "blue"})
    assert (answer.verdict, list(answer.errors)) == ("depends", ["polluted"])
    assert [branch.verdict for branch in answer.branches][-1] == "allowed"


def test_a_misspelled_fact_withholds_the_verdict():
    answer = guide.ask(POOL, facts=CLEAN | {"poluted": "yes"})
    assert answer.verdict is None
    assert "did you mean 'polluted'" in answer.errors["poluted"]


def test_of_two_facts_that_contradict_neither_is_trusted():
    answer = guide.ask(
        place="elm-grove", topic="permit", facts={"site_area": "0.5 acres", "disturbed_area": "2 acres"}
    )
    assert "cannot be more than the size of the site" in answer.errors["disturbed_area"]
    assert answer.verdict == "depends"


@pytest.mark.parametrize(("place", "violated"), [("dobbs-ferry", "discharge"), ("lake-mills", "erosion")])
def test_a_total_is_not_shared_where_its_fine_differs_by_branch(place, violated):
    answer = guide.ask(
        place=place, topic="penalty", facts={"violated": violated, "offense_number": "unknown"}
    )
    assert (answer.verdict, "total_max" in answer.values) == ("depends", False)
    assert all("total_max" in branch.values for branch in answer.branches)


def test_an_unknown_date_of_service_gives_the_earliest_deadline():
    facts = {"event": "violation_notice", "event_date": "2027-03-09", "served_date": "unknown"}
    answer = guide.ask(place="suamico", topic="deadline", facts=facts, today="2027-03-10")
    assert (answer.verdict, answer.values, answer.branches[0].values) == (
        "depends",
        {"appeal_by": "2027-03-12"},
        {"appeal_by": "2027-03-12"},
    )


def test_a_place_that_is_not_held_is_never_answered_with_anothers_law():
    answer = guide.ask(place="suamico", text="can i pour paint down the storm drain in Madison?")
    assert (answer.verdict, answer.place) == (None, None)
    assert "don't hold" in answer.note


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"fatcs": {}}, "request"),
        ({"facts": {"piped": []}}, "request"),
        ({"today": "soon"}, "request"),
        ({"place": "../x"}, "place"),
        ({"topic": "cats"}, "topic"),
    ],
)
def test_a_bad_request_comes_back_as_an_error(fields, key):
    answer = guide.ask(POOL | fields, id="7")
    assert (answer.id, answer.verdict, key in answer.errors) == ("7", None, True)


@pytest.mark.parametrize(
    ("place", "term", "verdict", "gap"),
    [
        ("dobbs-ferry", "illicit discharges", "applies", None),
        ("elm-grove", "BMP", "applies", None),
        ("suamico", "illicit discharge", "not_covered", "missing"),
        ("dobbs-ferry", "banana", "not_covered", "outside"),
    ],
)
def test_definitions(place, term, verdict, gap):
    answer = guide.ask(place=place, topic="definition", facts={"term": term})
    assert (answer.verdict, answer.gap) == (verdict, gap)


@given(st.data())
def test_any_facts_give_a_question_or_a_verdict(data):
    words = vocabulary()
    topic = data.draw(st.sampled_from(sorted(words.topics)))
    replies = [
        "unknown",
        "0",
        "3",
        "0.5 acres",
        "9 acres",
        "12%",
        "4 ft",
        "$900",
        "2027-07-03",
        "2027-12-31T23:30",
        "0.2 in/hr",
    ]
    facts = {
        name: data.draw(
            st.none()
            | st.sampled_from(
                [*words.facts[name].options, "unknown"] if words.facts[name].options else replies
            )
        )
        for name in words.topics[topic].facts
    }
    interview = data.draw(st.booleans())
    answer = guide.ask(
        place=data.draw(st.sampled_from(place_ids())), topic=topic, facts=facts, interview=interview
    )
    assert bool(answer.question) != bool(answer.verdict)
    assert interview or answer.verdict
    assert bool(answer.branches) == (answer.verdict == "depends")
