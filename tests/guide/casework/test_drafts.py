import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from guide.casework.session import Session

RELEASED_DRAFT = Path(__file__).parents[2] / "fixtures" / "draft-format-1.json"
POOL = "can i drain my pool in suamico"


def cut_off(today, *said):
    """As when its process dies: the lock is freed, and the draft stays."""
    session = Session(today)
    for words in said:
        session.hear(words)
    session._draft._lock.release()


def offer(session):
    return next((option for option in session.view.options if option.value == "resume"), None)


def drafts(home):
    return list(home.glob("drafts/*.json"))


def test_a_cut_off_conversation_is_offered_by_its_time_and_topic_alone(today, home):
    cut_off(today, POOL)
    again = Session(today)
    assert "May I drain or dump this?" in offer(again).label
    assert "pool" not in offer(again).label + offer(again).hint
    again.pick("resume")
    assert again.view.answer.facts["substance"] == "pool_water"
    assert len(drafts(home)) == 1


@pytest.mark.parametrize("ending", [Session.close, lambda session: session.do("new")])
def test_quitting_or_starting_over_leaves_nothing(today, home, ending):
    session = Session(today)
    session.hear(POOL)
    assert drafts(home)
    ending(session)
    assert not list(home.glob("drafts/*"))


def test_a_running_conversation_is_neither_offered_to_another_nor_erased_by_it(today, home):
    first = Session(today)
    first.hear(POOL)
    second = Session(today)
    assert not offer(second)
    second.hear("do i need a permit in elm grove")
    second.do("new")
    second.close()
    assert ["pool_water" in path.read_text(encoding="utf-8") for path in drafts(home)] == [True]
    first.close()


def test_a_cut_off_draft_is_offered_only_to_its_own_login(today, monkeypatch):
    monkeypatch.setenv("LOGNAME", "first")
    cut_off(today, POOL)
    monkeypatch.setenv("LOGNAME", "second")
    other = Session(today)
    assert not offer(other)
    other.do("new")
    monkeypatch.setenv("LOGNAME", "first")
    assert offer(Session(today))


def test_only_one_of_two_windows_resumes_a_draft(today):
    cut_off(today, POOL)
    first, second = Session(today), Session(today)
    assert not first.pick("resume").refused
    assert "another window" in second.pick("resume").remark


def test_a_new_question_spares_the_draft_on_offer_and_starting_over_erases_it(today, home):
    cut_off(today, POOL)
    passing = Session(today)
    passing.hear("do i need a permit in elm grove")
    passing.close()
    again = Session(today)
    assert offer(again)
    again.do("new")
    assert not drafts(home)


def test_a_draft_is_erased_after_a_week(today, home):
    cut_off(today, POOL)
    (path,) = drafts(home)
    old = {"saved_at": (datetime.now() - timedelta(days=8)).isoformat()}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | old), encoding="utf-8")
    assert not offer(Session(today))
    assert not drafts(home)


def test_a_resumed_conversation_still_has_its_saved_case_open(today):
    cut_off(today, POOL, "save as 12 Elm St")
    again = Session(today)
    again.pick("resume")
    assert "12 Elm St" in again.hear("note called the owner").remark


def test_a_draft_keeps_the_questions_that_wait_and_the_earlier_ones(today):
    session = Session(today)
    session.hear("do i need a permit in elm grove")
    session.hear("Can I drain my pool to the street? I also got a violation notice dated March 1.")
    session._draft._lock.release()
    assert session.state.waiting and session.state.earlier
    assert Session(today).pick("resume").state == session.state


def test_the_released_versions_draft_opens_whole(today, home):
    home.mkdir()
    shutil.copy(RELEASED_DRAFT, home / "unsaved.json")
    session = Session(today)
    session.pick("resume")
    stored, answer = json.loads(RELEASED_DRAFT.read_bytes()), session.view.answer
    assert (answer.place, answer.topic, answer.facts) == (stored["place"], stored["topic"], stored["facts"])
    assert not (home / "unsaved.json").exists()
