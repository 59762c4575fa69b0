"""The folder of saved cases: putting one in, finding it again, and changing it while others do too."""

import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any, NamedTuple

from grammar.translation import ENGLISH, _
from grammar.values import spoken
from guide.answers.case import Case
from guide.answers.respond import respond
from guide.casework.locks import alone_in
from guide.casework.records import Particulars, Stored, StoredAnswer, particulars, read_record, stamp
from guide.conversation.state import State, view
from guide.errors import Refusal
from guide.models import Answer
from guide.present.text import printable
from guide.storage import write_atomically, write_under_a_new_name
from knowledge.catalogs import speaking
from knowledge.files import LARGEST_FILE, home

LONGEST_LABEL = 120
_MOST_NAMED = 5


class SavedCase(NamedTuple):
    path: Path
    stored: Stored

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return self.stored.label or self.name


class Shelf(NamedTuple):
    cases: list[SavedCase]
    """The newest first."""
    faults: list[str]
    """Why each file that could not be read was left out."""


class Reopened(NamedTuple):
    saved: SavedCase
    state: State
    preface: str

    @property
    def case(self) -> Case:
        return self.state.case


def cases_folder() -> Path:
    return home() / "cases"


def save_case(case: Case, label: str = "", waiting: tuple[Case, ...] = ()) -> SavedCase:
    return _save(case, answered(case, waiting), label)


def save_answer(answer: Answer, proposed: Mapping[str, str], label: str) -> SavedCase:
    if not (answer.place and answer.topic and answer.verdict):
        raise Refusal("The case was not saved, because the question has no answer yet.")
    readable = {name: text for name, text in proposed.items() if name not in answer.errors}
    fields = answer.model_dump(mode="json") | {"proposed": readable}
    return _save(
        Particulars.model_validate(fields).as_case(answer.today or date.today()), fields, checked_label(label)
    )


@speaking(ENGLISH)
def answered(case: Case, waiting: tuple[Case, ...] = ()) -> dict[str, Any]:
    """The keys of a saved case that come from its facts."""
    fields = view(State(case, waiting=waiting)).answer.model_dump(mode="json")
    also = [answer | particulars(one) for answer, one in zip(fields["also"], waiting, strict=True)]
    return fields | particulars(case) | {"also": also}


def checked_label(text: str) -> str:
    label = " ".join(printable(text).split())
    if not label:
        raise Refusal("The label is empty. Give an address or a file number.")
    if len(label) > LONGEST_LABEL:
        raise Refusal(f"A label may have {LONGEST_LABEL} characters at most. Put the rest in a note.")
    return label


def _save(case: Case, fields: dict[str, Any], label: str) -> SavedCase:
    label = checked_label(label) if label else ""
    slug = "-".join(re.findall("[a-z0-9]+", label.casefold()))[:40].strip("-")
    stem = f"{case.today}-{slug}" if slug else case.file_stem
    fields = fields | stamp(case.today) | {"label": label}
    with alone_in(cases_folder()):
        path = write_under_a_new_name(cases_folder(), stem, ".json", _encoded(fields))
    return SavedCase(path, Stored.model_validate(fields))


def amend(path: Path, changes: Callable[[SavedCase], dict[str, Any]]) -> SavedCase:
    """`changes` is shown the case as it is now, and gives the keys to replace. All others are kept."""
    with alone_in(path.parent):
        changed = changes(read_case(path))
        fields = json.loads(path.read_bytes()) | changed
        write_atomically(path, _encoded(fields))
    return SavedCase(path, Stored.model_validate(fields))


def _encoded(fields: dict[str, Any]) -> bytes:
    content = json.dumps(fields, indent=1).encode()
    if len(content) > LARGEST_FILE:
        raise Refusal(f"A saved case may have {LARGEST_FILE:,} bytes at most. Go on in a new case.")
    return content


def read_case(path: Path) -> SavedCase:
    return SavedCase(path, read_record(Stored, path))


def read_shelf() -> Shelf:
    folder, shelf = cases_folder(), Shelf([], [])
    try:
        names = os.listdir(folder)  # noqa: PTH208 (thousands of cases make Path's cost felt)
    except FileNotFoundError:
        return shelf
    except OSError as error:
        raise Refusal(f"Cannot read the saved cases in {folder}: {error.strerror}.") from None
    for name in names:
        if name.endswith(".json") and not name.startswith("."):
            try:
                shelf.cases.append(_read_whole(folder / name))
            except Refusal as refusal:
                shelf.faults.append(str(refusal))
    shelf.cases.sort(key=lambda one: (one.stored.today, one.stored.saved_at or datetime.min), reverse=True)
    return shelf


def _read_whole(path: Path) -> SavedCase:
    """A new case's name is claimed a moment before its content is there, so its writer is waited for."""
    with suppress(Refusal):
        return read_case(path)
    with suppress(Refusal), alone_in(path.parent):
        pass
    return read_case(path)


def find_case(name: str) -> SavedCase | None:
    """By its file, its name or its label. Of several with one label, the one that is still open."""
    for path in (Path(name), cases_folder() / name, cases_folder() / f"{name}.json"):
        with suppress(OSError, ValueError):
            if path.is_file():
                return read_case(path)
    wanted = name.casefold().split()
    labelled = [one for one in read_shelf().cases if wanted and one.stored.label.casefold().split() == wanted]
    found = [one for one in labelled if not one.stored.closed_on] or labelled
    if len(found) > 1:
        names = ", ".join(one.name for one in found[:_MOST_NAMED])
        raise Refusal(f"{len(found)} cases have the label “{name}”. Give the name of one, such as {names}.")
    return found[0] if found else None


def named_case(name: str) -> SavedCase:
    if not (saved := find_case(name)):
        raise Refusal(f"No saved case has the name or label {name!r}. `guide saved` lists them.")
    return saved


def open_saved(name: str, today: date) -> Reopened:
    if not (saved := find_case(name)):
        raise Refusal(
            f"{name!r} is neither a command nor a saved case. See `guide --help` and `guide saved`."
        )
    return reopen(saved, today)


def reopen(saved: SavedCase, today: date) -> Reopened:
    """It is answered again as of the day it was saved, so that only a change of rules shows."""
    state, then = saved.stored.reopened(saved.path, today), read_record(StoredAnswer, saved.path)
    case = state.case._replace(today=saved.stored.today)
    preface = _("Reopened the case of {day}.").format(day=spoken(case.today))
    if then.verdict and (now := _outcome(case)).substance != then.substance:
        changed = _("The answer has changed since.\nThen: {then}\nNow: {now}")
        preface += " " + changed.format(then=then.summary, now=now.summary)
    return Reopened(saved, state, preface)


@speaking(ENGLISH)
def _outcome(case: Case) -> StoredAnswer:
    """`guide ask` answers without the questions that a conversation would put first."""
    now = StoredAnswer.model_validate(answered(case))
    if now.verdict or case.sheet:
        return now
    return StoredAnswer.model_validate(respond(case, interview=False).model_dump(mode="json"))
