"""The counter's words in a conversation."""

import pytest

from guide.answers.case import Case
from guide.casework.saved import named_case, open_saved, read_shelf
from guide.casework.session import Session

NOTICE = "got a violation notice dated march 1 in dobbs ferry, when must i appeal"
PAINT = "can i pour paint down the storm drain in suamico"


@pytest.fixture
def talk(today):
    session = Session(today)

    def talk(*said):
        return [session.hear(words) for words in said][-1]

    return talk


def test_each_command_is_a_word(office):
    said = [NOTICE, "save as 12 Elm St.", "Note: Called ANN, twice?", "the appeal was filed on March 9"]
    said += ["due", "tally 2027", "case", "close", "saved elm", "reopen"]
    replies = office("--plain", stdin="\n".join(said)).out.split("\n> ")[2:]
    expected = ["Saved.", "Noted on 12 Elm St.", "Hearing by Thu, Apr 8", "For the office:\n- Thu, Apr 8"]
    expected += ["1  Appeals", "Called ANN, twice?", "Closed 12 Elm St.", "closed", "open again"]
    assert [words for words, reply in zip(expected, replies, strict=False) if words not in reply] == []
    assert len(replies) > len(expected)


@pytest.mark.parametrize(
    "said",
    [
        "open ditch behind my house, can i dump leaves in it",
        "saved rainwater from my barrel goes to the street",
        "missing the deadline",
        "notice says fix it by march 20",
        "appeal filed on march 9, when is the hearing",
    ],
)
def test_a_question_that_opens_like_a_move_is_left_to_the_conversation(today, said):
    session = Session(today)
    session.hear(NOTICE)
    session.hear("save as elm")
    assert session.counter.hear(session.state, session.view, said) is None


def test_the_next_visitor_never_replaces_the_open_case(talk, lines):
    assert talk(NOTICE, "save as elm", PAINT, "save").refused
    assert "would drop" in talk("save as elm").remark
    talk("save as oak")
    assert [one["label"] for one in lines("due")] == ["elm"]
    assert [(one.title, one.stored.topic) for one in read_shelf().cases] == [
        ("oak", "discharge"),
        ("elm", "deadline"),
    ]


def test_naming_the_open_case_replaces_its_facts_and_keeps_the_rest(talk):
    talk(NOTICE, "save as elm", "note first", "actually it is dated march 3", "save as elm")
    (saved,) = read_shelf().cases
    assert saved.stored.facts["event_date"] == "2027-03-03"
    assert (saved.stored.notes[0].text, "2027-03-01" in saved.stored.notes[1].text) == ("first", True)


def test_a_case_saved_with_no_label_takes_one(talk):
    talk(PAINT, "save", "save", "save as oak")
    assert [one.title for one in read_shelf().cases] == ["oak"]


def test_a_note_keeps_what_another_clerk_added_meanwhile(talk, office):
    talk(PAINT, "save as oak")
    office("case", "oak", "--note", "theirs")
    talk("note mine")
    assert [note.text for note in named_case("oak").stored.notes] == ["theirs", "mine"]


def test_a_move_that_finds_nothing_says_so(talk):
    assert "No saved case is open" in talk(NOTICE, "note called back").remark
    assert "No saved case matches" in talk("open xq zz").remark


def test_the_letter_is_offered_only_where_there_is_one(office):
    assert ["Say “letter”" in office("--plain", stdin=said).out for said in (NOTICE, PAINT)] == [True, False]


def test_a_witness_saves_as_a_complaint_and_reopens_as_one(talk, office, lines, today):
    story = "I saw my neighbor in Suamico pour paint down the storm drain. Is he allowed to do that?"
    assert "complaint" in talk(story, "save as talk").remark
    office("ask", story, "--save", "ask")
    assert [one["complaint"] for one in lines("saved")] == [True, True]
    assert open_saved("talk", today).case.role == "witness"


def test_a_notice_told_in_passing_is_due_and_waits_when_reopened(talk, office, lines):
    story = "Can I drain my pool to the street in Dobbs Ferry? I also got a violation notice dated March 1."
    talk(story, "save as talk")
    office("ask", story, "--save", "ask")
    assert [one["date"] for one in lines("due")] == ["2027-03-16"] * 2
    state = talk("start over", "open talk").state
    assert {one.topic for one in (state.case, *state.waiting)} == {"discharge", "deadline"}


def test_a_follow_up_before_saving_does_not_lose_the_notice(talk, lines):
    talk(NOTICE, "whats the fine", "save as elm")
    assert [one["date"] for one in lines("due")] == ["2027-03-16"]


def test_a_follow_up_before_saving_does_not_lose_the_spill(today, lines):
    spill = Case("suamico", "spill", {"hazardous": "no", "event_date": today}, today)
    session = Session(today, case=spill)
    session.hear("whats the fine")
    session.hear("save as elm")
    assert [one["value"] for one in lines("due")] == ["notify_by", "written_notice_by"]


def test_a_note_that_tells_of_danger_raises_the_alarm(talk):
    note = "note: there is gasoline pouring into the storm drain right now"
    assert talk(NOTICE, "save as elm", note).state.case.danger
    assert len(named_case("elm").stored.notes) == 1
    assert not talk("save").refused


def test_starting_over_lets_go_of_the_saved_case(talk):
    assert "No saved case is open" in talk(PAINT, "save as oak", "start over", "close").remark
    assert not talk("open oak", "close").refused


def test_a_letter_is_for_the_notice_in_hand_and_not_the_open_case(talk, monkeypatch):
    monkeypatch.setattr("guide.casework.printing.open_in_viewer", lambda path: False)
    assert "Notice of appeal · elm" in talk(NOTICE, "save as elm", "whats the fine", "letter").remark
    other = talk("back", "what about grand chute", "appeal letter")
    assert other.remark.startswith("Notice of appeal\n")


def test_an_unwritable_folder_is_said_and_the_conversation_goes_on(talk, home):
    home.write_text("a file where the folder should be", encoding="utf-8")
    assert "Cannot write" in talk(PAINT, "save as oak").remark
    assert "Cannot read" in talk("due").remark
