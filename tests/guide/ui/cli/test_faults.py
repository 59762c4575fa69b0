import errno
import io
import sys

import pytest

from guide.__main__ import main
from guide.ui import cli


def test_an_interrupt_during_start_up_ends_quietly(monkeypatch):
    def interrupt(name):
        raise KeyboardInterrupt

    monkeypatch.setattr("guide.ui.cli.import_module", interrupt)
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr("gc.set_threshold", lambda count: None)
    with pytest.raises(SystemExit, match="Aborted"):
        main()


def test_a_fault_of_the_system_is_named_without_a_traceback(run, monkeypatch):
    def denied(path):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.exists", denied)
        ran = run("text", "status", "suamico")
    assert ran.code == 2
    assert "suamico.json: Permission denied" in ran.err


def test_with_errors_sent_to_a_file_the_conversation_is_line_by_line(capsys, monkeypatch):
    monkeypatch.setattr("guide.ui.screen.app.GuideApp.run", lambda app: pytest.fail("it would be blank"))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(
        "sys.stdin", type("Keyboard", (io.StringIO,), {"isatty": lambda self: True})("quit\n")
    )
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda stream: stream is not sys.stderr, raising=False)
    with pytest.raises(SystemExit) as stop:
        cli.main([])
    assert stop.value.code == 0
