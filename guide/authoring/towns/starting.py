"""Starts a place in the user's folder, whole or not at all."""

import re
import tempfile
from datetime import date
from pathlib import Path
from typing import Any

from guide.authoring.towns import outlines
from guide.authoring.towns.drafts.proposals import Source
from guide.authoring.towns.particulars import Particulars, describe
from guide.authoring.towns.schemas import schema_files
from guide.authoring.towns.sister.carrying import NO_MATCH_ENTRIES, carried_files
from guide.authoring.towns.town import draft_files
from guide.authoring.towns.writing import file_text
from guide.errors import Refusal
from guide.law import library
from guide.law.wording import fingerprints
from guide.law.wording.recognizing import mentions
from guide.law.wording.store import Attachment, write_attachment
from knowledge.files import home
from knowledge.packs import PLACE_ID, Pack, place_folder, read_pack
from knowledge.schema import Outline

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def start_place(name: str, like: Pack | None, text: str, file: Path, given: Particulars, today: date) -> None:
    """From its own clauses, or else with the rules of the place that it is `like`."""
    folder = _new_folder(name)
    drafted = outlines.draft_outline(text)
    if not drafted["provision"]:
        raise Refusal(f"{file} holds only headings.")
    outline = Outline.model_validate(drafted)
    rules = {} if like else _from_its_clauses(file, text, outline)
    place = describe(name, text, given)
    if like:
        rules = carried_files(like, place, text, outline)
        drafted = _with(drafted, NO_MATCH_ENTRIES)
    files = {
        Path("place.toml"): file_text(place.model_dump(exclude_defaults=True), "schemas/place.json"),
        Path("outline.toml"): file_text(drafted, "schemas/outline.json"),
        Path(fingerprints.FILE): fingerprints.take_fingerprints(text, outline, place.name).as_file().decode(),
    }
    _write(folder, files | rules | schema_files(), Attachment().with_text(text, file, today))


def _from_its_clauses(file: Path, text: str, outline: Outline) -> dict[Path, str]:
    source = Source(text, outline)
    draft = source.propose()
    if not mentions("<ordinance>", " ".join(text.split())) or not draft.proposals:
        raise Refusal(
            f"{file} does not read like an ordinance on illicit discharges or storm drains. Nothing was "
            "started. Use the chapter that bans discharges to the storm sewer."
        )
    return draft_files(draft)


def _with(drafted: dict[str, Any], entries: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return drafted | {table: drafted[table] | more for table, more in entries.items()}


def _write(folder: Path, files: dict[Path, str], attachment: Attachment) -> None:
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
            draft = Path(scratch, folder.name)
            for path, content in files.items():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                (draft / path).write_bytes(content.encode(errors="replace"))
            read_pack(draft)
            write_attachment(folder.name, attachment)
            draft.rename(folder)
    except OSError as error:
        raise Refusal(f"Cannot write {folder}: {error.strerror}.") from None
    library.forget()


def _new_folder(name: str) -> Path:
    if not PLACE_ID.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise Refusal(
            f"{name!r} cannot be an id. Use up to 60 small letters, digits and hyphens, as in mill-creek."
        )
    folder = home() / "places" / name
    if taken := place_folder(name) or (folder.exists() and folder):
        raise Refusal(f"There is a place {name!r} already, in {taken}. Choose another id.")
    return folder
