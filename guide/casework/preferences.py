"""The few choices that are remembered from one run to the next."""

import json
from contextlib import suppress
from typing import Literal

from guide.errors import Refusal
from guide.storage import write_atomically
from knowledge.files import Record, home


class Preferences(Record):
    format: Literal[1] = 1
    place: str | None = None
    theme: Literal["light", "dark"] | None = None


def read_preferences() -> Preferences:
    """A missing or damaged file only means that the person chooses again."""
    try:
        return Preferences.model_validate(json.loads((home() / "preferences.json").read_bytes()))
    except (OSError, ValueError, RecursionError):
        return Preferences()


def remember(**choices: str) -> None:
    with suppress(Refusal):
        content = read_preferences().model_copy(update=choices).model_dump_json(indent=2)
        write_atomically(home() / "preferences.json", content.encode())
