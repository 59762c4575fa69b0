import pytest

import guide
from tests.guide.authoring.texts.conftest import copy_of, run, saved
from tests.guide.authoring.towns.ordinances import MILL_CREEK

__all__ = ["copy_of", "run", "saved"]


@pytest.fixture
def draft(run, saved):
    """Drafts the place `town` from a text, and gives what was printed."""

    def draft(text=MILL_CREEK, state="OH", status=0):
        return run("place", "new", "town", "--text", saved(text), "--state", state, status=status)

    return draft


@pytest.fixture
def ask(today):
    def ask(topic, draft=False, **facts):
        answer = guide.ask(place="town", topic=topic, facts=facts, today=today, draft=draft)
        assert not answer.errors
        return answer

    return ask
