"""Reads a TOML file into a model, and says in plain words what is wrong with one that does not fit."""

import glob
import os
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from knowledge.encodings import decoded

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


def is_there(path: Path) -> bool:
    """Raises DataError where the folder cannot be read, since the file may well be in it."""
    try:
        return path.exists()
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from None


def files_in(folder: Path, pattern: str) -> list[Path]:
    """None in a folder that cannot be read, which must not cost anyone the built-in law."""
    return sorted(folder / name for name in glob.glob(pattern, root_dir=folder))  # noqa: PTH207 (Path's raises)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise DataError(f"{path}: the file is larger than {LARGEST_FILE:,} bytes")
        text = decoded(path.read_bytes())
        return tomllib.loads(text)
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from None
    except UnicodeError as error:
        raise DataError(f"{path}: {error} Save it as UTF-8.") from None
    except ValueError as error:
        hint = '. If a word processor has curled a quotation mark, make it a straight one (")' * ("“" in text)
        raise DataError(f"{path}: not valid TOML: {error}{hint}") from None
    except RecursionError:
        raise DataError(f"{path}: its brackets nest too deeply") from None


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
