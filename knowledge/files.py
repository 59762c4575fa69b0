"""Reads a TOML file into a model, and says in plain words what is wrong with one that does not fit."""

import codecs
import os
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

DATA = Path(__file__).parent
CODE = (DATA, DATA.parent / "grammar")
"""The folders whose code shapes what is cached."""

LARGEST_FILE = 2_000_000


class DataError(Exception):
    """A data file that cannot be used. The message names the file, the entry and the cause."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


Model = TypeVar("Model", bound=BaseModel)


def home() -> Path:
    """The user's data folder."""
    if chosen := os.environ.get("GUIDE_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("stormwater-guide", appauthor=False)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise DataError(f"{path}: the file is larger than {LARGEST_FILE:,} bytes")
        return tomllib.loads(decoded(path.read_bytes()))
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from None
    except tomllib.TOMLDecodeError as error:
        raise DataError(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise DataError(f"{path}: its brackets nest too deeply") from None


def unicode_encoding(start: bytes) -> str:
    """Known by the byte order mark, or by the zero bytes that pad a first letter."""
    if start[:4] == codecs.BOM_UTF32_LE:
        return "utf-32-le"
    if start[:4] == codecs.BOM_UTF32_BE:
        return "utf-32-be"
    if start[:2] == codecs.BOM_UTF16_LE or start == b"\xff" or start[1:4:2] == b"\0\0":
        return "utf-16-le"
    if start[:2] == codecs.BOM_UTF16_BE or start == b"\xfe" or start[0:4:2] == b"\0\0":
        return "utf-16-be"
    return "utf-8"


def decoded(content: bytes) -> str:
    """Text as Windows programs save it: in Unicode, with or without a byte order mark, or in Windows-1252."""
    encoding = unicode_encoding(content[:4])
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        text = content.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    return text.removeprefix("\ufeff")


def validated(model: type[Model], path: Path, data: dict[str, Any], context: object = None) -> Model:
    if data.get("format", 1) != 1:
        raise DataError(f"{path}: format {data['format']!r} is not one that this version of the guide reads")
    try:
        return model.model_validate(data, context=context)
    except ValidationError as error:
        faults = (f"{path}: {_entry(data, fault['loc'])}{_cause(fault)}" for fault in error.errors())
        raise DataError("\n".join(faults)) from None


def load(model: type[Model], path: Path) -> Model:
    return validated(model, path, read_toml(path))


def _entry(data: Any, location: tuple[int | str, ...]) -> str:
    """Names a list's entry by its id, which the author can search for, rather than by its position."""
    words = []
    for step in location:
        try:
            data = data[step]
        except (KeyError, IndexError, TypeError):
            data = None
        if isinstance(step, int):
            words.append(
                repr(data["id"]) if isinstance(data, dict) and "id" in data else f"number {step + 1}"
            )
        else:
            words.append(step)
    return " ".join(words) + ": " if words else ""


def _cause(fault: Any) -> str:
    plain = {"extra_forbidden": "no such key is known", "missing": "this key is needed"}
    return plain.get(fault["type"]) or str(fault["msg"]).removeprefix("Value error, ")
