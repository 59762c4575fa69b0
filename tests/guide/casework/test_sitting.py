import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guide.casework.sitting import Sitting
from guide.language.limits import LONGEST_MESSAGE
from guide.ui.plain import PlainConversation
from knowledge.script import script

PHRASES = [
    *map(str, range(1, 11)),
    *[
        "yes",
        "no",
        "idk",
        "back",
        "why",
        "change",
        "change place",
        "change topic",
        "law",
        "compare",
        "search pond",
    ],
    *[
        "2 acres",
        "actually 9 acres",
        "40%",
        "yesterday",
        "feb 30",
        "what about lake mills",
        "what about madison",
    ],
    *[
        "whats the fine",
        "what is a bmp",
        "do i need a permit",
        "i spilled oil",
        "start over",
        "project sheet",
        "save",
    ],
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(st.lists(st.sampled_from(PHRASES) | st.text(max_size=30), min_size=4, max_size=14))
def test_no_run_of_messages_leaves_it_without_a_question_or_an_answer(today, messages):
    sitting = Sitting(today)
    conversation = PlainConversation(sitting, lambda text: None)
    for message in messages:
        conversation.take(message)
        assert bool(sitting.view.question) != bool(sitting.view.answer.verdict)


@pytest.mark.parametrize("number", range(len(script().examples)))
def test_each_example_on_the_first_screen_reaches_its_place_and_topic(today, number):
    sitting = Sitting(today)
    sitting.pick(sitting.view.options[number].value)
    assert sitting.view.answer.place
    assert sitting.view.answer.topic == ("discharge", "permit", "deadline")[number]


def test_a_message_past_the_limit_is_refused_and_nothing_is_lost(today):
    sitting = Sitting(today)
    sitting.hear("can i drain my pool in suamico")
    before = sitting.state
    turn = sitting.hear("pool " * LONGEST_MESSAGE)
    assert turn.refused
    assert "2,000" in turn.remark
    assert sitting.state == before


def test_a_chosen_place_is_remembered_but_one_named_in_passing_is_not(today):
    first = Sitting(today)
    first.change("place")
    first.pick("elm-grove")
    first.hear("can i dump paint in suamico")
    assert Sitting(today).state.case.place == "elm-grove"


def test_the_menu_says_what_a_places_text_cannot_answer(today):
    sitting = Sitting(today, "suamico")
    sitting.pick("group:builder")
    assert {one.value: one.hint for one in sitting.view.options}["permit"] == "not in the text held"


def test_a_cut_off_conversation_is_offered_by_its_time_and_topic_alone(today):
    Sitting(today).hear("can i drain my pool in suamico")
    again = Sitting(today)
    offer = again.view.options[-1]
    assert "May I drain or dump this?" in offer.label
    assert "pool" not in offer.label + offer.hint
    again.pick(offer.value)
    assert again.view.answer.facts["substance"] == "pool_water"


@pytest.mark.parametrize("ending", [Sitting.close, lambda sitting: sitting.do("new")])
def test_quitting_or_starting_over_leaves_no_draft(today, home, ending):
    sitting = Sitting(today)
    sitting.hear("can i drain my pool in suamico")
    ending(sitting)
    assert not (home / "unsaved.json").exists()


def test_a_new_case_erases_the_last_visitors(today, home):
    Sitting(today).hear("can i drain my pool in suamico")
    Sitting(today).hear("do i need a permit in elm grove")
    assert "pool" not in (home / "unsaved.json").read_text(encoding="utf-8")
