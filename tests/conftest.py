import io
import tempfile
from datetime import date
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from grammar.cache import cache_folder
from grammar.translation import ENGLISH
from guide.conversation.intake import ask
from guide.ui.cli import main
from knowledge.catalogs import switch_to

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


def pytest_configure(config):
    """The run leaves the user's own data and cache alone, even while tests are being collected."""
    scratch, patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
    patch.setenv("GUIDE_HOME", str(Path(scratch.name, "home")))
    if not hasattr(config, "workerinput"):  # Workers inherit the one cache, so that it is built only once.
        patch.setenv("GUIDE_CACHE", str(Path(scratch.name, "cache")))
    cache_folder.cache_clear()
    config.add_cleanup(scratch.cleanup)
    config.add_cleanup(patch.undo)


@pytest.fixture(autouse=True)
def no_hidden_crash(monkeypatch):
    """A batch turns a crash into one case's error, which a test could take for the error that it expects."""

    def ask_or_fail(request):
        try:
            return ask(request)
        except Exception as error:
            pytest.fail(f"The guide crashed on {request!r}: {error!r}")  # The batch does not catch this.

    monkeypatch.setattr("guide.batch.json_lines.ask", ask_or_fail)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GUIDE_HOME", str(folder))
    return folder


@pytest.fixture
def reads_only(home, tmp_path_factory, monkeypatch):
    """Tests that store nothing share one data folder, so that each place's law is opened only once."""
    folder = tmp_path_factory.getbasetemp() / "empty"
    monkeypatch.setenv("GUIDE_HOME", str(folder))
    yield
    assert not folder.exists()


@pytest.fixture(autouse=True)
def in_english():
    """A conversation may change the language of the whole process."""
    switch_to(ENGLISH)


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
