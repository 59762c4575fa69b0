import csv
import errno
import io
import re
import stat
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import guide
from guide.batch.formula_guard import guarded, unguarded
from guide.batch.results import ResultRow
from guide.models import Answer, Citation, Finding

OPTIONS = ("--place", "dobbs-ferry", "--topic", "discharge")
HOSTILE = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1", "{=1}", "a;=1", "<r></r></is><f>1</f><is><r></r>"]


def hostile_table():
    text = io.StringIO()
    csv.writer(text).writerows([["what", "=A1"], *(["sewage", cell] for cell in HOSTILE), ["=A2", "-88.5"]])
    return text.getvalue()


def test_the_results_say_what_decides_and_that_they_do_not_bind(table):
    (row,) = table("what\nsewage\n").rows
    assert row["verdict"] == "prohibited"
    assert re.match(r"§ 220-\d.*\(decides\)", row["citations"])
    assert "What: sewage" in row["understood"]
    assert "not bind" in row["notice"]


def test_urgent_findings_warnings_and_unconfirmed_marks_are_kept():
    law = Citation(id="a", ref="1", label="§ 1 (number unconfirmed)", basis="estimated", title="", summary="")
    findings = (Finding(text="Call now.", role="urgent"), Finding(text="Mind the date.", role="warning"))
    cells = ResultRow("", [], Answer(findings=findings, citations=(law,))).laid_out()
    assert {"Call now.", "Caution: Mind the date.", "§ 1 (number unconfirmed)"} <= set(cells)


def test_a_second_question_in_a_row_is_not_dropped(table, monkeypatch):
    second = guide.ask(place="dobbs-ferry", topic="discharge", facts={"substance": "sewage"})
    both = Answer(verdict="allowed", headline="Allowed.", also=(second,))
    monkeypatch.setattr("guide.batch.json_lines.ask", lambda request: both)
    (row,) = table("question\ntwo things\n").rows
    assert "“also”" in row["warnings"]
    assert re.search(r"What: sewage.*Not allowed.*§ 220-", row["also"])
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda stream: True, raising=False)
    assert "Not allowed" in table("question\ntwo things\n").out


def test_piped_csv_has_the_mark_that_excel_needs(table):
    out = table("what\nsewage\nsewage\n").out
    assert (out[0], out.count("\ufeff")) == ("\ufeff", 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_a_replaced_file_stays_private(table):
    Path("out.csv").touch(0o600)
    assert table("what\nsewage\n", "--out", "out.csv", "--force").code == 0
    assert stat.S_IMODE(Path("out.csv").stat().st_mode) == 0o600


def test_a_full_disk_is_named_for_a_workbook(table, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("xlsxwriter.packager.Packager._create_package", full)
    ran = table("what\nsewage\n", "--out", "out.xlsx")
    assert (ran.code, [path.name for path in Path().iterdir()]) == (2, ["in.csv"])
    assert "Cannot write out.xlsx: No space left on device." in ran.err


@pytest.mark.parametrize("delimiter", ",;")
def test_no_csv_cell_can_run_as_a_formula(table, delimiter):
    out = table(hostile_table()).out
    cells = [cell for row in csv.reader(io.StringIO(out), delimiter=delimiter) for cell in row]
    assert {cell for cell in cells if cell.strip().startswith(tuple("=+-@"))} <= {"-88.5"}
    assert "'=1+1" in out


def test_no_workbook_cell_is_a_formula(table, run):
    table(hostile_table(), "--out", "out.xlsx")
    with ZipFile("out.xlsx") as book:
        assert not re.search(rb"<f[ >]", book.read("xl/worksheets/sheet1.xml"))
    assert [unguarded(row["'=A1"]) for row in run("out.xlsx", *OPTIONS).rows] == [*HOSTILE, "-88.5"]


@given(st.text('=+-@;,\t\n "a1('))
def test_the_guard_comes_off_again(text):
    assert unguarded(guarded(text)) == text


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_run_on_the_output_gives_the_same_output(table, run, suffix):
    content = "May\n\nwhat,site (acres),errors\nsewage,1.5,=mine\n\nrainwater,#REF!,\n"
    table(content, "--out", f"first.{suffix}")
    table(content, "--out", "direct.csv")
    assert run(f"first.{suffix}", *OPTIONS, "--out", "second.csv").code == 1
    assert Path("second.csv").read_bytes() == Path("direct.csv").read_bytes()


def test_no_file_is_replaced_unasked(table):
    Path("out.csv").write_bytes(b"mine")
    assert "--force" in table("what\nsewage\n", "--out", "out.csv").err
    assert Path("out.csv").read_bytes() == b"mine"
    assert "file being read" in table("what\nsewage\n", "--out", "in.csv", "--force").err
    assert table("what\nsewage\n", "--out", "out.csv", "--force").code == 0
    assert b"prohibited" in Path("out.csv").read_bytes()


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_an_interrupted_run_leaves_the_old_file(table, monkeypatch, name):
    def interrupt(request):
        raise KeyboardInterrupt

    Path(name).write_bytes(b"mine")
    monkeypatch.setattr("guide.batch.json_lines.ask", interrupt)
    assert table("what\nsewage\n", "--out", name, "--force").code == 1
    assert {path.name for path in Path().iterdir()} == {name, "in.csv"}
    assert Path(name).read_bytes() == b"mine"


@pytest.mark.parametrize(
    "arguments",
    [["absent.csv"], ["."], ["-", "--out", "a.pdf"], ["-", "--sheet", "a"], ["-", "--encoding", "rot13"]],
)
def test_a_wrong_call_exits_with_2(run, arguments):
    ran = run(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert "Error: " in ran.err


def test_a_terminal_gets_a_summary_or_a_progress_bar(table, monkeypatch):
    content = "what\n" + "sewage\n" * 200
    assert "Answering" not in table(content, "--out", "piped.csv").err
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda stream: True, raising=False)
    assert "100%" in table(content, "--out", "watched.csv").err
    assert table("what\nsewage\n").out.startswith("Row 2: Not allowed")
