import csv
import io
import json
from typing import NamedTuple

import pytest
import xlsxwriter

from guide.ui.cli import main


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def facts(self):
        return [answer["facts"] for answer in self.answers]

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out.removeprefix("\ufeff"), newline="")))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs `guide batch` in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin)), "utf-8"))
        with pytest.raises(SystemExit) as ended:
            main(["batch", "--today", "2027-03-10", *map(str, arguments)])
        return Run(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def table(run, tmp_path):
    """Runs it on a CSV file of discharges in Dobbs Ferry."""

    def table(content, *options):
        (tmp_path / "in.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("in.csv", "--place", "dobbs-ferry", "--topic", "discharge", *options)

    return table


@pytest.fixture
def workbook(run, tmp_path):
    """Runs it on the workbook that a function fills."""

    def workbook(fill, *options):
        with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
            fill(book, book.add_worksheet("Cases"))
        return run("in.xlsx", "--place", "dobbs-ferry", "--topic", "discharge", *options)

    return workbook
