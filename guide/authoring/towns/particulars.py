"""A place's names and its office: found in its text, given by the user, and corrected later."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import tomlkit

from grammar.translation import N_
from guide.authoring.towns.sister.carrying import renamed_files
from guide.authoring.towns.writing import change_files, editable_folder
from guide.errors import Refusal
from guide.law import library
from guide.law.wording import fingerprints
from guide.law.wording.normal_form import Stream, sentence_spans
from guide.law.wording.outlining import outline
from guide.law.wording.recognizing import mentions, plain
from guide.law.wording.store import read_attachment
from knowledge.clauses import expression
from knowledge.files import home, read_toml
from knowledge.lexicon import lexicon
from knowledge.packs import Pack
from knowledge.schema import Place

LONGEST = 120
_KINDS = "city|village|town|township|borough|county"
_GOVERNMENT = re.compile(r"\b(?i:city|village|town|township|borough) of [A-Z][a-z]+(?: [A-Z][a-z]+){0,2}")
_LIMITS = (N_("This place was added on this computer. A rule gives no verdict until it has been reviewed."),)


class Particulars(NamedTuple):
    """What the user says of the place. The text is searched for the rest."""

    name: str | None = None
    government: str | None = None
    state: str | None = None
    chapter: str | None = None
    office: str | None = None
    contact: str | None = None

    def stated(self) -> dict[str, str]:
        given = {key: " ".join(value.split()) for key, value in self._asdict().items() if value is not None}
        for key, value in given.items():
            if not 0 < len(value) <= LONGEST or not value.isprintable():
                raise Refusal(f"The {key} must be from 1 to {LONGEST} printable characters.")
        if "state" in given:
            given["state"] = _state(given["state"])
        return given


def describe(place_id: str, text: str, given: Particulars) -> Place:
    """It gets the layers that every place has. Its state's is added as it loads, if that is held."""
    stated, flat = given.stated(), " ".join(text.split())
    name = stated.get("name") or place_id.replace("-", " ").title()
    if not (state := stated.get("state") or _state_in(flat)):
        raise Refusal(
            "Say which state it is in, by its two letters: --state XX. The text does not settle it."
        )
    built_in = [one for key, one in library.places().items() if not (home() / "places" / key).exists()]
    found = {
        "name": name,
        "government": _government_in(flat, name),
        "state": state,
        "chapter": next(
            (one.number for one in outline(text)[:1] if one.kind == "division"), N_("the ordinance")
        ),
        "office": _office_in(text) or N_("clerk's office"),
    }
    layers = [layer for layer in built_in[0].layers if all(layer in one.layers for one in built_in)]
    return Place.model_validate(
        {"format": 1, "covers": N_("stormwater"), "layers": layers, "limits": _LIMITS} | found | stated
    )


def correct(pack: Pack, given: Particulars) -> None:
    folder, changes = editable_folder(pack), given.stated()
    document = tomlkit.parse(tomlkit.dumps(read_toml(folder / "place.toml")))
    document.update(changes)
    if "state" in changes:
        document["layers"] = [layer for layer in pack.place.layers if layer != pack.place.state.lower()]
    files = {Path("place.toml"): f"#:schema schemas/place.json\n{tomlkit.dumps(document)}"}
    files |= renamed_files(pack, _swaps(pack.place, changes))
    if "name" in changes and (text := read_attachment(pack.id).text):
        named = {"names_place": Stream(text).mentions(changes["name"])}
        prints = fingerprints.read_fingerprints(folder).model_copy(update=named)
        files[Path(fingerprints.FILE)] = prints.as_file().decode()
    change_files(folder, files)


def summary(place: Place) -> str:
    return f"{place.government}, {place.state}; {place.chapter}; ask the {place.office}"


def _swaps(place: Place, changes: Mapping[str, str]) -> dict[str, str]:
    return {getattr(place, key): changes[key] for key in ("government", "name", "office") if key in changes}


def _states() -> dict[str, str]:
    entries = (entry.split(maxsplit=1) for entry in lexicon().classes["state"])
    return {name: code.upper() for code, name in entries}


def _state(typed: str) -> str:
    code = _states().get(typed.casefold(), typed.upper())
    if code not in _states().values():
        raise Refusal(f"{typed!r} is not a state. Give its two letters, as in --state WI.")
    return code


def _state_in(text: str) -> str | None:
    # One pass takes a name of two words whole, though its second word may be a state too.
    codes = _states()
    counts = Counter(codes[name] for name in re.findall(rf"\b(?:{'|'.join(codes)})\b", text.casefold()))
    return max(counts, key=counts.__getitem__, default=None)


def _government_in(text: str, name: str) -> str:
    if re.search(rf"\b({_KINDS})\b", name, re.IGNORECASE):
        return name
    if own := re.search(rf"\b({_KINDS}) of {re.escape(name)}\b", text, re.IGNORECASE):
        return f"{own[1].title()} of {name}"
    kinds = Counter(re.findall(rf"\bthe ({_KINDS})\b", text.casefold()))
    kind = max(kinds, key=kinds.__getitem__, default="municipality").title()
    if kind == "County":
        return f"{name} County"
    # Capitals may run on past the name, so of the commonest openings the longest is taken.
    named = [(one[0].upper() + one[1:]).split() for one in _GOVERNMENT.findall(text)]
    counts = Counter(" ".join(words[:end]) for words in named for end in range(3, len(words) + 1))
    return max(counts, key=lambda opening: (counts[opening], len(opening)), default=f"{kind} of {name}")


def _office_in(text: str) -> str | None:
    for paragraph in outline(text):
        for start, end in sentence_spans(text, paragraph.body, paragraph.end):
            words = " ".join(text[start:end].split())
            if found := expression("<administrator>").search(plain(words)):
                office = words[slice(*found.span("it"))]
                return None if mentions("<nameless_office>", office) else office
    return None
