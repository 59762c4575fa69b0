"""The letters' templates, and what each place's ordinance asks of a letter."""

from pathlib import Path
from typing import Literal

from knowledge.files import DATA, DataError, Record, home, load
from knowledge.packs import Pack
from knowledge.schema import Item

TEMPLATES = DATA / "templates"


class Template(Record):
    format: Literal[1]
    title: str
    body: str


class AppealRoute(Record):
    """The first route that fits the event and the stated facts is taken."""

    events: tuple[str, ...]
    facts: dict[str, str] = {}
    to: str
    cite: tuple[str, ...] = ()
    """Empty where the section is missing from our copy."""
    remind: tuple[str, ...] = ()


class Bar(Record):
    """Cases that the notice does not reach: those of these topics, or with these facts."""

    topics: tuple[str, ...] = ()
    facts: dict[str, str] = {}
    say: str


class NoticeRules(Record):
    """What a notice of violation rests on, and must hold."""

    cite: tuple[str, ...] = ()
    signer: str | None = None
    delivery: str = ""
    needs: tuple[str, ...] = ()
    """The fields that no template may leave out."""
    statements: tuple[Item, ...] = ()
    remind: tuple[str, ...] = ()
    barred: tuple[Bar, ...] = ()


class PlaceLetters(Record):
    """letters.toml"""

    format: Literal[1] = 1
    appeal: tuple[AppealRoute, ...] = ()
    violation_notice: NoticeRules | None = None

    @property
    def cited(self) -> set[str]:
        notice = self.violation_notice or NoticeRules()
        cites = (notice.cite, *(one.cite for one in self.appeal), *(one.cite for one in notice.statements))
        return {name for cite in cites for name in cite}


def own_templates() -> Path:
    return home() / "templates"


def template_path(kind: str) -> Path:
    """The office's own, where it has one."""
    own = own_templates() / f"{kind}.toml"
    try:
        return own if own.exists() else TEMPLATES / own.name
    except OSError as error:
        raise DataError(f"{own}: {error.strerror}") from None


def place_letters(pack: Pack) -> PlaceLetters:
    path = pack.folder / "letters.toml"
    letters = load(PlaceLetters, path) if path.exists() else PlaceLetters()
    if strange := sorted(letters.cited - pack.outline.provision.keys()):
        raise DataError(f"{path}: cites {strange[0]!r}, which is not in the outline")
    return letters
