import re
from datetime import date

import pytest

import guide
from guide.answers.sheet.project import project_sheet
from guide.conversation.intake import Intake
from guide.law.library import forget
from guide.law.office import load_office, office_path, read_office
from guide.present.sheet.layout import sheet_card
from guide.present.text import card_text
from guide.ui.cli import main
from knowledge.files import DataError


def settle(text, place="elm-grove"):
    office_path().parent.mkdir(parents=True, exist_ok=True)
    office_path().write_text(f'format = 1\nplace = "{place}"\n{text}', encoding="utf-8")
    forget()


def run(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["office", *arguments])
    return stop.value.code


def notice_due(place):
    facts = {"event": "work_completed", "event_date": "2027-11-10"}
    answer = guide.ask(place=place, topic="deadline", facts=facts, today="2027-11-10")
    return answer.values["notify_by"], any("may or may not" in finding.text for finding in answer.findings)


def sheet(place):
    facts = {"disturbed_area": "2 acres", "impervious_area": "1 acre", "planned_start": "2027-06-14"}
    return project_sheet(Intake.of(guide.Request(place=place, facts=facts, today=date(2027, 3, 10))).case)


def test_closed_days_settle_a_doubtful_holiday_for_that_place_only():
    elsewhere = notice_due("lake-mills")
    assert notice_due("elm-grove") == ("2027-11-11", True)
    settle("closed_days = [2027-11-11]")
    assert notice_due("elm-grove") == ("2027-11-12", False)
    assert notice_due("lake-mills") == elsewhere
    settle("closed_days = [2027-12-24]")
    assert notice_due("elm-grove") == ("2027-11-11", False)


def test_closed_days_move_the_offices_dates_and_not_the_states():
    before = sheet("elm-grove").answer.values
    settle("closed_days = [2027-06-11]")
    after = sheet("elm-grove").answer.values
    assert (before["notify_by"], after["notify_by"]) == ("2027-06-09", "2027-06-08")
    assert after["state_apply_by"] == before["state_apply_by"]


def test_fees_are_shown_as_the_offices_and_only_in_its_place():
    settle('phone = "ext. 12"\n[fees]\n"Erosion permit" = "$1,087.50"', "lake-mills")
    answer = guide.ask(place="lake-mills", topic="costs")
    (fee,) = [finding for finding in answer.findings if "$1,087.50" in finding.text]
    assert (fee.kind, fee.cites, answer.contact) == ("office", (), "ext. 12")
    assert "not in the ordinance" in fee.text
    assert card_text(sheet_card(sheet("lake-mills"))).count(fee.text) == 1
    assert "1,087" not in guide.ask(place="elm-grove", topic="costs").model_dump_json()


def test_a_quoted_date_and_a_places_name_are_read():
    settle('closed_days = ["2027-11-11"]', "Elm Grove")
    assert (read_office().place, read_office().closed_days) == ("elm-grove", (date(2027, 11, 11),))


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", "atlantis", "'atlantis' is not installed here. Write one of: dobbs-ferry"),
        ('closed_days = ["11/12/27"]', "suamico", "as year-month-day"),
        ("closed_days = [0]", "suamico", "as year-month-day"),
        ('fees = { Review = "1,50" }', "suamico", "an amount in dollars"),
        ("fees = { Review = -5 }", "suamico", "an amount in dollars"),
    ],
)
def test_a_wrong_setting_names_the_file_and_the_cause(text, place, cause):
    settle(text, place)
    with pytest.raises(DataError, match=rf"office\.toml.*{cause}"):
        load_office()
    assert read_office() is None


def test_init_writes_a_file_whose_samples_all_work_and_never_overwrites(capsys):
    assert (run(), run("--init")) == (0, 2)
    assert run("--init", "--place", "Lake Mills", "--today", "2027-03-10") == 0
    assert read_office().closed_days == ()
    filled = re.sub(r"(?m)^# (?=.* = )", "", office_path().read_text(encoding="utf-8"))
    office_path().write_text(filled, encoding="utf-8")
    assert run("--init", "--place", "suamico") == 2
    capsys.readouterr()
    assert run() == 0
    shown = capsys.readouterr().out
    for words in ("Lake Mills, WI", "Thu, Nov 11, 2027", "Erosion permit $100", str(office_path())):
        assert words in shown
