"""Writes a place's TOML the way a person would: a key to a line, and long lists broken up."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Item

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


def file_text(data: Mapping[str, Any], schema: str) -> str:
    tables = ("terms", "rule", "finding", *_TABLES_OF_ENTRIES)
    blocks = [
        f"#:schema {schema}\n" + entry_text({key: one for key, one in data.items() if key not in tables})
    ]
    if "terms" in data:
        blocks.append("[terms]\n" + entry_text(data["terms"]))
    blocks += [
        f"[[{kind}]]\n{entry_text(entry)}" for kind in ("rule", "finding") for entry in data.get(kind, ())
    ]
    blocks += [
        f"[{tomlkit.key([kind, name]).as_string()}]\n{entry_text(entry)}"
        for kind in _TABLES_OF_ENTRIES
        for name, entry in data.get(kind, {}).items()
    ]
    return "\n\n".join(blocks) + "\n"
