"""Starts a place in the user's folder, whole or not at all."""

import re
import tempfile
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from guide.authoring.texts.documents import read_document
from guide.authoring.towns import outlines
from guide.authoring.towns.schemas import schema_files
from guide.authoring.towns.sister.carrying import ORIGIN_FILE, UNMATCHED, carried_files, origin_of
from guide.authoring.towns.sister.pairing import counterparts
from guide.authoring.towns.writing import file_text
from guide.errors import Refusal
from guide.law import library
from guide.law.wording import fingerprints
from guide.law.wording.store import Attachment, write_attachment
from knowledge.files import DATA, home, load
from knowledge.packs import PLACE_ID, Pack, layer_ids, place_folder, read_pack
from knowledge.schema import Layer, Outline, Place

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_NOTHING_LIKE_IT = {
    "lines": [0, 0],
    "title": "Nothing like this rule's provision was found",
    "summary": "This is no part of the ordinance. It stands in for a citation until the rule is reviewed.",
    "idle": "lead-in",
}


class Particulars(NamedTuple):
    """What the user says of the place. The text is searched for the rest."""

    name: str | None = None
    government: str | None = None
    state: str | None = None
    chapter: str | None = None
    office: str | None = None


def start_place(name: str, like: Pack, file: Path, given: Particulars, today: date) -> None:
    folder = _new_folder(name)
    text = read_document(file).text
    drafted = outlines.draft_outline(text)
    if not drafted["provision"]:
        raise Refusal(f"{file} holds only headings.")
    files = _files(like, _place(name, text, like, given), drafted, text, given.office)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
            draft = Path(scratch, name)
            for path, content in (files | schema_files()).items():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                (draft / path).write_bytes(content.encode(errors="replace"))
            read_pack(draft)
            write_attachment(name, Attachment().with_text(text, file, today))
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


def _place(place_id: str, text: str, like: Pack, given: Particulars) -> Place:
    """Of the like place's layers, only those that every place has are kept: no state's, and no county's."""
    name = given.name or place_id.replace("-", " ").title()
    state = (given.state or outlines.state_in(text) or "").upper()
    if not re.fullmatch("[A-Z]{2}", state):
        unsettled = "" if given.state else " The text does not settle it."
        raise Refusal(f"Say which state it is in, by its two letters: --state XX.{unsettled}")
    built_in = [one for key, one in library.places().items() if not (home() / "places" / key).exists()]
    everywhere = [layer for layer in like.place.layers if all(layer in one.layers for one in built_in)]
    return Place(
        format=1,
        name=name,
        government=given.government or outlines.government_in(text, name) or f"local government of {name}",
        state=state,
        chapter=given.chapter or outlines.chapter_in(text) or "the ordinance",
        covers="stormwater",
        office=given.office or "clerk's office",
        layers=(*[state.lower()] * (state.lower() in layer_ids()), *everywhere),
        limits=(
            "This place was added on this computer. A rule gives no verdict until it has been reviewed.",
        ),
    )


def _files(
    like: Pack, place: Place, drafted: dict[str, Any], text: str, office: str | None
) -> dict[Path, str]:
    outline, lines = Outline.model_validate(drafted), text.split("\n")
    wording = {
        name: " ".join(lines[one.lines[0] - 1 : one.lines[1]]) for name, one in outline.provision.items()
    }
    theirs = fingerprints.read_fingerprints(like.folder)
    pairs = counterparts(like.outline, theirs, outline, wording)
    drafted["section"].setdefault(UNMATCHED, {"heading": "No matching provision", "basis": "unnumbered"})
    drafted["provision"].setdefault(UNMATCHED, _NOTHING_LIKE_IT)
    files = {
        Path("place.toml"): file_text(place.model_dump(exclude_defaults=True), "schemas/place.json"),
        Path("outline.toml"): file_text(drafted, "schemas/outline.json"),
        Path(fingerprints.FILE): fingerprints.take_fingerprints(text, outline, place.name).as_file().decode(),
        Path(ORIGIN_FILE): origin_of(like, theirs).model_dump_json(indent=1),
    }
    sources = {
        name for layer in place.layers for name in load(Layer, DATA / "layers" / layer / "layer.toml").source
    }
    for path, data in carried_files(like, place, pairs, sources, office):
        files[path] = file_text(
            data, "../schemas/rules.json" if path.parent.name else "schemas/checklists.json"
        )
    return files
