from datetime import date, datetime, time, timedelta
from zipfile import ZipFile

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook


def test_typed_cells_read_as_they_are_shown(workbook):
    def fill(book, sheet):
        sheet.write("B2", "Applications")
        sheet.write_row("B4", ["id", "polluted", "offense number", "date", "connected imperviousness"])
        sheet.write_row("G4", ["site (sq ft)", "disturbed area (acres)", "served date"])
        sheet.write_row("B5", [7.0, True, 2.0])
        sheet.write("E5", datetime(2027, 3, 4, 14), book.add_format({"num_format": "d/m/yy h:mm"}))
        sheet.write("F5", 0.29, book.add_format({"num_format": 9}))
        sheet.write("G5", 2, book.add_format({"num_format": '0.0 "acres"'}))
        sheet.write_formula("H5", "=9/8", None, 1.125)
        sheet.write("I5", 46460)

    (answer,) = workbook(fill, "--json").answers
    assert answer["id"] == "7"
    assert list(answer["facts"].values()) == [
        *("yes", "2", "2027-03-04T14:00", "29%", "2 acres", "1.125 acres", "2027-03-14")
    ]


def test_errors_and_formulas_with_no_result_are_not_empty_cells(workbook):
    def fill(book, sheet):
        sheet.write_column("A1", ["what", *["rainwater"] * 3])
        sheet.write("AB1", "polluted")
        sheet.write_formula("AB2", "=1/0", None, "#DIV/0!")
        sheet.write_formula("AB3", "=Z1", None, "")
        sheet.write_formula("AB4", "=Z1")

    ran = workbook(fill)
    assert [row["verdict"] for row in ran.rows] == ["depends"] * 3
    assert "(AB2): The cell shows the spreadsheet error #DIV/0!" in ran.err
    assert ran.err.count("no saved result") == 2


def test_a_merged_cell_speaks_for_each_of_its_rows(workbook):
    def fill(book, sheet):
        sheet.write_column("A1", ["what", "rainwater", "rainwater"])
        sheet.write("B1", "polluted")
        sheet.merge_range("B2:B3", "yes")

    assert [facts["polluted"] for facts in workbook(fill, "--json").facts] == ["yes", "yes"]


def test_several_sheets(workbook):
    def one(book, sheet):
        sheet.write("A1", "Read me first")
        book.add_worksheet("May").write_column("A1", ["what", "sewage"])

    def two(book, sheet):
        one(book, sheet)
        book.add_worksheet("June").write_column("A1", ["what", "leaves"])

    assert "“May” was read. Not read, and not in the output: “Cases”" in workbook(one).err
    assert "“May”, “June”. Pick one with --sheet" in workbook(two).err
    assert workbook(two, "--json", "--sheet", "june").facts == [{"substance": "leaves"}]
    assert "no sheet “July”" in workbook(two, "--sheet", "July").err


@pytest.mark.parametrize("address", ["A1048576", "XFD1", "XFD1048576"])
def test_a_stray_space_costs_nothing(workbook, address):
    def fill(book, sheet):
        sheet.write_column("A1", ["what", "sewage"])
        sheet.write(address, " ")

    (row,) = workbook(fill).rows
    assert list(row.values())[:2] == ["sewage", "prohibited"]


def test_a_stray_word_is_named_where_it_stands(workbook):
    def far(address):
        return workbook(lambda book, sheet: (sheet.write("A1", "what"), sheet.write(address, "x")))

    assert "Cell XFD1048576 is past column SF" in far("XFD1048576").err
    below = far("B1048576")
    assert "Row 1048576: The row has nothing" in below.err
    assert len(below.rows) == 101


@pytest.mark.parametrize(
    ("code", "read"),
    [
        ('#,##0,"K"', "30000 sq ft"),
        (r"0.0,\K", "30000 sq ft"),
        ('0.00,," million"', "30000 sq ft"),
        ('0,"k acres"', "30000 acres"),
        ("#,##0,", "30000 sq ft"),
        ('[>=1000]#,##0,"K";0', "30000 sq ft"),
        ('#,##0" sq ft"', "30000 sq ft"),
        ('General" acres"', "30000 acres"),
        ('0," acres"', "unknown"),
        ('[>=43560]0" acres";0" sq ft"', "unknown"),
    ],
)
def test_a_format_that_scales_does_not_change_the_amount(workbook, code, read):
    def fill(book, sheet):
        sheet.write("A1", "site (sq ft)")
        sheet.write("A2", 30000, book.add_format({"num_format": code}))

    assert workbook(fill, "--json").facts == [{"site_area": read}]


def test_dates_count_from_the_workbook_s_own_first_day(run):
    with xlsxwriter.Workbook("in.xlsx", {"date_1904": True, "constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "date")
        sheet.write("A2", date(2027, 3, 4), book.add_format({"num_format": "[$-409]mmmm d, yyyy;@"}))
    ran = run("in.xlsx", "--place", "dobbs-ferry", "--topic", "deadline", "--json")
    assert ran.facts == [{"event_date": "2027-03-04"}]


def test_times_come_back_as_times(workbook):
    def fill(book, sheet):
        sheet.write_row("A1", ["what", "Called", "Took"])
        sheet.write("A2", "sewage")
        sheet.write("B2", time(14, 30), book.add_format({"num_format": 18}))
        sheet.write("C2", timedelta(hours=26), book.add_format({"num_format": "[h]:mm"}))

    workbook(fill, "--out", "out.xlsx")
    with CalamineWorkbook.from_path("out.xlsx") as book:
        assert book.get_sheet_by_index(0).to_python()[1][1:3] == [time(14, 30), timedelta(hours=26)]


def test_an_opendocument_sheet_is_read_with_a_caution(run):
    rows = "".join(
        f'<table:table-row><table:table-cell office:value-type="string"><text:p>{word}</text:p>'
        "</table:table-cell></table:table-row>"
        for word in ("what", "sewage")
    )
    with ZipFile("in.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f'<body><table:table table:name="May">{rows}</table:table></body>')
    ran = run("in.ods", "--place", "dobbs-ferry", "--topic", "discharge")
    assert [row["verdict"] for row in ran.rows] == ["prohibited"]
    assert "looks empty" in ran.err


def test_carried_cells_keep_their_types(workbook, run):
    def fill(book, sheet):
        sheet.write_row("A1", ["what", "Paid", "Logged", "Zip"])
        sheet.write_row("A2", ["sewage", True])
        sheet.write("C2", date(2027, 1, 2), book.add_format({"num_format": 14}))
        sheet.write("D2", 501, book.add_format({"num_format": "00000"}))

    workbook(fill, "--out", "out.xlsx")
    with CalamineWorkbook.from_path("out.xlsx") as book:
        assert book.get_sheet_by_index(0).to_python()[1][:5] == [
            "sewage",
            True,
            date(2027, 1, 2),
            501,
            "prohibited",
        ]
    assert run("out.xlsx", "--place", "dobbs-ferry", "--topic", "discharge").rows[0]["Zip"] == "00501"
