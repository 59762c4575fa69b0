"""Carries a place's rules over to another, unreviewed, and citing the other's provisions."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import tomlkit

from guide.authoring.towns.sister.pairing import counterparts
from guide.authoring.towns.sister.strangers import BLANK, Strangers
from guide.authoring.towns.writing import as_item, file_text
from guide.law.wording.fingerprints import Fingerprints, read_fingerprints
from guide.law.wording.outlining import unfolded
from guide.law.wording.statements import statements
from guide.law.wording.store import read_json
from knowledge.clauses import patterns
from knowledge.encodings import decoded
from knowledge.files import Record, read_toml
from knowledge.packs import DRAFTED, Pack, read_layers, with_its_state
from knowledge.rules import is_under
from knowledge.schema import Outline, Place

UNMATCHED = "no-match"
"""The provision that a carried rule cites where the new text has nothing like its own."""
NO_MATCH_ENTRIES: dict[str, dict[str, Any]] = {
    "section": {UNMATCHED: {"heading": "No matching provision", "basis": "unnumbered"}},
    "provision": {
        UNMATCHED: {
            "lines": [0, 0],
            "title": "Nothing like this rule's provision was found",
            "summary": "This is no part of the ordinance. It stands in for a citation until the review.",
            "idle": "lead-in",
        }
    },
}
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


def carried_files(like: Pack, place: Place, text: str, outline: Outline) -> dict[Path, str]:
    """Each file's path within the new folder, and its content."""
    lines, prints = unfolded(text).split("\n"), read_fingerprints(like.folder)
    wording = {
        name: " ".join(lines[one.lines[0] - 1 : one.lines[1]]) for name, one in outline.provision.items()
    }
    carrier = _Carrier(like, place, text, counterparts(like.outline, prints, outline, wording))
    files = {Path(ORIGIN_FILE): origin_of(like, prints).model_dump_json(indent=1)}
    for path in like.files:
        name = path.name.replace(DRAFTED, "carried-")
        files[Path("rules", name)] = file_text(carrier.rule_file(read_toml(path)), "../schemas/rules.json")
    if like.checklists:
        checklists = carrier.checklists(read_toml(like.folder / "checklists.toml"))
        files[Path("checklists.toml")] = file_text(checklists, "schemas/checklists.json")
    return files


def renamed_files(pack: Pack, swaps: Mapping[str, str]) -> dict[Path, str]:
    """The written rules that speak of an old name, with the new one. Drafted rules name nobody."""
    files = {}
    for path in (path for path in pack.files if swaps and not path.name.startswith(DRAFTED)):
        document: Any = tomlkit.parse(decoded(path.read_bytes()))
        for entry in (*document.get("rule", ()), *document.get("finding", ())):
            words = {key: one for key, one in entry.unwrap().items() if key in _WORDS}
            for key, renamed in replaced(words, swaps).items():
                if renamed != words[key]:
                    entry[key] = as_item(renamed)
                    files[path] = tomlkit.dumps(document)
    return files


class _Carrier:
    def __init__(self, like: Pack, place: Place, text: str, pairs: Mapping[str, Sequence[str]]) -> None:
        self._pairs = pairs
        self._sources = read_layers(with_its_state(place).layers).sources
        higher_law = " ".join(f"{one.title} {one.summary}" for one in self._sources.values())
        self._strangers = Strangers(f"{text} {place.government} {_kind(place)} {place.office} {higher_law}")
        self._swaps = {
            _kind(like.place): _kind(place),
            like.place.government: place.government,
            like.place.name: place.name,
            like.place.office: place.office,
        }

    def rule_file(self, data: dict[str, Any]) -> dict[str, Any]:
        data = {key: value for key, value in data.items() if key not in ("office", "ignores")}
        for scope in (one for one in data.get("scope", ()) if one.get("provisions")):
            under = [
                name for name in self._pairs if any(is_under(name, part) for part in scope["provisions"])
            ]
            scope["provisions"] = self._cited(under) or [UNMATCHED]
        rules = [self._carried(_without_its_gap(entry)) for entry in data.get("rule", ())]
        findings = [self._carried(entry) for entry in data.get("finding", ()) if self._is_general(entry)]
        waiting = {"reviewed": False}
        return data | {
            "rule": [one | waiting for one in rules],
            "finding": [one | waiting for one in findings],
        }

    def checklists(self, data: dict[str, Any]) -> dict[str, Any]:
        for name, entry in data["checklist"].items():
            items = list(map(self._carried, entry.pop("items")))
            data["checklist"][name] = self._carried(entry) | {"reviewed": False, "items": items}
        return data

    def _is_general(self, finding: dict[str, Any]) -> bool:
        said = (replaced(finding[key], self._swaps) for key in _WORDS if key in finding)
        return not any(map(self._strangers.are_in, said))

    def _carried(self, entry: dict[str, Any]) -> dict[str, Any]:
        for key in _WORDS & entry.keys():
            words = replaced(entry[key], self._swaps)
            if key == "next":
                entry[key] = [step for step in words if not self._strangers.are_in(step)]
            else:
                entry[key] = self._strangers.removed(words) or BLANK
        if entry.get("cite"):
            entry["cite"] = self._cited(entry["cite"]) or [UNMATCHED]
        if also := [name for name in self._cited(entry.pop("also", ())) if name not in entry.get("cite", ())]:
            entry["also"] = also
        return entry

    def _cited(self, names: Sequence[str]) -> list[str]:
        chief = [one for name in names for one in self._pairs.get(name, [name] * (name in self._sources))[:1]]
        return list(dict.fromkeys([*chief, *(one for name in names for one in self._pairs.get(name, ()))]))


def _without_its_gap(rule: dict[str, Any]) -> dict[str, Any]:
    """Why the other text does not decide something says nothing of this one. Only the cases are kept."""
    if rule.get("verdict") != "not_covered":
        return rule
    cases = {
        key: value for key, value in rule.items() if key in ("id", "when", "given", "outside", "overrides")
    }
    return patterns().common.undecided | {"gap": "missing"} | cases


def _kind(place: Place) -> str:
    """What a sentence calls it after "the"."""
    kind = re.search(r"\b(City|Village|Township|Town|Borough|County)\b", place.government)
    return kind[0] if kind else "municipality"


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
