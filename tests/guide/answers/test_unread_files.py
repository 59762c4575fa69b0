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


def test_the_office_command_says_what_is_wrong(run, home):
    home.mkdir()
    (home / "office.toml").write_text("format = 1\nplace = “suamico”", encoding="utf-8")
    ran = run("office")
    assert ran.code == 2
    assert "line 2" in ran.err and "straight" in ran.err
