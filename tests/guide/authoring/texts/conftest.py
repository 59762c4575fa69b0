import pytest

from guide.ui.cli import main


@pytest.fixture
def run(capsys):
    """Runs a command as a user would, and returns all that it printed."""

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        printed = "".join(capsys.readouterr())
        assert stop.value.code == status, printed
        return printed

    return run


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="code.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return saved


@pytest.fixture
def copy_of(shared):
    return lambda place: (shared / "ordinances" / f"{place}.txt").read_text(encoding="utf-8")
