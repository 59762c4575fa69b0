"""Accepts, edits or drops one rule. A change that would break the place is not kept."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit

from guide.authoring.towns.sister.carrying import UNMATCHED, phrase, replaced
from guide.authoring.towns.sister.comparing import Comparison
from guide.authoring.towns.writing import (
    as_item,
    built_in_advice,
    change_files,
    editable_folder,
    entry_text,
    is_editable,
)
from guide.errors import Refusal
from guide.law import library
from guide.law.wording.statements import Statement, statements
from guide.law.wording.store import read_attachment
from knowledge.encodings import decoded
from knowledge.files import read_toml
from knowledge.packs import Pack
from knowledge.rules import Rule

_CITATIONS = ("cite", "also")
_NAME_LISTS = (*_CITATIONS, "overrides", "checklist", "on")


def read_setting(typed: str) -> tuple[str, str]:
    key, equals, value = typed.partition("=")
    if not equals or not key.strip():
        raise Refusal(f"{typed!r} is not KEY=VALUE, such as cite=12-3.")
    return key.strip(), value


def as_written(statement: Statement) -> str:
    """With the terms that its conditions use."""
    document = read_toml(statement.path)
    entry = _entry(document, statement)
    terms = [f"where {name} is: {document['terms'][name]}" for name in _terms_in(document, entry)]
    own = {key: value for key, value in entry.items() if key not in ("id", "reviewed")}
    return "\n".join([entry_text(own), *terms])


def accept(comparison: Comparison, statement: Statement) -> None:
    pack = comparison.law.pack
    if obstacles := comparison.obstacles(statement):
        advice = [] if is_editable(pack) else [built_in_advice(pack)]
        raise Refusal("\n".join([f"{statement.key} cannot be accepted yet.", *obstacles, *advice]))
    if not statement.source.reviewed:
        with _editing(pack) as files:
            _entry(files[statement.path], statement)["reviewed"] = True
    _record_review(pack, statement.key, comparison.text.states.get(statement.key))
    _retire_placeholder(pack.id)


def accept_section(comparison: Comparison, name: str) -> None:
    """The clerk has read a new section, and the rules need no change for it."""
    _record_review(comparison.law.pack, name, comparison.text.states[name])


def edit(pack: Pack, statement: Statement, settings: Mapping[str, str], swaps: Mapping[str, str]) -> None:
    """An edited rule awaits review again. An empty setting removes its key."""
    with _editing(pack) as files:
        entry = _entry(files[statement.path], statement)
        for old, new in swaps.items():
            if not old.strip():
                raise Refusal("Say which words to change.")
            in_terms = _replace_in_terms(files[statement.path], entry, {old: new})
            if not _replace(entry, {old: new}) and not in_terms:
                raise Refusal(f"The rule does not have the words {old!r}.")
        for key, typed in settings.items():
            if key in ("id", "reviewed"):
                raise Refusal(f"A review cannot set {key}.")
            name, _, inner = key.partition(".")
            table = entry.setdefault(name, tomlkit.inline_table()) if inner else entry
            if not isinstance(table, dict):
                raise Refusal(f"{name} is not a table, so {key} cannot be set.")
            if typed.strip():
                table[inner or name] = as_item(_value(pack, name, typed.strip()))
            else:
                table.pop(inner or name, None)
        entry["reviewed"] = False


def drop(pack: Pack, statement: Statement) -> None:
    """What named it forgets it. A rule that overrode it now overrides nothing in its place."""
    with _editing(pack) as files:
        entries = files[statement.path][statement.kind]
        if statement.kind == "checklist":
            del entries[statement.id]
        else:
            del entries[[entry["id"] for entry in entries].index(statement.id)]
        for rule, key in _mentions(pack, statement):
            entry = _entry(files[rule.path], rule)
            entry[key] = [name for name in entry[key] if name != statement.id]
            if not entry[key]:
                del entry[key]
    _record_review(pack, statement.key, None)
    _retire_placeholder(pack.id)


def _retire_placeholder(place: str) -> None:
    pack = library.open_law(place).pack
    if UNMATCHED in pack.outline.provision and not any(
        UNMATCHED in one.cite + one.also for one in statements(pack)
    ):
        with _editing(pack) as files:
            outline: Any = files[pack.folder / "outline.toml"]
            del outline["provision"][UNMATCHED], outline["section"][UNMATCHED]


def _mentions(pack: Pack, named: Statement) -> Iterator[tuple[Statement, str]]:
    """Each other rule that names it, and the key under which. Rules' ids are unique only within a topic."""
    for other in statements(pack):
        if not isinstance(other.source, Rule) or other.key == named.key:
            continue
        topics = set(pack.files[other.path].topics)
        if named.kind == "checklist" and named.id in other.source.checklist:
            yield other, "checklist"
        if (
            named.kind == "rule"
            and named.id in other.source.overrides
            and topics & set(pack.files[named.path].topics)
        ):
            yield other, "overrides"


def _record_review(pack: Pack, name: str, state: str | None) -> None:
    attachment = read_attachment(pack.id)
    if attachment.reviewed.get(name) != state:
        others = {key: one for key, one in attachment.reviewed.items() if key != name}
        reviewed = others | ({name: state} if state else {})
        library.keep_attachment(pack.id, attachment.model_copy(update={"reviewed": reviewed}))


def _entry(document: Any, statement: Statement) -> Any:
    entries = document[statement.kind]
    if statement.kind == "checklist":
        return entries[statement.id]
    return next(entry for entry in entries if entry["id"] == statement.id)


def _terms_in(document: Any, entry: Any) -> list[str]:
    """A term may use only those above it, so one pass upward finds them all."""
    used, text = [], f"{entry.get('when', '')} {entry.get('values', '')}"
    for name, condition in reversed(list(document.get("terms", {}).items())):
        if re.search(phrase(name), text):
            used.append(name)
            text += f" {condition}"
    return used


def _replace_in_terms(document: Any, entry: Any, swap: Mapping[str, str]) -> bool:
    """Every rule that shares a changed term awaits review again."""
    terms = document.get("terms", {})
    changed = {name for name in _terms_in(document, entry) if replaced(terms[name], swap) != terms[name]}
    for name in changed:
        terms[name] = replaced(terms[name], swap)
    for other in (*document.get("rule", ()), *document.get("finding", ())):
        if not changed.isdisjoint(_terms_in(document, other)):
            other["reviewed"] = False
    return bool(changed)


def _replace(entry: Any, swap: Mapping[str, str]) -> bool:
    plain = {key: value for key, value in entry.unwrap().items() if key not in ("id", *_NAME_LISTS)}
    changed = replaced(plain, swap)
    for key, value in changed.items():
        if key == "values":
            for name in (name for name in value if value[name] != plain[key][name]):
                entry[key][name] = as_item(value[name])
        elif value != plain[key]:
            entry[key] = as_item(value)
    return bool(changed != plain)


def _value(pack: Pack, key: str, typed: str) -> Any:
    if typed[0] == "[" or (typed[0] == "{" and key in ("values", "derived")):
        try:
            return tomllib.loads(f"value = {typed}")["value"]
        except (tomllib.TOMLDecodeError, RecursionError):
            raise Refusal(f"Cannot read {typed!r} as a list or a table.") from None
    if key not in _NAME_LISTS:
        return [typed] if key == "next" else typed
    names = [name.strip("§ ") for name in typed.split(",")]
    provisions = pack.outline.provision if key in _CITATIONS else {}
    return [
        one for name in names for one in [id_ for id_, at in provisions.items() if at.ref == name] or [name]
    ]


class _Documents(dict[Path, tomlkit.TOMLDocument]):
    def __missing__(self, path: Path) -> tomlkit.TOMLDocument:
        self[path] = tomlkit.parse(decoded(path.read_bytes()).replace("\r\n", "\n"))
        return self[path]


@contextmanager
def _editing(pack: Pack) -> Iterator[_Documents]:
    folder, files = editable_folder(pack), _Documents()
    yield files
    change_files(folder, {path: tomlkit.dumps(document) for path, document in files.items()})
