"""On an invented place. The files in format_1 are as version 1 wrote them, and must always open."""

import shutil
from pathlib import Path

import pytest

import guide
from guide.law.library import open_law
from guide.law.wording.store import attachment_path
from tests.guide.authoring.texts.copies import rewrapped

FORMAT_1 = Path(__file__).with_name("format_1")
TEXT = (FORMAT_1 / "pine-bluff.txt").read_text(encoding="utf-8")
PLACE = "pine-bluff"


@pytest.fixture(autouse=True)
def installed(home):
    shutil.copytree(FORMAT_1, home)


@pytest.fixture
def attach(run, saved):
    return lambda text: run("text", "add", PLACE, saved(text))


def ask(event):
    facts = {"event": event, "event_date": "2027-03-01"}
    return guide.ask(guide.Request(place=PLACE, topic="deadline", facts=facts, today="2027-03-02"))


def warnings(event):
    return [finding.text for finding in ask(event).findings if finding.role == "warning"]


def cite(name):
    return open_law(PLACE).citations.cite(name)


def test_format_1_opens(run):
    assert ask("violation_notice").citations[0].wording == TEXT.splitlines()[2]
    assert (cite("costs/B").ref, cite("costs/B").basis) == ("4-1C", "confirmed")
    assert "4 numbers checked" in run("check", PLACE, "--topic", "deadline")


@pytest.mark.parametrize("wrap", [str, lambda text: rewrapped(text, 60)], ids=["whole", "wrapped"])
@pytest.mark.parametrize(
    ("old", "new", "flagged"),
    [
        ("10 days", "21 days", {"appeal"}),
        ("30 days", "30 business days", {"hearing"}),
        ("may appeal", "may not appeal", {"appeal"}),
        ("keeps the minutes", "burns the minutes", {"appeal", "hearing"}),
        ("its date.", "its date, unless it is the first.", {"appeal", "hearing"}),
        ("Whoever", "Except in winter, whoever", {"appeal", "hearing"}),
        ("the hearing.", "the hearing. Tenants have no appeal.", {"appeal", "hearing"}),
        ("forty-five days.", "forty-five days.\n(1) Churches are not billed.", {"bill"}),
        ("next tax roll", "last tax roll", set()),
        ("Whoever gets", "WHOEVER   gets", set()),
    ],
)
def test_flags_the_rules_that_rest_on_a_change(attach, wrap, old, new, flagged):
    attach(wrap(TEXT.replace(old, new)))
    doubted = {key.removeprefix("deadline/") for key in open_law(PLACE).citations.official.doubted}
    assert doubted - {"note:time-to-appeal"} == flagged


def test_a_changed_number_is_warned_of_until_the_rule_is_put_right(attach, run):
    assert "within [-10-] {+21+} days" in attach(TEXT.replace("10 days", "21 days"))
    assert "has changed" in warnings("violation_notice")[0]
    assert warnings("appeal_filed") == []
    assert "nobody has checked it since" in ask("abatement_done").findings[-1].text
    assert "appeal has 10 days, which is not in the wording" in run(
        "check", PLACE, "--topic", "deadline", status=1
    )

    run("place", "review", PLACE, "appeal", "--replace", "10 days", "21 days", "--accept")
    assert (warnings("violation_notice"), ask("violation_notice").values) == ([], {"appeal_by": "2027-03-22"})

    attach(TEXT)
    assert "has changed" in warnings("violation_notice")[0]


def test_a_vanished_provision_is_warned_of(attach):
    assert "Gone: § 4-1A" in attach("Pine Bluff\n" + TEXT.partition("\n")[2])
    assert "is gone" in warnings("abatement_done")[0]
    assert cite("costs/A").wording is None


def test_a_moved_provision_is_not_a_change(attach):
    first, second, third = TEXT.splitlines()
    assert "wording is the same" in attach("\n".join([third, first, second]))


def test_a_new_section_is_offered_as_reading(attach, run):
    assert "Added: § 4-9: Dye tests" in attach(TEXT + "§ 4-9 Dye tests.\nTell the clerk before a dye test.")
    assert [one.id for one in ask("dye_test").reading] == ["attached/4-9"]
    assert "Tell the clerk" in run("search", PLACE, "dye")
    assert "Tell the clerk" in run("show", PLACE, "4-9")
    assert warnings("violation_notice") == []


def test_a_paragraph_put_into_a_section_flags_its_rules_until_they_are_reviewed(attach, run):
    first, second, third = TEXT.splitlines()

    def with_exception(words):
        return "\n".join([first, f"B. {words}", second.replace("B.", "C.", 1), third])

    assert "Rules to review: deadline/bill" in attach(with_exception("Churches are never billed."))
    assert "Churches are never billed" in warnings("abatement_done")[0]
    assert warnings("violation_notice") == []
    assert "is new:\n  B. Churches" in run("place", "review", PLACE, "bill", "--accept")
    assert warnings("abatement_done") == []

    attach(with_exception("Schools are never billed."))
    assert "Schools" in warnings("abatement_done")[0]


def test_another_text_is_refused_before_it_is_matched_or_outlined(run, saved, monkeypatch):
    monkeypatch.setattr("guide.law.wording.matching._heaviest_run", lambda *_: pytest.fail("it was matched"))
    assert "does not look like" in run("text", "add", PLACE, saved("Pine Bluff\n" * 9), status=2)


def test_fingerprints_are_not_retaken_from_another_text(run, saved):
    path = open_law(PLACE).pack.folder / "fingerprints.json"
    before = path.read_bytes()
    assert "not the text" in run("place", "fingerprint", PLACE, saved("Dogs need a leash.\n" * 9), status=2)
    assert path.read_bytes() == before
    assert "Wrote" in run("place", "fingerprint", PLACE, saved(TEXT))


def test_printed_numbers_confirm_and_supply_ours(attach):
    report = attach("Sec. 4-1. Costs.\n" + TEXT.replace("Whoever", "Sec. 4-2. Appeals. Whoever"))
    assert "Confirmed: § 4-1" in report
    assert "was unnumbered, and is § 4-2" in report
    assert [cite(name).label for name in ("costs/A", "appeals")] == ["§ 4-1A", "§ 4-2"]


def test_a_number_set_by_hand_outlasts_the_text(run):
    run("text", "number", PLACE, "4-1", "§ 7-2")
    run("text", "remove", PLACE)
    assert (cite("costs/A").label, cite("costs/A").wording) == ("§ 7-2A", None)
    assert "numbers not checked" in run("check", PLACE, "--topic", "deadline")
    assert "not a section number" in run("text", "number", PLACE, "costs", "soon", status=2)
    run("text", "number", PLACE, "costs", "--clear")
    assert cite("costs/A").basis == "estimated"


@pytest.mark.parametrize(("content", "cause"), [("{", "damaged"), ('{"format": 2}', "format 2")])
def test_an_unreadable_store_is_named_and_can_be_set_aside(run, content, cause):
    attachment_path(PLACE).write_text(content, encoding="utf-8")
    assert cause in run("show", PLACE, "appeals", status=2)
    run("text", "remove", PLACE)
    assert attachment_path(PLACE).with_suffix(".unreadable").read_text(encoding="utf-8") == content
    assert "no text attached" in run("text", "status", PLACE)
