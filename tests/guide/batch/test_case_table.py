import pytest

CLEAN = (
    "id,what,Site (acres),Disturbed area (sq ft),event date,polluted\n"
    "Zoë,sewage,1.5,20000,2027-03-14,yes\n"
    "B,rainwater,1.125,1500,2027-03-04,no\n"
)
SEMICOLONS = CLEAN.replace(",", ";")
SAVED = {
    "semicolons": SEMICOLONS,
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "decimal commas": SEMICOLONS.replace(".", ",").replace("20000", "20.000").replace("1500", "1\u00a0500"),
    "thousands": CLEAN.replace("20000", '"20,000"').replace("1500", '"1,500.00"'),
    "full-width digits": CLEAN.replace("1500", "\uff11\uff15\uff10\uff10"),
    "scientific": CLEAN.replace("20000", "2.00E+04"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "Permit\nPrinted May 3; page 1,,\n\n" + CLEAN,
    "empty rows and totals": CLEAN.replace("\nB", "\n\n,,,,,\nB") + "Total,,2.625,21500,,\n",
    "repeated header": CLEAN.replace("\nB", "\n" + CLEAN.splitlines()[0] + "\nB"),
    "month first": CLEAN.replace("2027-03-14", "3/14/27").replace("2027-03-04", "3/4/2027 0:00"),
    "day first": SEMICOLONS.replace("2027-03-14", "14.03.2027").replace("2027-03-04", "04.03.2027"),
    "named months": CLEAN.replace("2027-03-14", "14-Mar-27").replace("2027-03-04", '"March 4, 2027"'),
    "serial numbers": CLEAN.replace("2027-03-14", "46460").replace("2027-03-04", "46450.0"),
    "true and false": CLEAN.replace("yes", "TRUE").replace(",no", ",FALSE"),
    "units in cells": CLEAN.replace("1.5,", "65340 sq ft,").replace("20000", "20k"),
    "padded": CLEAN.replace(",", ", ").replace("sewage", '"sewage"'),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_an_office_saves_it_reads_like_a_clean_one(table, form):
    ran = table(SAVED[form], "--json")
    assert ran.code == 0, ran.err
    assert [(answer["id"], *answer["facts"].values()) for answer in ran.answers] == [
        ("Zoë", "sewage", "1.5 acres", "20000 sq ft", "2027-03-14", "yes"),
        ("B", "rainwater", "1.125 acres", "1500 sq ft", "2027-03-04", "no"),
    ]


@pytest.mark.parametrize(
    ("content", "option", "value"),
    [
        ("id;site (acres)\n1;1,500\n", "--decimal comma", "1.5 acres"),
        ("id;site (acres)\n1;1,500\n", "--decimal point", "1500 acres"),
        ('id,site (acres)\n1,"1,50"\n', "--decimal comma", "1.5 acres"),
        ("id,site (sq ft)\n1,20.000\n", "--decimal comma", "20000 sq ft"),
        ("id;date\n1;03/04/2027\n", "--dates day-first", "2027-04-03"),
        ("id,date\n1,03.04.2027\n", "--dates month-first", "2027-03-04"),
        ("id,date\n1,03/04/2027\n2,13/04/2027\n", "--dates day-first", "2027-04-03"),
    ],
)
def test_what_could_mean_two_things_names_the_option_that_settles_it(table, content, option, value):
    ran = table(content, "--json")
    assert ran.code == 1
    assert option in str(ran.answers[0]["errors"])
    assert list(table(content, "--json", *option.split()).facts[0].values()) == [value]


def test_an_encoding_can_be_named(table):
    content = "id,what\nPeña,sewage\n".encode("mac_roman")
    assert "--encoding names another" in table(content).err
    assert table(content, "--encoding", "mac-roman").rows[0]["id"] == "Peña"


def test_empty_rows_at_the_end_are_dropped(table):
    assert len(table("what,notes\nsewage,\n" + ",\n" * 5000 + ", \n").rows) == 1


def test_month_first_is_said_aloud(table):
    ran = table("date\n3/4/2027\n", "--json")
    assert ran.facts == [{"event_date": "2027-03-04"}]
    assert "--dates day-first" in ran.err


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("polluted", "#REF!", "spreadsheet error"),
        ("site", "5", "no unit"),
        ("site (acres)", "1«", "--encoding"),
        ("construction cost", "(500)", "less than zero"),
        ("connected imperviousness", "0.4", "40% or 0.4%"),
        ("destination", "2", "in words"),
        ("date", "2027-03-04T14:00Z", "time zone"),
        ("today", "soon", "need a date"),
    ],
)
def test_a_bad_cell_is_reported_where_the_spreadsheet_shows_it(table, heading, cell, cause):
    ran = table(
        f'sep=,\nTitle\nnotes,what,{heading}\n"two\nlines",sewage,\n\n,rainwater,{cell}\n,sewage,\n', "--json"
    )
    assert ran.code == 1
    assert [bool(answer["errors"]) for answer in ran.answers] == [False, True, False]
    assert cause in ran.err.partition(f"Row 5: {heading} (C5): ")[2]


def test_an_unreadable_cell_does_not_take_the_usual_value(table):
    rows = table("what,polluted\nrainwater,no\nrainwater,#N/A\nrainwater,banana\n").rows
    assert [row["verdict"] for row in rows] == ["allowed", "depends", "depends"]


def test_an_open_quote_spoils_only_its_own_row(table):
    ran = table('what,notes\nsewage,"6 inch\nsewage,a\nsewage,"b"\n')
    assert [row["verdict"] for row in ran.rows] == ["", "prohibited", "prohibited"]
    assert "Row 2: A quotation mark" in ran.err


def test_shifted_cells_are_refused_and_kept_on_a_second_run_too(table):
    first = table("what,site (sq ft)\nsewage,20,000\n")
    assert "more cells than the header" in first.rows[0]["errors"]
    assert first.rows[0][None] == ["000"]
    assert table(first.out).out == first.out


def test_a_row_beats_the_options(table):
    ran = table("place,topic,today,what\nElm Grove,permit,1/15/2028,\n,,,sewage\n", "--json")
    assert [(one["place"], one["topic"], one["today"]) for one in ran.answers] == [
        ("elm-grove", "permit", "2028-01-15"),
        ("dobbs-ferry", "discharge", "2027-03-10"),
    ]
