import asyncio
import functools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.events import Paste
from textual.widgets import Input, Tree

from guide.casework.preferences import read_preferences
from guide.casework.session import Session
from guide.present.card import Line
from guide.ui.screen.app import GuideApp
from guide.ui.screen.content import line_content
from guide.ui.screen.transcript import VerdictCard

NARROW, WIDE = (80, 24), (130, 40)


def driven(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


async def say(pilot, *messages):
    for message in messages:
        pilot.app.screen.query_one(Input).value = message
        await pilot.press("enter")
    await pilot.pause()


def painted(pilot):
    """What is really on the screen, not what is scrolled out of it."""
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips()).replace(
        "\xa0", " "
    )


@pytest.mark.parametrize("size", [NARROW, WIDE])
@pytest.mark.parametrize(
    ("messages", "headline", "ref"),
    [
        (["1", "yes", "no", "no"], "✓ Allowed.", "§ 220-5B(1)"),
        (["Do I need a permit to disturb 720 sq ft for a garage in Lake Mills?", "no"], "▲ ", "§ 565-"),
        (["3"], "Sat, Mar 13, 2027", "§ 10.26(2)(f)"),
    ],
)
@driven
async def test_each_of_the_three_questions_ends_with_its_verdict_and_section_in_view(
    today, size, messages, headline, ref
):
    async with GuideApp(Session(today)).run_test(size=size) as pilot:
        await say(pilot, *messages)
        assert headline in painted(pilot)
        assert ref in painted(pilot)


@driven
async def test_the_first_screen_fits_the_smallest_terminal(today):
    session = Session(today)
    async with GuideApp(session).run_test(size=NARROW) as pilot:
        await pilot.pause()
        assert all(option.label in painted(pilot) for option in session.view.options)


@driven
async def test_by_keys_alone_with_a_correction(today):
    session = Session(today)
    async with GuideApp(session).run_test(size=NARROW) as pilot:
        await pilot.press("down", "enter", "down", "down", "enter")
        assert session.view.answer.verdict == "prohibited"
        await pilot.press("f4", "home", *["down"] * 4, "enter")
        assert session.view.question.fact == "dechlorinated"
        await pilot.press("y", "enter", "n", "enter", "n", "enter")
        await pilot.pause()
        assert session.view.answer.verdict == "allowed"
        assert [card.card.headline for card in pilot.app.screen.query(VerdictCard)] == ["Allowed."]
        await pilot.press("escape")
        assert session.view.question.fact == "piped"


@driven
async def test_by_mouse_alone(today):
    session = Session(today)
    async with GuideApp(session).run_test(size=WIDE) as pilot:
        for row in (0, 1):
            await pilot.click("#options", offset=(5, row))
            await pilot.pause()
        assert session.view.answer.verdict == "prohibited"
        await pilot.click("#copy")
        assert "Not allowed" in pilot.app.clipboard
        assert "§ 220-5A" in pilot.app.clipboard
        await pilot.click("#answers", offset=(4, 1))
        assert session.view.question.fact == "place"


@driven
async def test_a_refused_reply_gives_the_reason_and_stays_in_the_box(today):
    async with GuideApp(Session(today)).run_test(size=NARROW) as pilot:
        await say(pilot, "Do I need a permit to build in Elm Grove?", "5")
        assert "no unit" in painted(pilot)
        assert pilot.app.screen.query_one(Input).value == "5"


@driven
async def test_the_law_takes_the_place_of_the_conversation_on_a_narrow_screen(today):
    async with GuideApp(Session(today)).run_test(size=NARROW) as pilot:
        await say(pilot, "1", "no")
        await pilot.press("f3")
        await pilot.pause()
        assert "§ 220-5A  decides" in painted(pilot)
        await pilot.press("escape")
        await pilot.pause()
        assert "Not allowed" in painted(pilot)


@driven
async def test_comparing_and_searching(today):
    async with GuideApp(Session(today)).run_test(size=WIDE) as pilot:
        await say(pilot, "1", "no")
        await pilot.press("f5")
        await pilot.pause()
        assert len(pilot.app.screen.query(".column")) == 5
        await pilot.press("escape", "f6")
        await pilot.pause()
        assert len(pilot.app.screen.query_one(Tree).root.children) > 20
        await pilot.press(*"dye")
        await pilot.pause()
        assert "§ 220-5B(3)" in painted(pilot)


@driven
async def test_the_look_is_remembered(today):
    async with GuideApp(Session(today)).run_test(size=NARROW) as pilot:
        dark = pilot.app.current_theme.dark
        await pilot.press("ctrl+t")
    assert read_preferences().theme == ("light" if dark else "dark")
    assert GuideApp(Session(today)).current_theme.dark != dark


@driven
async def test_what_people_type_is_never_markup(today):
    typed = "[bold red]x[/] [@click=app.quit]y[/nothing] $error"
    async with GuideApp(Session(today)).run_test(size=WIDE) as pilot:
        await say(pilot, typed)
        assert typed in painted(pilot)


@given(st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from("[]/\\@=$ ")))
def test_any_text_is_shown_as_it_is(text):
    assert line_content(Line(text)).plain == text


def test_control_characters_do_not_reach_the_terminal():
    assert "\x1b" not in line_content(Line("\x1b]0;title\x07")).plain


@driven
async def test_a_reopened_case_starts_at_its_answer_with_its_buttons(today):
    first = Session(today)
    first.hear("3")
    async with GuideApp(Session(today, case=first.state.case), "Reopened.").run_test(size=NARROW) as pilot:
        await pilot.pause()
        assert all(words in painted(pilot) for words in ("Reopened.", "Sat, Mar 13, 2027", "Calendar"))


@driven
async def test_the_keys_at_the_foot_can_be_clicked(today):
    async with GuideApp(Session(today)).run_test(size=NARROW) as pilot:
        await pilot.pause()
        await pilot.click("Keys", offset=(painted(pilot).splitlines()[-1].index("Help"), 0))
        await pilot.pause()
        assert "Words that you can type" in painted(pilot)
        await pilot.click("Keys", offset=(6, 0))
        await pilot.pause()
        assert "What would you like to know?" in painted(pilot)


@driven
async def test_the_first_screen_holds_what_to_act_on_and_the_notes_are_one_key_away(today):
    async with GuideApp(Session(today)).run_test(size=NARROW) as pilot:
        await say(pilot, "3")
        first = painted(pilot)
        assert all(words in first for words in ("Appeal by Sat", "§ 10.26(2)(f)*", "• Hand in the appeal"))
        assert first.count("unconfirmed") == 1
        hung = first.splitlines()[[("• Hand in" in row) for row in first.splitlines()].index(True) + 1]
        assert hung.startswith(" ▌   ")
        assert "Also know" not in first
        await pilot.press("enter")
        await pilot.pause()
        assert "Also know" in painted(pilot)


@driven
async def test_the_side_panel_cuts_no_value(today):
    async with GuideApp(Session(today)).run_test(size=(100, 40)) as pilot:
        await say(pilot, "1", "no")
        assert "storm drain" in " ".join(
            " ".join(row[60:].strip("│ ") for row in painted(pilot).splitlines()[:12]).split()
        )
        assert "…" not in painted(pilot)


@driven
async def test_danger_then_the_clock_stand_above_a_refusal_and_a_waiting_question_can_be_picked(today):
    session = Session(today)
    async with GuideApp(session).run_test(size=NARROW) as pilot:
        await say(
            pilot, "Can I drain my pool to the street in Suamico? Also I got a violation notice yesterday."
        )
        await say(pilot, "I smell gas. " + "x" * 6000)
        shown = painted(pilot)
        assert shown.index("911") < shown.index("Mar 12, 2027") < shown.index("6,000") < shown.index("╰")
        pilot.app.screen.query_one(Input).clear()
        await pilot.press("up", "enter")
        assert session.state.case.topic == "deadline"


@driven
async def test_a_pasted_email_keeps_every_line(today):
    async with GuideApp(Session(today)).run_test(size=NARROW) as pilot:
        pilot.app.post_message(Paste("Dear clerk,\r\n\r\nmay I drain my pool?"))
        await pilot.pause()
        assert pilot.app.screen.query_one(Input).value == "Dear clerk, may I drain my pool?"


@driven
async def test_one_key_changes_the_language_and_keeps_the_case(today):
    session = Session(today)
    async with GuideApp(session).run_test(size=NARROW) as pilot:
        await say(pilot, "3")
        state = session.state
        assert "F8 Español" in painted(pilot)
        await pilot.press("f8")
        await pilot.pause()
        assert session.state == state
        assert all(words in painted(pilot) for words in ("F8 English", "13 de marzo de 2027", "F1 Ayuda"))
