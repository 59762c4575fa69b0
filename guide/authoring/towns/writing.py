"""Writes a place's files: TOML as a person would lay it out, and no change that would break the place."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Item

from guide.errors import Refusal
from guide.law import library
from guide.storage import write_atomically
from knowledge.files import DataError, home
from knowledge.packs import Pack, load_pack

_LONGEST_LIST = 90
_TABLES_OF_ENTRIES = ("section", "provision", "checklist")


def as_item(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: as_item(one) for key, one in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(as_item, value))
        return array.multiline(len(array.as_string()) > _LONGEST_LIST)
    item: Item = tomlkit.item(value)
    return item


def entry_text(entry: Mapping[str, Any]) -> str:
    lines = []
    for key, value in entry.items():
        rows = [([key, name], one) for name, one in value.items()] if key == "values" else [([key], value)]
        lines += [f"{tomlkit.key(path).as_string()} = {as_item(one).as_string()}" for path, one in rows]
    return "\n".join(lines)


def file_text(data: Mapping[str, Any], schema: str, remark: str = "") -> str:
    tables = ("terms", "ignores", "scope", "rule", "finding", *_TABLES_OF_ENTRIES)
    head = f"#:schema {schema}\n" + (f"# {remark}\n" if remark else "")
    blocks = [head + entry_text({key: one for key, one in data.items() if key not in tables})]
    blocks += [f"[{table}]\n{entry_text(data[table])}" for table in ("terms", "ignores") if data.get(table)]
    blocks += [
        f"[[{kind}]]\n{entry_text(entry)}"
        for kind in ("scope", "rule", "finding")
        for entry in data.get(kind, ())
    ]
    blocks += [
        f"[{tomlkit.key([kind, name]).as_string()}]\n{entry_text(entry)}"
        for kind in _TABLES_OF_ENTRIES
        for name, entry in data.get(kind, {}).items()
    ]
    return "\n\n".join(blocks) + "\n"


def is_editable(pack: Pack) -> bool:
    return pack.folder.parent == home() / "places"


def built_in_advice(pack: Pack) -> str:
    return (
        f"{pack.place.name}'s rules come with the guide and cannot be edited here. To change them, make a "
        f"place of your own: guide place new ID --like {pack.id} --text FILE"
    )


def editable_folder(pack: Pack) -> Path:
    if not is_editable(pack):
        raise Refusal(built_in_advice(pack))
    return pack.folder


def change_files(folder: Path, files: Mapping[Path, str]) -> None:
    """All of them or, if the place would no longer load, none."""
    new = {folder / path: content.encode(errors="replace") for path, content in files.items()}
    old = {path: path.read_bytes() if path.exists() else None for path in new}
    written = []
    try:
        for path in (path for path in new if new[path] != old[path]):
            write_atomically(path, new[path])
            written.append(path)
        load_pack(folder)
    except BaseException as error:
        for path in written:
            if (content := old[path]) is None:
                path.unlink()
            else:
                write_atomically(path, content)
        if isinstance(error, DataError):
            raise Refusal(f"That change was not made. {error}") from None
        raise
    finally:
        library.forget()
