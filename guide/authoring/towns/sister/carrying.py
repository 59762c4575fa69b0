"""Carries a place's rules over to another, unreviewed, and citing the other's provisions."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from guide.law.wording.fingerprints import Fingerprints
from guide.law.wording.statements import statements
from guide.law.wording.store import read_json
from knowledge.files import Record, read_toml
from knowledge.packs import Pack
from knowledge.schema import Place

UNMATCHED = "no-match"
"""The provision that a carried rule cites where the new text has nothing like its own."""
ORIGIN_FILE = "carried.json"
_WORDS = ("say", "if_unsure", "headline", "next", "title")


class Origin(Record):
    """What a review needs to know of the place that the rules came from."""

    format: Literal[1] = 1
    like: str
    particulars: tuple[str, ...]
    """Its names, offices and section numbers, which must not linger in an accepted rule."""
    numbers: dict[str, tuple[str, ...]]
    """For each carried rule, the numbers in the wording that it cited there."""


def read_origin(pack: Pack) -> Origin | None:
    path = pack.folder / ORIGIN_FILE
    return read_json(Origin, path) if path.exists() else None


def origin_of(like: Pack, prints: Fingerprints) -> Origin:
    place = like.place
    offices = [place.office, *(file.office for file in like.files.values())]
    numbers = [section.number for section in like.outline.section.values()]
    return Origin(
        like=place.name,
        particulars=tuple(dict.fromkeys(filter(None, (place.name, *offices, *numbers)))),
        numbers={
            one.key: tuple(
                dict.fromkeys(
                    number
                    for name in one.cite
                    for sentence in prints.provision.get(name, ())
                    for number in sentence.numbers
                )
            )
            for one in statements(like)
        },
    )


def carried_files(
    like: Pack, place: Place, pairs: Mapping[str, Sequence[str]], sources: Collection[str], office: str | None
) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Each file's path within the new folder, and its content. `office` is the one that the user named."""
    swaps = {like.place.government: place.government, like.place.name: place.name}
    if office:
        swaps[like.place.office] = office
    if " of " in like.place.government and " of " in place.government:
        swaps.setdefault(like.place.office, like.place.office)  # Kept whole, so that a review notices it.
        swaps[like.place.government.split()[0]] = place.government.split()[0]

    def cited(names: Sequence[str]) -> list[str]:
        chief = [one for name in names for one in pairs.get(name, [name] * (name in sources))[:1]]
        return list(dict.fromkeys([*chief, *(one for name in names for one in pairs.get(name, ()))]))

    def carry(entry: dict[str, Any]) -> dict[str, Any]:
        entry |= {key: replaced(entry[key], swaps) for key in _WORDS if key in entry}
        if entry.get("cite"):
            entry["cite"] = cited(entry["cite"]) or [UNMATCHED]
        if also := [name for name in cited(entry.pop("also", ())) if name not in entry.get("cite", ())]:
            entry["also"] = also
        return entry

    for path in like.files:
        data = read_toml(path)
        data.pop("office", None)
        for kind in ("rule", "finding"):
            if kind in data:
                data[kind] = [carry(entry) | {"reviewed": False} for entry in data[kind]]
        yield Path("rules", path.name), data
    if like.checklists:
        data = read_toml(like.folder / "checklists.toml")
        for name, entry in data["checklist"].items():
            items = list(map(carry, entry.pop("items")))
            data["checklist"][name] = carry(entry) | {"reviewed": False, "items": items}
        yield Path("checklists.toml"), data


def phrase(words: str) -> str:
    """A pattern for these words alone: 30 is not found in 130, 30.5 or 220-30."""
    goes_on = r"\d|[.,-]\d" if words[-1].isdigit() else r"\w"
    return rf"(?<!\w)(?<!\d[.,-]){re.escape(words)}(?!{goes_on})"


def replaced(value: Any, swaps: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return re.sub(
            "|".join(map(phrase, sorted(swaps, key=len, reverse=True))), lambda match: swaps[match[0]], value
        )
    if isinstance(value, dict):
        return {
            replaced(key, swaps) if " " in key else key: one if key == "cite" else replaced(one, swaps)
            for key, one in value.items()
        }
    return [replaced(one, swaps) for one in value] if isinstance(value, list) else value
