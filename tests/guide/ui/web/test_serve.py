import re
import subprocess
import sys

import httpx
import pytest

from guide.ui.cli import main
from guide.ui.cli.serve import listen


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["serve", *arguments])
    assert stop.value.code == 2
    return capsys.readouterr().err


def test_it_serves_on_loopback_as_of_the_given_day_and_logs_no_request():
    command = [sys.executable, "-m", "guide", "serve", "--port", "0", "--today", "2030-01-02"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as run:
        try:
            site = re.search(r"http://127\.0\.0\.1:\d+/", run.stdout.readline())[0]
            page = httpx.post(f"{site}?place=suamico", data={"words": "zelda"}, trust_env=False, timeout=60)
        finally:
            run.terminate()
        assert "Jan 2, 2030" in page.text
        assert run.stdout.read() == ""


def test_a_busy_port_is_named(capsys):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(capsys, "--port", str(port))


def test_without_the_extra_it_says_how_to_install_it_from_the_checkout(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "starlette", None)
    assert 'pip install ".[web]"' in refusal(capsys)
