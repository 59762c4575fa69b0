import asyncio

import docx
from textual.widgets import OptionList

from guide.casework.session import Session
from guide.ui.screen.app import GuideApp


def pressed(session, move, *keys):
    """The options of the screen that the move opens, before the keys are pressed in it."""

    async def drive():
        async with GuideApp(session).run_test(size=(80, 24)) as pilot:
            pilot.app.screen.action_move(move)
            await pilot.pause()
            shown = [str(option.prompt) for option in pilot.app.screen.query_one(OptionList).options]
            await pilot.press(*keys)
            await pilot.pause()
            return shown

    return asyncio.run(drive())


def test_what_is_due_is_listed_by_side_and_enter_opens_the_case(run, today):
    for label, event in (("[b]ours", "appeal_filed"), ("theirs", "violation_notice")):
        facts = ("--fact", f"event={event}", "--fact", "event_date=2027-03-01")
        run("ask", "--place", "grand-chute", "--topic", "deadline", *facts, "--save", label)
    session = Session(today)
    shown = "\n".join(pressed(session, "due", "down", "enter"))
    wanted = ["For the office", "[b]ours", "For the other side", "! Thu, Mar 4, 2027 (6 days overdue)"]
    assert sorted(wanted, key=shown.index) == wanted
    assert (session.counter.saved.title, session.state.case.facts["event"]) == ("theirs", "violation_notice")


def test_the_items_ticked_are_those_in_the_letter(run, today, home, monkeypatch):
    monkeypatch.setattr("guide.casework.printing.open_in_viewer", lambda path: False)
    run(
        "ask",
        "--place",
        "elm-grove",
        "--topic",
        "submittals",
        "--fact=permit_kind=stormwater",
        "--save",
        "lot",
    )
    session = Session(today)
    session.open("lot")
    pressed(session, "missing_items", "space", "down", "space", "space", "down", "enter", "f2")
    (path,) = home.glob("handouts/*.docx")
    ticked = [one.text for one in docx.Document(path).paragraphs if one.text.startswith("☒")]
    assert (len(ticked), "application form" in ticked[0], "letter of credit" in ticked[1]) == (2, True, True)
