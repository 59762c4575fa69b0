import json
from datetime import date
from pathlib import Path

import pytest

from grammar.values import Unreadable, quantity, written
from guide.answers.case import Case
from guide.conversation.state import State
from guide.conversation.turns import hear
from guide.language.limits import LONGEST_MESSAGE
from guide.language.places import read_place
from guide.language.topics import read_topic
from knowledge.vocabulary import vocabulary
from tests.readings import read_flat

pytestmark = pytest.mark.usefixtures("reads_only")

KNOWN = {
    "discharge": {"substance": "pool_water"},
    "permit": {"site_area": quantity(4, "acres"), "disturbed_area": quantity(1, "acres")},
    "deadline": {"event": "violation_notice", "event_date": date(2027, 3, 1)},
    "penalty": {"violation_days": quantity(3)},
    "connection": {"drain": "sump_pump"},
    "spill": {"hazardous": "yes"},
    "buffer": {"water": "stream"},
}
PROBES = (Path(__file__).parents[2] / "cases" / "probes.jsonl").read_text(encoding="utf-8").splitlines()
LICENSING = ("dechlorinated", "state_permit", "written_approval", "connection_permit")
NEWER_TOPICS = {
    "report": "how do I report my neighbor for dumping oil",
    "septic_upkeep": "how often must I pump my septic tank",
    "enforcement": "can they issue a stop work order",
    "submittals": "what do I submit with the stormwater permit application",
    "erosion_control": "what erosion controls do I need",
    "after_permit": "can I extend my permit",
    "relief": "can I get a variance from the buffer",
    "jurisdiction": "is my address covered",
    "infiltration_site": "can I infiltrate near a sinkhole",
    "site_design": "how many tree islands for 60 stalls",
    "pollution_prevention": "what must a business do to prevent pollution",
    "industrial_user": "am I an industrial user",
    "sewer_district": "can we build a lift station",
}


def facts(reading):
    return {name: written(value) for name, value in reading.facts.items()}


@pytest.mark.parametrize(("topic", "text"), NEWER_TOPICS.items())
def test_a_narrow_topic_is_reached_by_its_own_cue(topic, text, today):
    assert read_flat(text, today).topics == (topic,)


def test_every_topic_is_read_by_name_and_title():
    for name, topic in vocabulary().topics.items():
        assert {read_topic(text) for text in (name, name.replace("_", " ").upper(), topic.title)} == {name}
    with pytest.raises(Unreadable, match="no topic of that name"):
        read_topic("fences")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "4 acre lot, disturbing 30k sq ft, permit?",
            {"site_area": "4 acres", "disturbed_area": "30000 sq ft"},
        ),
        ("not pool water, just rain. ok in the ditch?", {"substance": "rainwater"}),
        ("can I drain my salt-water pool", {"substance": "pool_water", "polluted": "yes"}),
        ("got the violation notice today, how long to appeal", {"served_date": "2027-03-10"}),
        ("we got the go-ahead and start digging friday, when do we notify", {"event_date": "2027-03-12"}),
    ],
)
def test_each_fact_is_tied_to_its_words(text, expected, today):
    assert facts(read_flat(text, today)).items() >= expected.items()


@pytest.mark.parametrize(
    "text",
    [
        "can I drain my pool, it hasn't been dechlorinated",
        "can I drain my pool, not sure if the chlorine is gone",
        "do I have to dechlorinate my pool before I drain it",
        "does the pool need to be dechlorinated to go in the street",
        "must pool water be dechlorinated for the storm drain",
        "how do I get the chlorine out so I can drain my pool",
        "can I drain my pool to the street, the chlorine is almost gone",
        "can I drain my pool to the street, I think the chlorine is gone",
        "I added no chlorine this week, can I drain my pool",
        "I haven't chlorinated the pool this week, can I drain it",
        "it hasn't been shocked since Monday, can I drain my pool",
        "it's had no chlorine for a week, can I drain my pool",
        "the store had no chlorine, can I drain my pool",
        "do we need a WPDES permit to send process water to the creek",
        "we applied for our state permit, can process water go to the creek",
        "how do I get written approval to drain my pool",
        "we don't have a connection permit, can the sump hose go to the storm drain",
    ],
)
def test_what_would_license_a_discharge_is_never_taken_unstated(text, today):
    found = read_flat(text, today).facts
    assert found
    assert "yes" not in map(found.get, LICENSING)


@pytest.mark.parametrize("probe", [*map(json.loads, PROBES)], ids=lambda probe: probe["text"])
def test_a_probe_is_read_with_no_license_or_place_beyond_its_label(probe, today):
    after = probe.get("after")
    reading = read_flat(probe["text"], today, after, KNOWN.get(after, {}))
    found = facts(reading) | {"place": reading.whole.place, "foreign": reading.whole.foreign_place and "yes"}
    expected = {"place": None, "foreign": None} | probe.get("facts", {})
    assert found.items() >= expected.items()
    assert [name for name in LICENSING if found.get(name) == "yes" and name not in expected] == []
    if "topics" in probe:
        assert reading.topics in [(topic,) if topic else () for topic in probe["topics"]]
    assert reading.unchanged or "again" not in probe
    assert found.keys().isdisjoint([*probe.get("unread", ()), *probe.get("doubts", ())])
    assert reading.doubts.keys() >= {*probe.get("doubts", ())}


def test_both_dates_of_a_notice_are_read_while_a_question_is_open(today):
    reading = read_flat("it's dated 3/4 but i got it 3/6", today, "deadline")
    assert facts(reading) == {"event_date": "2027-03-04", "served_date": "2027-03-06"}


@pytest.mark.parametrize("text", ["if i dechlorinate it first", "once it's dechlorinated"])
def test_only_a_supposition_may_suppose_a_license(text, today):
    assert not read_flat(text, today, "discharge", KNOWN["discharge"]).facts


def test_a_place_nearby_is_taken_only_to_ask_how_far_its_rules_reach(today):
    assert read_flat("does the ordinance apply outside lake mills", today).whole.place == "lake-mills"
    assert "place" in read_flat("can I drain my pool outside lake mills", today).doubts


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("how close to a wetland can I build", "water"),
        ("violation notice dated feb 30, when is the appeal due", "event_date"),
        ("disturbing under an acre, do I need a permit", "disturbed_area"),
        ("pool to the street in elm grove or suamico", "place"),
    ],
)
def test_what_has_two_readings_or_none_is_a_doubt(text, name, today):
    reading = read_flat(text, today)
    assert reading.doubts[name]
    assert name not in reading.facts


@pytest.mark.parametrize(
    ("topic", "text", "topics", "expected"),
    [
        ("discharge", "no, and it goes through a hose", (), {"piped": "yes"}),
        ("discharge", "what if it goes to the lawn", (), {"destination": "own_land"}),
        ("discharge", "what's the fine?", ("penalty",), {}),
        ("discharge", "by when?", ("deadline",), {}),
        ("discharge", "what about Elm Grove?", (), {}),
        ("permit", "actually it's 2 acres", (), {"disturbed_area": "2 acres"}),
        ("permit", "no, the site is 6 acres", (), {"site_area": "6 acres"}),
        ("permit", "what's the fee?", ("costs",), {}),
        ("deadline", "actually it was march 3", (), {"event_date": "2027-03-03"}),
        ("deadline", "I got it yesterday", (), {"served_date": "2027-03-09"}),
        ("deadline", "my lawyer is away on march 20", (), {}),
        ("penalty", "make that two weeks", (), {"violation_days": "14"}),
    ],
)
def test_a_later_turn(topic, text, topics, expected, today):
    reading = read_flat(text, today, topic, KNOWN[topic])
    assert (reading.topics, facts(reading), reading.whole.outside) == (topics, expected, None)


@pytest.mark.parametrize(
    ("text", "outside", "about_stormwater"),
    [
        ("do I need a fence permit", "fences", False),
        ("who won the game", "", False),
        ("are rain barrels encouraged", None, True),
        ("hi, I live in Suamico", None, False),
    ],
)
def test_a_message_with_no_topic(text, outside, about_stormwater, today):
    reading = read_flat(text, today)
    assert (reading.topics, reading.whole.outside, reading.whole.unrouted) == ((), outside, about_stormwater)


@pytest.mark.parametrize(
    "name",
    ["Town of Lake Mills", "Lake Mills, Iowa", "Little Suamico", "village of Howard", "madison", "Peoria"],
)
def test_a_place_that_we_do_not_hold_is_never_taken_for_ours(name, today):
    reading = read_flat(f"can I drain my pool in {name}?", today)
    assert (reading.whole.place, reading.whole.foreign_place) == (None, name)
    with pytest.raises(Unreadable, match="don't hold"):
        read_place(name)


@pytest.mark.parametrize(
    "text", ["lake-mills", "Lake Mills, WI", "City of Lake Mills", "lake mils", "lakemills"]
)
def test_a_place_is_read(text):
    assert read_place(text) == "lake-mills"


@pytest.mark.parametrize("text", ["yes", "I don't know", "my house", "123"])
def test_words_that_name_no_place_are_told_so(text):
    with pytest.raises(Unreadable, match="don't see the name of a place"):
        read_place(text)


def test_a_message_past_the_limit_is_refused(today):
    assert read_flat("drain my pool ".ljust(LONGEST_MESSAGE, "x"), today).topics == ("discharge",)
    turn = hear(State(Case(None, None, {}, today)), "x" * (LONGEST_MESSAGE + 1))
    assert turn.refused
    assert "6,000 at most" in turn.remark
