from datetime import date
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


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
