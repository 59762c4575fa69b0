import re
import shutil
from datetime import date

import docx
import pypdfium2
import pytest

import guide
from guide.law.library import open_law
from knowledge.casework import casework
from knowledge.letters import TEMPLATES, place_letters
from knowledge.packs import place_folder, place_ids

NOTICE = {"event": "violation_notice", "event_date": "2027-03-09"}
PAINT = {"substance": "paint", "destination": "storm_system"}


@pytest.fixture
def letter(office, tmp_path):
    def letter(name, kind, *options, ending=".docx"):
        path = tmp_path / f"letter{ending}"
        office("letter", name, kind, "--out", path, "--force", *options)
        if ending == ".pdf":
            pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
        else:
            document = docx.Document(path)
            parts = (document.sections[0].header, document, document.sections[0].footer)
            pages = [one.text for part in parts for one in part.paragraphs]
        return " ".join(" ".join(pages).split())

    return letter


def lacking(text, *wanted):
    return [words for words in wanted if words not in text]


@pytest.mark.parametrize("ending", [".docx", ".pdf"])
def test_an_appeal_has_its_facts_and_blanks_for_the_rest(save, letter, ending):
    text = letter(save("F-1", "suamico", "deadline", **NOTICE), "appeal", ending=ending)
    assert not lacking(
        text, "DRAFT", "Village of Suamico", "dated March 9, 2027", "§ 10.26(2)(f)", "File: F-1"
    )
    assert not lacking(text, "until March 12, 2027", "[Your name]", "[Signature]", "† This section number")
    assert "It reached me on [Day on which it reached you]" in text


@pytest.mark.parametrize("ending", [".docx", ".pdf"])
def test_users_text_stays_text(save, letter, ending):
    label, typed = '#panic("x") {sender} <w:p>', "# [a] {date} *b* $c$ \\ &amp; </w:t> @d"
    name = save(label, "dobbs-ferry", "deadline", **NOTICE)
    text = letter(name, "appeal", "--fill", f"reasons={typed}\x00\x1b\uffff", ending=ending)
    assert not lacking(text, label, typed)


def test_a_late_appeal_claims_no_time_and_its_writer_is_told(save, letter):
    text = letter(
        save("late", "grand-chute", "deadline", event="violation_notice", event_date="2027-03-01"), "appeal"
    )
    assert ("runs at least until" in text, "The last day was Thu, Mar 4, 2027" in text) == (False, True)


def test_an_appeal_whose_section_is_missing_leaves_it_blank(save, letter):
    text = letter(save("mill", "lake-mills", "deadline", **NOTICE), "appeal")
    assert not lacking(text, "under [Section of the code]", "Send it today")


def test_a_spill_notice_states_no_call_that_was_only_assumed(save, letter):
    text = letter(
        save("spill", "dobbs-ferry", "spill", hazardous="no", event_date="2027-03-09"), "spill-notice"
    )
    assert not lacking(text, "§ 220-14", "learned of it: March 9, 2027", "reported it: [Day", "Mar 12, 2027")


@pytest.mark.parametrize(
    ("place", "elements"),
    [
        ("suamico", ["[Name of the", "[Their mailing", "[Address of the property]", "[What was found"]),
        (
            "suamico",
            ["[What must be done", "[Correction date]", "$100 to $2,500", "within 3 days", "contractor"],
        ),
        (
            "dobbs-ferry",
            ["By certified mail", "[Correction date]", "contractor", "charged", "March 25, 2027"],
        ),
        ("elm-grove", ["willful", "Zoning Administrator", "10 calendar days", "later if it is served later"]),
        ("grand-chute", ["[Section of the code]", "March 13, 2027", "missing from our copy"]),
    ],
)
def test_a_notice_of_violation_has_what_its_ordinance_requires(save, letter, place, elements):
    text = letter(save("oak", place, "discharge", **PAINT), "violation-notice")
    assert not lacking(text, "paint", "The law at issue", *elements)
    assert "{" not in text
    assert "fine_m" not in text


def test_a_notice_takes_its_dates_from_the_record(office, save, letter):
    name = save("mill", "lake-mills", "report")
    office("case", name, "--event", "violation_notice", "--on", "2027-03-08")
    office("case", name, "--event", "correction_due", "--on", "2027-04-01")
    text = letter(name, "violation-notice")
    assert not lacking(text, "March 8, 2027 By certified mail", "by April 1, 2027", "[amount of the penalty]")
    assert "last day to appeal" not in text


@pytest.mark.parametrize("place", place_ids())
def test_a_notice_gives_the_time_to_appeal_that_the_rules_give(place):
    letters = place_letters(open_law(place).pack)
    answer = guide.ask(place=place, topic="deadline", facts=NOTICE, today=date(2027, 3, 9))
    said = " ".join(statement.say for statement in letters.violation_notice.statements)
    stated = [int(days) for days in re.findall(r"within (\d+) (?:calendar )?days", said)]
    assert stated == [figure.days_left for figure in answer.figures if figure.name == "appeal_by"]
    assert {event for route in letters.appeal for event in route.events} <= {
        *casework().event["appeal_filed"].follows
    }


def test_the_missing_items_are_those_ticked_or_else_all_are_there_to_tick(save, letter):
    name = save("lot 4", "elm-grove", "submittals", permit_kind="stormwater")
    assert letter(name, "missing-items").count("☐") == 22
    ticked = letter(name, "missing-items", "--missing", "1, 6-7")
    assert (ticked.count("☒"), ticked.count("☐"), "application form. (§ 325-" in ticked) == (3, 0, True)


@pytest.mark.parametrize(
    ("place", "topic", "facts", "kind", "reason"),
    [
        ("suamico", "discharge", PAINT, "appeal", "no notice"),
        ("dobbs-ferry", "deadline", NOTICE | {"event": "bill_received"}, "appeal", "gives no appeal"),
        ("lake-mills", "spill", {"hazardous": "no"}, "spill-notice", "sets no duty"),
        ("suamico", "discharge", PAINT, "spill-notice", "not about a spill"),
        ("suamico", "discharge", {"substance": "rainwater"}, "violation-notice", "shows no violation"),
        ("lake-mills", "discharge", PAINT, "violation-notice", "runoff after construction"),
        ("suamico", "submittals", {}, "missing-items", "lists nothing"),
    ],
)
def test_a_letter_with_no_ground_is_refused(office, save, tmp_path, place, topic, facts, kind, reason):
    name = save("x", place, topic, **facts)
    assert reason in office("letter", name, kind, "--out", tmp_path / "x.pdf", code=2).err
    assert not (tmp_path / "x.pdf").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--fill", "action_date=May 1"), "no blank"),
        (("--missing", "2"), "Only the"),
        (("--fill", "x"), "BLANK="),
    ],
)
def test_a_wrong_option_is_refused(office, save, tmp_path, options, cause):
    name = save("x", "suamico", "deadline", **NOTICE)
    assert cause in office("letter", name, "appeal", "--out", tmp_path / "x.pdf", *options, code=2).err


def test_an_office_replaces_a_template_but_cannot_drop_what_is_required(office, save, letter, home, tmp_path):
    name, own = save("oak", "suamico", "discharge", **PAINT), home / "templates" / "violation-notice.toml"
    own.parent.mkdir()
    shipped = (TEMPLATES / own.name).read_text(encoding="utf-8")
    own.write_text(shipped.replace("# The violation", "# Our own [desk]"), encoding="utf-8")
    assert "Our own [desk]" in letter(name, "violation-notice")
    for wrong, cause in (("", "leaves out {statements}"), ("{statments}", "no field {statments}")):
        own.write_text(shipped.replace("{statements}", wrong), encoding="utf-8")
        assert cause in office("letter", name, "violation-notice", "--out", tmp_path / "x.pdf", code=2).err


def test_a_place_with_no_letters_file_gets_what_its_rules_give(save, letter, home):
    shutil.copytree(place_folder("grand-chute"), home / "places" / "twin", ignore=lambda *_: ["letters.toml"])
    name = save("x", "twin", "deadline", **NOTICE)
    assert "until March 12, 2027" in letter(name, "appeal")
    assert not lacking(letter(name, "violation-notice"), "[The penalties", "is not recorded")
