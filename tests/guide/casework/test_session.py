import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guide.casework.session import Session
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
    session = Session(today)
    conversation = PlainConversation(session, lambda text: None)
    for message in messages:
        conversation.take(message)
        assert bool(session.view.question) != bool(session.view.answer.verdict)


@pytest.mark.parametrize("number", range(len(script().examples)))
def test_each_example_on_the_first_screen_reaches_its_place_and_topic(today, number):
    session = Session(today)
    session.pick(session.view.options[number].value)
    assert session.view.answer.place
    assert session.view.answer.topic == ("discharge", "permit", "deadline")[number]


def test_a_message_past_the_limit_is_refused_and_nothing_is_lost(today):
    session = Session(today)
    session.hear("can i drain my pool in suamico")
    before = session.state
    turn = session.hear("pool " * LONGEST_MESSAGE)
    assert turn.refused
    assert "6,000" in turn.remark
    assert session.state == before


def test_a_chosen_place_is_remembered_but_one_named_in_passing_is_not(today):
    first = Session(today)
    first.change("place")
    first.pick("elm-grove")
    first.hear("can i dump paint in suamico")
    assert Session(today).state.case.place == "elm-grove"


def test_the_menu_says_what_a_places_text_cannot_answer(today):
    session = Session(today, "suamico")
    session.pick("group:builder")
    assert {one.value: one.hint for one in session.view.options}["permit"] == "not in the text held"
