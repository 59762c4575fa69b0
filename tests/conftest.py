import io
from datetime import date
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from grammar.cache import cache_folder
from guide.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """The run builds its own cache, and leaves the user's alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GUIDE_CACHE", str(tmp_path_factory.mktemp("cache")))
        cache_folder.cache_clear()
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GUIDE_HOME", str(folder))
    return folder


@pytest.fixture
def today():
    return date(2027, 3, 10)


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "ordinances").is_dir():
        pytest.skip("the ordinances' reference copies are not beside this checkout")
    return SHARED


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the `guide` command in this process, and gives its exit code, output and error output."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8"))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Ran(stop.value.code, *capsys.readouterr())

    return run


class Ran(NamedTuple):
    code: int
    out: str
    err: str
