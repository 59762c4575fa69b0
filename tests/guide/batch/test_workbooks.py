from datetime import date, datetime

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


def test_a_stray_far_cell_is_refused_before_it_fills_the_memory(workbook):
    def fill(book, sheet):
        sheet.write("A1", "what")
        sheet.write("XFD1048576", "x")

    assert "20,000,000 cells" in workbook(fill).err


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
