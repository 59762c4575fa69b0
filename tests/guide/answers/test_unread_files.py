import errno
import os

import pytest
from starlette.testclient import TestClient

from guide.ui.web.app import create_app

PAINT = "can I pour paint down the storm drain in Suamico"
BROKEN = {
    "curly quotes": ("office.toml", "format = 1\nplace = “suamico”", "office.toml"),
    "an unknown key": ("office.toml", 'format = 1\nplace = "suamico"\nfone = "1"', "office.toml"),
    "a folder": ("office.toml/inside", "", "office.toml"),
    "a damaged text": ("texts/suamico.json", "{", "copy of the ordinance"),
}


@pytest.fixture(params=BROKEN)
def warning(request, home):
    name, content, words = BROKEN[request.param]
    (home / name).parent.mkdir(parents=True)
    (home / name).write_text(content, encoding="utf-8")
    return words


def test_every_front_end_answers_and_warns(warning, run, home):
    (home / "in.csv").write_text(f"question\n{PAINT}", encoding="utf-8")
    page = TestClient(create_app()).get("/?place=suamico&topic=discharge&substance=paint_or_solvent").text
    shown = [run("ask", PAINT).out, run("--plain", stdin=PAINT).out, run("batch", home / "in.csv").out, page]
    for text in shown:
        assert "not allowed" in text.lower()
        assert warning in text
        assert str(home) not in text


def test_the_project_sheet_warns_once(warning, run):
    facts = ("--fact", "disturbed_area=2 acres", "--fact", "impervious_area=1 acre")
    assert run("project", "--place", "suamico", *facts).out.count(warning) == 1


def test_an_emergency_is_still_told_whom_to_call(warning, run):
    facts = ("--fact", "substance=oil_or_fuel")
    assert "911" in run("ask", "--place", "suamico", "--topic", "spill", *facts).out


def test_a_data_folder_that_cannot_be_read_costs_no_answer(run, home, monkeypatch):
    (home / "places").mkdir(parents=True)

    def denying(call):
        def guarded(path, *more, **named):
            if str(path).startswith(f"{home}{os.sep}"):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return call(path, *more, **named)

        return guarded

    with monkeypatch.context() as patch:  # Permissions would not stop root.
        access = os.access
        patch.setattr(os, "access", lambda path, mode: not path.is_relative_to(home) and access(path, mode))
        patch.setattr(os, "stat", denying(os.stat))
        patch.setattr(os, "scandir", denying(os.scandir))
        ran = run("ask", PAINT)
    assert (ran.code, "Not allowed" in ran.out, "cannot be read" in ran.out) == (0, True, True)


def test_the_office_command_says_what_is_wrong(run, home):
    home.mkdir()
    (home / "office.toml").write_text("format = 1\nplace = “suamico”", encoding="utf-8")
    ran = run("office")
    assert ran.code == 2
    assert "line 2" in ran.err and "straight" in ran.err
