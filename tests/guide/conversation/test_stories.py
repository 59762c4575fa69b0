"""What a whole story must get, whatever it asks."""

import pytest

import guide
from guide.language.limits import LONGEST_MESSAGE

pytestmark = pytest.mark.usefixtures("reads_only")

NOTICE = "We got a notice of violation dated March 9 about our sump hose, and it came the same day."


@pytest.fixture
def say(today):
    def say(text, *then, place="suamico", interview=False):
        return guide.ask(place=place, text=text, then=then, interview=interview, today=today)

    return say


def said(answer, role):
    return " ".join(one.text for one in answer.findings if one.role == role)


@pytest.mark.parametrize("place", ["suamico", None])
@pytest.mark.parametrize(
    "text",
    [
        "emergency",
        "911",
        "I want to report gasoline running into a storm drain",
        "my basement smells like a gas station",
        "there is a hissing noise and a smell of rotten eggs by the curb",
        "I live in Peoria and diesel is pouring into the creek",
        "a boy fell into the culvert",
        "diesel is leaking into the ditch. " + "x " * LONGEST_MESSAGE,
    ],
    ids=lambda text: text[:30],
)
def test_danger_gets_its_number_first_and_before_any_refusal(text, place, say):
    first = say(text, place=place).findings[0]
    assert (first.role, "911" in first.text) == ("urgent", True)


def test_danger_at_a_later_turn_leaves_the_case_as_it_was(say):
    answer = say("can I drain my pool to the street", "wait, I smell gas", interview=True)
    assert "Don't use a flame" in said(answer, "urgent")
    assert answer.facts["substance"] == "pool_water"


@pytest.mark.parametrize(
    "text",
    [
        "There is no smell and no sheen, it is only clear sump water. Can it go to the ditch by the road?",
        "We had an oil spill six years ago and it was all cleaned up. Can our sump pump go to the ditch?",
    ],
)
def test_a_denied_or_long_closed_event_raises_nothing(text, say):
    assert not said(say(text), "urgent")


@pytest.mark.parametrize("interview", [True, False])
def test_a_notice_shows_its_last_day_though_something_else_is_asked(interview, say):
    answer = say(f"{NOTICE} What could the fine be?", interview=interview)
    assert answer.topic == "penalty"
    assert "Mar 12" in said(answer, "warning")
    assert [one.values for one in answer.also] == [{"appeal_by": "2027-03-12"}]


def test_a_parking_ticket_starts_no_clock(say):
    answer = say("I got a parking ticket on March 9 outside the library. How long do I have to appeal it?")
    assert (answer.verdict, answer.also) == (None, ())
    assert "can't help" in answer.note


def test_each_question_has_its_own_facts_and_is_taken_up_in_turn(say):
    text = (
        "Can I drain my pool to the ditch? It still has chlorine. And can my sump pump go to the ditch too?"
    )
    answer = say(text)
    assert (answer.verdict, answer.facts["substance"]) == ("prohibited", "pool_water")
    assert [(one.facts["substance"], one.facts.get("dechlorinated")) for one in answer.also] == [
        ("sump_pump_water", None)
    ]
    then = say(text, "next")
    assert (then.facts["substance"], then.also) == ("sump_pump_water", ())


def test_a_mild_subject_does_not_hide_a_stricter_one(say):
    answer = say(
        f"Our pool is full and my husband just shocked it. {NOTICE} Can we siphon it down the driveway?"
    )
    siphoning = next(one for one in (answer, *answer.also) if one.topic == "discharge")
    assert siphoning.facts.get("substance") == "pool_water" or "substance" in siphoning.missing


def test_an_earlier_case_can_be_returned_to(say):
    answer = say(f"{NOTICE} When must I appeal?", "can I rake leaves into the ditch", "ok back to the notice")
    assert answer.values == {"appeal_by": "2027-03-12"}


def test_a_witness_is_told_how_to_report(say):
    answer = say("My neighbor keeps raking his leaves into the ditch and I am tired of it. Is he allowed to?")
    assert answer.role == "witness"
    assert "tell the" in " ".join(answer.next_steps).lower()
    assert not said(answer, "instead")


def test_staff_are_told_the_offices_own_date(say):
    text = "I am the village clerk. We got a resident's appeal on March 1. When must we hold the hearing?"
    answer = say(text, place="dobbs-ferry")
    assert answer.role == "staff"
    assert answer.next_steps[0].startswith("The office's own date")


def test_a_section_is_shown_or_said_to_be_lacking(say):
    assert say("What does 220-5B say?", place="dobbs-ferry").reading[0].ref.startswith("220-5B")
    lacking = say("What does section 220-99 say?", place="dobbs-ferry")
    assert ("220-99" in lacking.note, lacking.reading) == (True, ())


def test_words_that_wait_for_a_place_are_taken_up_with_it(say):
    answer = say("What does section 220-5B say?", "Dobbs Ferry", place=None, interview=True)
    assert answer.reading[0].ref.startswith("220-5B")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (
            "The storm drain out front is clogged and the street floods every time it rains. Who fixes that?",
            "Tell the",
        ),
        ("Are there any past violations on file for the house we are buying?", "no records"),
    ],
)
def test_what_no_ordinance_decides_is_referred_to_the_office(text, note, say):
    answer = say(text)
    assert (note in answer.note, answer.verdict) == (True, None)


def test_unclear_words_are_offered_their_few_readings(say):
    answer = say("can I drain something to the street", "pool or hot tub", interview=True)
    assert answer.question.choices == ("pool_water", "hot_tub_water")


def test_later_turns_touch_no_file(say, home):
    answer = say("can I pour paint down the storm drain", "save")
    assert (answer.verdict, "nothing was done" in answer.note) == ("prohibited", True)
    assert not home.exists()


def test_a_reading_can_be_explained(run):
    shown = run("read", "It still has chlorine. Can I drain my pool?").out
    assert "question on discharge, from clause 2" in shown
    assert "dechlorinated = no" in shown


@pytest.mark.parametrize(
    "story",
    [
        "Drains run fine but the inspector flunked our septic tank. Can we keep using it?",
        "The septic works great, though the yard is a bit smelly. Is it ok to keep using?",
    ],
)
def test_a_story_never_clears_a_septic_system(story, say):
    answer = say(story, place="dobbs-ferry", interview=True)
    assert (answer.verdict, answer.question.fact) == (None, "septic_sign")
