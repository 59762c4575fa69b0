import csv
import json
import random
import shutil
from datetime import date
from pathlib import Path

import pytest
from icalendar import Calendar
from python_calamine import CalamineWorkbook

from grammar.values import quantity
from guide.answers.case import SHEET, Case
from guide.casework.counter_phrases import read_event
from guide.casework.history import Timekeeper
from guide.casework.records import Stored, stamp
from guide.casework.saved import save_case
from knowledge.casework import casework, event_kinds
from knowledge.packs import place_ids
from knowledge.vocabulary import vocabulary

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def due(lines):
    return lambda *more, **options: [
        (one["value"], one["date"], one["whose"]) for one in lines("due", *more, **options)
    ]


@pytest.fixture
def happened(office):
    return lambda name, event, day, **options: office("case", name, "--event", event, "--on", day, **options)


def test_one_case_from_complaint_to_closing(office, save, lines, due, happened):
    elm = save("12 Elm St", "dobbs-ferry", "report")
    assert [(one["label"], one["status"], one["complaint"]) for one in lines("saved")] == [
        (elm, "open", True)
    ]
    office("case", elm, "--note", "Gray water at the curb.")
    happened(elm, "discharge_found", "2027-03-11")
    assert due() == []

    happened(elm, "violation_notice", "2027-03-12")
    happened(elm, "correction_due", "2027-04-30")
    assert due() == [("appeal_by", "2027-03-27", "theirs"), ("correct_by", "2027-04-30", "theirs")]

    happened(elm, "appeal_filed", "2027-03-19")
    assert due() == [("hearing_by", "2027-04-18", "office"), ("correct_by", "2027-04-30", "theirs")]

    happened(elm, "hearing_set", "2027-04-14")
    assert due()[0] == ("hearing_on", "2027-04-14", "office")
    happened(elm, "hearing_held", "2027-04-14")
    happened(elm, "appeal_decided", "2027-04-15")
    assert due()[:2] == [
        ("decision_mailed_by", "2027-04-20", "office"),
        ("comply_by", "2027-04-22", "theirs"),
    ]

    happened(elm, "decision_mailed", "2027-04-21")
    happened(elm, "corrected", "2027-04-22")
    assert due() == []
    assert "not recorded as ended" in office("case", elm, "--close", on="2027-04-23").err
    office("case", elm, "--reopen", "--event", "discharge_ended", "--on", "2027-04-22")
    shown = office("case", elm, "--close", on="2027-04-23").out
    assert "Gray water at the curb." in shown
    assert shown.count("ended late") == 1
    assert lines("saved")[0]["status"] == "closed"

    (tally,) = lines("tally", "--year", 2027)
    ones = {"complaints", "discharges_found", "discharges_ended", "notices", "appeals"}
    assert {name for name, count in tally.items() if count == 1} == ones | {"cases_opened", "cases_closed"}
    assert set(lines("tally", "--year", 2026)[0].values()) == {2026, 0}


def test_overdue_comes_first_and_the_sides_stand_apart(office, save, lines):
    save("later", "grand-chute", "deadline", event="appeal_filed", event_date="2027-03-09")
    save("late", "grand-chute", "deadline", event="violation_notice", event_date="2027-03-01")
    save("soon", "dobbs-ferry", "deadline", event="violation_notice", event_date="2027-03-01")
    assert [(one["label"], one["days_left"]) for one in lines("due")] == [
        ("late", -6),
        ("soon", 6),
        ("later", 44),
    ]
    assert [one["label"] for one in lines("due", "--days", 6)] == ["late", "soon"]
    ours, theirs = office("due").out.split("\n\n")
    assert ("later" in ours, "6 days overdue" in theirs, "§ 220-16" in theirs) == (True, True, True)


def test_a_date_is_not_called_missed_until_the_day_of_service_is_known(office, save, due, happened):
    name = save("oak", "suamico", "deadline", event="violation_notice", event_date="2027-03-01")
    assert "may be 6 days overdue" in office("due").out
    happened(name, "served", "2027-03-09")
    assert due() == [("appeal_by", "2027-03-12", "theirs")]


def test_an_unknown_day_of_service_gives_the_earliest_date(save, due):
    save(
        "oak", "suamico", "deadline", event="violation_notice", event_date="2027-03-09", served_date="unknown"
    )
    assert due() == [("appeal_by", "2027-03-12", "theirs")]


def test_the_call_about_a_spill_starts_the_time_for_the_letter(save, due, happened):
    name = save("spill", "dobbs-ferry", "spill", hazardous="no", event_date="2027-03-09")
    assert due() == [("notify_by", "2027-03-10", "theirs"), ("written_notice_by", "2027-03-12", "theirs")]
    happened(name, "office_notified", "2027-03-10")
    assert due() == [("written_notice_by", "2027-03-15", "theirs")]


def test_a_second_notice_starts_clocks_that_the_first_ones_end_does_not_stop(save, due, happened):
    name = save("elm", "dobbs-ferry", "report")
    for event, day in (("violation_notice", "01"), ("corrected", "05"), ("violation_notice", "08")):
        happened(name, event, f"2027-03-{day}")
    happened(name, "correction_due", "2027-03-20")
    happened(name, "correction_due", "2027-03-30")
    assert [day for _, day, _ in due()] == ["2027-03-16", "2027-03-23", "2027-03-30"]


def test_a_case_with_no_date_to_count_is_named(office, save):
    save("Mill Rd", "lake-mills", "deadline", event="violation_notice", event_date="2027-03-09")
    assert "Mill Rd" in office("due").err


def test_a_mistake_is_struck_and_its_clock_runs_again(office, save, due, happened):
    name = save("elm", "dobbs-ferry", "deadline", event="violation_notice", event_date="2027-03-01")
    assert "too early" in happened(name, "appeal_filed", "2027-02-09", code=2).err
    happened(name, "appeal_filed", "2027-03-09")
    assert "Struck from the record" in office("case", name, "--strike", "appeal_filed").out
    assert due() == [("appeal_by", "2027-03-16", "theirs")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--event", "appeal_filed"), "together"),
        (("--event", "party", "--on", "today"), "appeal_filed"),
        (("--event", "appeal_filed", "--on", "feb 30", "--note", "lost?"), "February"),
        (("--event", "appeal_filed", "--on", "unknown"), "needs its date"),
        (("--note", " "), "empty"),
        (("--note", "x" * 6001), "6,000"),
        (("--label", "x" * 121), "120"),
        (("--strike", "appeal_filed"), "has been recorded"),
    ],
)
def test_a_wrong_change_is_refused_and_changes_nothing(office, save, home, arguments, cause):
    save("elm", "dobbs-ferry", "report")
    (path,) = home.glob("cases/*.json")
    before = path.read_bytes()
    assert cause in office("case", "elm", *arguments, code=2).err
    assert path.read_bytes() == before


def test_the_calendar_and_the_sheets_keep_a_label_as_text(office, save, tmp_path):
    label = save(
        "=1+1;\\ END:VEVENT", "dobbs-ferry", "deadline", event="appeal_filed", event_date="2027-03-09"
    )
    for ending in ("ics", "csv", "xlsx"):
        office("due", "--out", tmp_path / f"due.{ending}")
    (event,) = Calendar.from_ical((tmp_path / "due.ics").read_bytes()).walk("VEVENT")
    assert (event["summary"].startswith(label), event["dtstart"].dt) == (True, date(2027, 4, 8))
    (row,) = csv.DictReader((tmp_path / "due.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["label"], row["date"]) == (f"'{label}", "2027-04-08")
    cells = CalamineWorkbook.from_path(tmp_path / "due.xlsx").get_sheet_by_index(0).to_python()[1]
    assert (cells[1], cells[3]) == (label, date(2027, 4, 8))
    assert "exists already" in office("due", "--out", tmp_path / "due.csv", code=2).err


def test_a_damaged_file_is_named_and_the_rest_are_listed(office, save, home):
    save("elm", "dobbs-ferry", "deadline", event="appeal_filed", event_date="2027-03-09")
    (home / "cases" / "torn.json").write_text("{", encoding="utf-8")
    ran = office("due", code=1)
    assert ("Hearing by" in ran.out, "torn.json" in ran.err) == (True, True)


@pytest.mark.parametrize("command", [["saved"], ["due"], ["tally"], ["case", "elm", "--close"]])
def test_an_unreadable_folder_is_an_error_and_not_an_empty_one(office, home, command):
    home.write_text("a file where the folder should be", encoding="utf-8")
    ran = office(*command, code=2)
    assert ("Cannot read the saved cases" in ran.err, ran.out) == (True, "")


def test_a_released_case_takes_notes_and_keeps_all_that_it_had(office, lines, home):
    (home / "cases").mkdir(parents=True)
    path = Path(shutil.copy(FIXTURES / "saved-case-format-1.json", home / "cases"))
    before = json.loads(path.read_bytes())
    assert (lines("saved")[0]["label"], lines("saved")[0]["status"]) == ("", "open")
    office("case", path.stem, "--note", "Phoned.", "--label", "F-12")
    assert before.items() <= json.loads(path.read_bytes()).items()
    assert "Phoned." in office("F-12").out


def test_a_project_sheet_shows_its_dates_until_the_application_is_in(today, due, happened):
    facts = {"disturbed_area": quantity(2, "acres"), "planned_start": date(2027, 6, 14)}
    name = save_case(Case("lake-mills", None, facts, today).about(SHEET)).name
    assert "apply_by" in [value for value, _, _ in due()]
    happened(name, "permit_applied", "2027-03-10")
    left = [one for one in due() if one[0] in ("apply_by", "decision_by")]
    assert left == [("decision_by", "2027-04-21", "office")]


def test_cases_are_searched_and_listed_newest_first(office, save, lines):
    for label in ("Zed Ave", "Abe Rd", "Mid St"):
        save(label, "suamico", "discharge", substance="paint")
    office("case", "abe rd", "--note", "Blue van seen")
    assert [one["label"] for one in lines("saved")] == ["Mid St", "Abe Rd", "Zed Ave"]
    assert [one["label"] for one in lines("saved", "VAN", "paint", "suamico")] == ["Abe Rd"]


def test_a_label_that_two_open_cases_share_is_not_guessed(office, save):
    save("elm", "suamico", "report")
    save("elm", "suamico", "report")
    assert "2027-03-10-elm-2" in office("case", "elm", "--close", code=2).err


def test_the_data_names_only_events_and_dates_that_exist(today):
    kinds, data = event_kinds(), casework()
    dates = {name for name, value in vocabulary().values.items() if value.kind == "date"}
    dates |= {"apply_by", *(kind.due.value for kind in kinds.values() if kind.due)}
    assert data.event.keys() <= kinds.keys()
    assert {name for kind in kinds.values() for name in kind.follows} <= kinds.keys()
    assert {name for count in data.tally.values() for name in count.events} <= kinds.keys()
    assert {value for kind in kinds.values() for value in kind.ends} <= dates
    assert Timekeeper(today).kind("since_dropped").label == "Since dropped"


def test_the_shortcut_of_the_due_list_skips_no_running_date(today):
    chance, keeper, found = random.Random(1), Timekeeper(today), 0
    for _ in range(400):
        events = [
            {"event": name, "on": f"2027-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}{time}"}
            for name in chance.sample(sorted(keeper.kinds), 5)
            for time in chance.choices(("", "T14:30"))
        ]
        fields = {"place": chance.choice(place_ids()), "topic": "report", "facts": {}, "events": events}
        stored = Stored.model_validate(fields | stamp(today))
        whole = [clock for entry in keeper.history(stored) for clock in entry.running]
        assert list(keeper.running(keeper.steps(stored))) == whole
        found += len(whole)
    assert found > 100


def test_no_phrase_names_two_events():
    for name, kind in event_kinds().items():
        assert {read_event(phrase) for phrase in (name, kind.label, *kind.phrases)} == {name}
