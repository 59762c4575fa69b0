"""What is kept in the user's data folder for a place: its text, the numbers set by hand, and the reviews."""

import json
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import Field

from guide.storage import write_atomically
from knowledge.files import DataError, Model, Record, home, validated


class Attachment(Record):
    """All else is worked out from this, so it stays right when the guide or a place's rules are updated."""

    format: Literal[1] = 1
    text: str = ""
    source: str | None = Field(default=None, description="The name of the file that the text came from.")
    attached: date | None = None
    numbers: dict[str, str] = Field(
        default={}, description="Numbers set by hand, by section or provision id."
    )
    reviewed: dict[str, str] = Field(
        default={}, description="For a rule, a hash of the changes that it was checked against."
    )

    def with_text(self, text: str, file: Path, today: date) -> "Attachment":
        source = file.name.encode(errors="replace").decode()
        return self.model_copy(update={"text": text, "source": source, "attached": today})


def attachment_path(place: str) -> Path:
    return home() / "texts" / f"{place}.json"


def read_attachment(place: str) -> Attachment:
    path = attachment_path(place)
    try:
        return read_json(Attachment, path) if path.exists() else Attachment()
    except DataError as error:
        raise DataError(f"{error}\n`guide text remove {place}` sets it aside.") from None


def write_attachment(place: str, attachment: Attachment) -> None:
    write_atomically(attachment_path(place), attachment.model_dump_json(indent=1).encode())


def read_json(model: type[Model], path: Path) -> Model:
    try:
        data = json.loads(path.read_bytes())
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise DataError(f"{path}: the file is damaged")
    return validated(model, path, data)
