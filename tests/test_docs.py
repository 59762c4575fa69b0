"""Runs the commands and examples of the manual as they are written."""

import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
import tomllib
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

import guide
from guide.ui.cli import COMMANDS
from knowledge.files import validated
from knowledge.glossaries import GlossFile
from knowledge.lexicon import LexiconFile
from knowledge.rules import read_rule_file

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
SERVERS = ("guide serve", "uvicorn ")
# `.ci/run` runs the set-up commands. The benchmarks are timed, so they are only parsed here.
RUN_ELSEWHERE = (
    "python3 -m venv",
    "python -m pip",
    "python -m tests.",
    "python -m guide.authoring.",
    "pytest ",
)
WHOLE_PROOF = "guide check"  # The proof's own tests run it, a place at a time.


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [shlex.join(shlex.split(line, comments=True)) for line in lines]


@pytest.mark.parametrize("page", PAGES)
def test_each_command_runs(page, run, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    for name, content in re.findall(r"Save this as `(.+?)`:\s+```\w+\n(.+?)```", PAGES[page], re.DOTALL):
        Path(name).write_text(content, encoding="utf-8")
    if "chapter-220.txt" in PAGES[page]:
        shutil.copy(request.getfixturevalue("shared") / "ordinances" / "dobbs-ferry.txt", "chapter-220.txt")
    for command in commands(page):
        if command != WHOLE_PROOF and not command.startswith((*SERVERS, *RUN_ELSEWHERE, "curl ")):
            program, *arguments = shlex.split(command)
            ran = run(*arguments)
            assert (program, ran.code) == ("guide", 0), f"{command}\n{ran.err}"


@pytest.mark.parametrize("command", [one for one in commands("web.md") if one.startswith(SERVERS)])
def test_each_server_answers_the_pages_request(command):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = str(free.getsockname()[1])
    curl = shlex.split(
        next(one for one in commands("web.md") if one.startswith("curl")).replace("8000", port)
    )
    request = urllib.request.Request(curl[1], curl[5].encode(), dict([curl[3].split(": ")]))
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    arguments = shlex.split(command.replace("--workers 4", "--workers 1"))
    with subprocess.Popen([sys.executable, "-m", *arguments, "--port", port]) as server:
        try:
            for _ in range(300):
                with suppress(OSError), direct.open(request) as response:
                    assert guide.Answer.model_validate_json(response.read()).question.fact == "dechlorinated"
                    return
                time.sleep(0.1)
            pytest.fail("the server never answered")
        finally:
            server.terminate()


def test_the_python_example():
    (example,) = blocks("commands.md", "python")
    exec(example, {})


def test_the_toml_examples_load(tmp_path):
    rules, scope = blocks("rule-language.md", "toml")
    (tmp_path / "scope.toml").write_text(scope, encoding="utf-8")
    assert read_rule_file(tmp_path / "scope.toml").scope
    (tmp_path / "discharge.toml").write_text(rules, encoding="utf-8")
    assert len(read_rule_file(tmp_path / "discharge.toml").rule) == 2
    words, glosses = blocks("language.md", "toml")
    assert validated(GlossFile, tmp_path, tomllib.loads(glosses)).gloss
    assert validated(LexiconFile, tmp_path, tomllib.loads(words)).fact


def test_the_benchmarks_named_exist():
    named = [
        shlex.split(one)[2] for page in PAGES for one in commands(page) if one.startswith("python -m tests.")
    ]
    assert named
    assert all((ROOT / f"{module.replace('.', '/')}.py").exists() for module in named)


def test_the_public_surface_is_listed():
    models = [getattr(guide, name) for name in guide.__all__ if name != "ask"]
    wanted = [
        *(f"`{key}`" for model in models for key, field in model.model_fields.items() if not field.exclude),
        *(f"`guide {name}" for name in COMMANDS),
    ]
    assert [words for words in wanted if words not in PAGES["commands.md"]] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    targets = re.findall(r"(?:\]\(|src=\")([\w/.-]+\.(?:md|png))", PAGES[page])
    assert [target for target in targets if not (folder / target).exists()] == []
