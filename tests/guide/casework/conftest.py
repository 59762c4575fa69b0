import json

import pytest


@pytest.fixture
def office(run, today):
    """Runs a command as of `today`, and fails unless it succeeds."""

    def office(*arguments, on=today, code=0, stdin=""):
        ran = run(*arguments, "--today", on, stdin=stdin)
        assert ran.code == code, ran.err
        return ran

    return office


@pytest.fixture
def save(office):
    def save(label, place, topic, **facts):
        stated = (f"--fact={name}={value}" for name, value in facts.items())
        office("ask", "--place", place, "--topic", topic, *stated, "--save", label)
        return label

    return save


@pytest.fixture
def lines(office):
    def lines(*arguments, **options):
        return [json.loads(line) for line in office(*arguments, "--json", **options).out.splitlines()]

    return lines
