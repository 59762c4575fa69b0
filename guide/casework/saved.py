"""Saved cases, and the draft that outlives a crash. A saved case is its answer's JSON, with the time."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from grammar.values import Unreadable, spoken, written
from guide.answers.case import Case, matters
from guide.conversation.state import State, view
from guide.errors import Refusal
from guide.language.replies import read_reply
from guide.storage import write_atomically, write_under_a_new_name
from knowledge.files import LARGEST_FILE, home
from knowledge.packs import place_folder
from knowledge.vocabulary import vocabulary

FORMAT = 1


class _Lenient(BaseModel):
    """Reads only the keys that it needs, so that answers can gain others."""

    model_config = ConfigDict(defer_build=True)


class _Figure(_Lenient):
    label: str
    text: str


class _Citation(_Lenient):
    id: str
    label: str
    deciding: bool


class Stored(_Lenient):
    format: int
    saved_at: datetime | None = None
    place: str | None
    topic: str | None
    today: date
    facts: dict[str, str]
    doubted: tuple[str, ...] = ()
    errors: dict[str, str] = {}
    verdict: str | None = None
    headline: str | None = None
    values: dict[str, Any] = {}
    figures: tuple[_Figure, ...] = ()
    citations: tuple[_Citation, ...] = ()

    @property
    def substance(self) -> object:
        return self.verdict, self.values, {citation.id for citation in self.citations if citation.deciding}

    @property
    def summary(self) -> str:
        if not self.verdict:
            return "No answer yet; there is another question to ask."
        figures = [f"{figure.label}: {figure.text}".removesuffix(".") + "." for figure in self.figures]
        labels = "; ".join(dict.fromkeys(citation.label for citation in self.citations if citation.deciding))
        return " ".join([self.headline or "", *figures, *([f"[{labels}]"] if labels else [])])


class Reopened(NamedTuple):
    case: Case
    preface: str


class Draft(NamedTuple):
    case: Case
    kept_at: datetime


def cases_folder() -> Path:
    return home() / "cases"


def save_case(case: Case) -> Path:
    content = _encoded(_answered(case) | _particulars(case))
    return write_under_a_new_name(cases_folder(), case.file_stem, ".json", content)


def saved_cases() -> Iterator[tuple[Path, Stored | Refusal]]:
    for path in sorted(cases_folder().glob("*.json"), reverse=True):
        try:
            yield path, _read(path)
        except Refusal as refusal:
            yield path, refusal


def open_saved(name: str, today: date) -> Reopened:
    """It is answered again as of the day it was saved, so that only a change of rules shows."""
    candidates = (Path(name), cases_folder() / name, cases_folder() / f"{name}.json")
    path = next((path for path in candidates if _is_file(path)), None)
    if path is None:
        raise Refusal(
            f"{name!r} is neither a command nor a saved case. See `guide --help` and `guide saved`."
        )
    then = _read(path)
    case = _case(then, path)
    preface = f"Reopened the case of {spoken(then.today)}."
    if then.verdict and (now := Stored.model_validate(_answered(case))).substance != then.substance:
        preface += f" The answer has changed since.\nThen: {then.summary}\nNow: {now.summary}"
    return Reopened(case._replace(today=today), preface)


def keep_draft(case: Case) -> None:
    """A full disk must not stop the conversation."""
    with suppress(Refusal):
        write_atomically(_draft_path(), _encoded(_particulars(case)), durable=False)


def find_draft(today: date) -> Draft | None:
    with suppress(Refusal):
        if _draft_path().exists() and (stored := _read(_draft_path())).saved_at and stored.topic:
            return Draft(_case(stored, _draft_path())._replace(today=today), stored.saved_at)
    return None


def erase_draft() -> None:
    with suppress(OSError):
        _draft_path().unlink()


def _draft_path() -> Path:
    return home() / "unsaved.json"


def _is_file(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.is_file()
    return False


def _answered(case: Case) -> dict[str, Any]:
    return view(State(case)).answer.model_dump(mode="json")


def _particulars(case: Case) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "saved_at": datetime.now().isoformat(timespec="seconds"),
        "place": case.place,
        "topic": case.matter,
        "today": case.today.isoformat(),
        "facts": {name: written(value) for name, value in case.facts.items()},
        "doubted": sorted(case.doubted),
    }


def _encoded(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, indent=1).encode()


def _read(path: Path) -> Stored:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Refusal(f"{path} is too large to be a saved case.")
        fields = json.loads(path.read_bytes())
        if isinstance(fields, dict) and fields.get("format", FORMAT) != FORMAT:
            raise Refusal(
                f"{path} has format {fields['format']!r}, which needs a newer version of the guide."
            )
        return Stored.model_validate(fields)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError as error:
        key = ".".join(map(str, error.errors()[0]["loc"])) or "its content"
        raise Refusal(f"{path} is not a saved case: {key} is missing or wrong.") from None
    except (ValueError, RecursionError):
        raise Refusal(f"{path} is not a saved case: it is not whole JSON.") from None


def _case(stored: Stored, path: Path) -> Case:
    words = vocabulary()
    if stored.place and not place_folder(stored.place):
        raise Refusal(f"{path} is about the place {stored.place!r}, which is not installed here.")
    strange = [stored.topic] if stored.topic not in (None, *matters()) else []
    if strange := strange + [name for name in stored.facts if name not in words.facts]:
        raise Refusal(f"{path} speaks of {strange[0]!r}, which this version of the guide does not know.")
    facts = {}
    for name, text in stored.facts.items():
        try:
            facts[name] = read_reply(words.facts[name], text, stored.today)
        except Unreadable as error:
            raise Refusal(f"{path}: {name}: {error}") from None
    doubted = words.facts.keys() & {*stored.doubted, *stored.errors}
    return Case(stored.place, stored.topic, facts, stored.today, frozenset(doubted)).about(stored.topic)
