"""Opens a place's law once for the life of the process."""

import os
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo

from grammar.translation import language
from guide.errors import Refusal
from guide.law.cautions import Cautions
from guide.law.citations import Citations
from guide.law.office import Office, load_office
from guide.law.wording.store import Attachment, write_attachment
from guide.rules.calendar import Calendar
from guide.rules.rulebook import Rulebook
from guide.rules.tree import Tree
from knowledge.files import DataError
from knowledge.packs import Pack, load_pack, place_folder, read_directory, read_names
from knowledge.schema import Place
from knowledge.vocabulary import vocabulary


class Law:
    """One place's pack, with the settings of its office where this is that office's machine."""

    def __init__(
        self, pack: Pack, office: Office | None = None, office_unread: bool = False, draft: bool = False
    ) -> None:
        self.pack = pack.as_draft() if draft else pack
        self.place = pack.place
        self.office = office if office and office.place == pack.id else None
        self.office_unread = office_unread
        self.citations = Citations(pack)
        self.cautions = Cautions(self.place, self.citations, pack.unconfirmed_topics() if draft else ())
        self.finding = lru_cache(maxsize=4096)(self.citations.finding)
        closed_days = self.office.closed_days if self.office else ()
        zones = (self.place.zone,) if self.place.zone else pack.layers.zones.get(self.place.state, ())
        self.zone = ZoneInfo(zones[0]) if len(zones) == 1 else None
        """None where the place names no zone, and its state has several."""
        self.calendar = Calendar(pack.layers.holidays, zones, closed_days)
        self._trees: dict[str, Tree] = {}

    @cached_property
    def text_unread(self) -> bool:
        """Whether the attached text cannot be read. If so, the citations go without it from here on."""
        try:
            self.citations.extra()
        except DataError:
            self.citations.official = None
            return True
        return False

    def tree(self, topic: str) -> Tree:
        if topic not in self._trees:
            self._trees[topic] = Tree(Rulebook(topic, self.pack.on(topic)))
        return self._trees[topic]

    def answers(self, topic: str) -> bool:
        """Whether the text held decides anything on this topic."""
        if vocabulary().topics[topic].answered_from == "definitions":
            return any(provision.defines for provision in self.pack.outline.provision.values())
        return any(
            rule.reviewed and rule.verdict not in (None, "not_covered") for rule in self.pack.on(topic).rules
        )


def open_law(place: str, draft: bool = False) -> Law:
    """As a `draft`, a new town's unconfirmed proposals give verdicts too, and are marked."""
    return _open_law(place, draft, os.environ.get("GUIDE_HOME"), language())


def places() -> dict[str, Place]:
    """The places that can be opened. `guide check` reports the others."""
    return _places(os.environ.get("GUIDE_HOME"))


def place_names() -> dict[str, list[str]]:
    return _place_names(os.environ.get("GUIDE_HOME"))


def keep_attachment(place: str, attachment: Attachment) -> None:
    write_attachment(place, attachment)
    forget()


def forget() -> None:
    """To be called after changing a place's files, its attached text or the office's settings."""
    _open_law.cache_clear()
    _places.cache_clear()
    _place_names.cache_clear()


@lru_cache(maxsize=32)
def _open_law(place: str, draft: bool, _home: str | None, _language: str) -> Law:
    """Each language has its own, since a law remembers the citations and answers that it has written."""
    if not (folder := place_folder(place)):
        raise Refusal(f"There is no place {place!r}. `guide places` lists them.")
    pack = load_pack(folder)
    try:
        return Law(pack, load_office(), draft=draft)
    except DataError:
        return Law(pack, office_unread=True, draft=draft)


@lru_cache(maxsize=1)
def _places(_home: str | None) -> dict[str, Place]:
    return read_directory()


@lru_cache(maxsize=1)
def _place_names(_home: str | None) -> dict[str, list[str]]:
    return read_names()
