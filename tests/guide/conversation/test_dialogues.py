import asyncio
import tomllib
from pathlib import Path

import pytest
from textual.widgets import Input, Static

from guide.casework.session import Session
from guide.ui.plain import PlainConversation
from guide.ui.screen.app import GuideApp

DIALOGUES = tomllib.loads(
    (Path(__file__).parents[2] / "cases" / "dialogues.toml").read_text(encoding="utf-8")
)


def check(step, session, shown):
    answer = session.view.answer
    found = {
        "asks": answer.question and answer.question.fact,
        "verdict": answer.verdict,
        "place": answer.place,
        "topic": answer.topic,
        "facts": {name: answer.facts.get(name) for name in step.get("facts", ())},
        "values": {name: answer.values.get(name) for name in step.get("values", ())},
        "lacks": [name for name in step.get("lacks", ()) if name not in answer.facts],
        "shows": step["shows"] if step.get("shows", "\0") in shown else shown,
        "say": step["say"],
    }
    assert {key: found[key] for key in step} == step


@pytest.mark.parametrize("name", DIALOGUES)
def test_line_by_line(name, today):
    session, said = Session(today), []
    conversation = PlainConversation(session, said.append)
    for step in DIALOGUES[name]:
        said.clear()
        conversation.take(step["say"])
        check(step, session, "\n".join(said))


@pytest.mark.parametrize("name", DIALOGUES)
def test_on_the_full_screen(name, today):
    async def play():
        session = Session(today)
        async with GuideApp(session).run_test(size=(80, 24)) as pilot:
            for step in DIALOGUES[name]:
                pilot.app.screen.query_one(Input).value = step["say"]
                await pilot.press("enter")
                await pilot.pause()
                check(step, session, "\n".join(str(one.content) for one in pilot.app.screen.query(Static)))

    asyncio.run(play())
