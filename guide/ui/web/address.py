"""A conversation's state as the query of an address, and back. Only names and values go there."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from http import HTTPStatus
from typing import NamedTuple, cast, get_args
from urllib.parse import parse_qsl, urlencode

from grammar.translation import ENGLISH, _, language
from grammar.values import Unreadable, Value, written
from guide.answers.case import Case, contradiction, matters
from guide.conversation.state import MOST_CASES, State
from guide.language.proposed import read_proposed
from guide.language.replies import read_reply
from guide.law.library import places
from guide.models import Citation, DangerKind, Role
from guide.ui.web.incoming import Rejected, read_fields
from knowledge.catalogs import languages
from knowledge.vocabulary import vocabulary

LONGEST_ADDRESS = 4000
CONVERSATION = "./"
LANGUAGE = "lang"
_ROOM_FOR_LANGUAGE = 12
_PROPOSED = "proposed."

# Mail and social sites add these to the links that people pass on.
_TRACKING = ("utm_", "fbclid", "gclid", "msclkid", "mc_")


class Address(NamedTuple):
    state: State
    heard: tuple[str, ...] = ()
    """What the last reply told of, by name, so that the page can show what was understood."""
    found: tuple[str, ...] = ()
    """The ids of the provisions that a search found."""
    provision: str = ""


def query(state: State, heard: Iterable[str] = (), found: Iterable[str] = ()) -> str:
    """Where all will not fit, the oldest earlier cases are left out, and then the last that wait."""
    own = {
        **_case_fields(state.case),
        "change": state.changing,
        "among": ",".join(state.among),
        "likely": ",".join(state.likely),
        "heard": ",".join(heard),
        "found": ",".join(found),
    }
    waiting, earlier = list(state.waiting), list(state.earlier)
    while True:
        whole = _encoded(own | _listed("waiting", waiting) | _listed("earlier", earlier))
        if len(whole) <= LONGEST_ADDRESS - _ROOM_FOR_LANGUAGE or not (waiting or earlier):
            return whole
        if earlier:
            del earlier[0]
        else:
            del waiting[-1]


def _case_fields(case: Case) -> dict[str, str | None]:
    return {
        "place": case.place,
        "topic": case.matter,
        **{name: written(value) for name, value in case.facts.items()},
        **{_PROPOSED + name: written(value) for name, value in case.proposed.items()},
        "doubted": ",".join(sorted(case.doubted & vocabulary().facts.keys())),
        "role": None if case.role == "self" else case.role,
        "danger": case.danger,
        "calm": "yes" if case.calm else None,
    }


def _listed(key: str, cases: Iterable[Case]) -> dict[str, str | None]:
    """Each further case is a query of its own, inside one field."""
    return {f"{key}.{number}": _encoded(_case_fields(case)) for number, case in enumerate(cases, 1)}


def _encoded(fields: Mapping[str, str | None]) -> str:
    return urlencode({name: value for name, value in fields.items() if value}, safe=",:/=")


def link(state: State, page: str = CONVERSATION, heard: Iterable[str] = (), found: Iterable[str] = ()) -> str:
    """Relative, so that it holds under any path prefix."""
    fields = "&".join(filter(None, (query(state, heard, found), urlencode(_language()))))
    return f"{page}?{fields}".removesuffix("?")


def provision_link(citation: Citation, place: str | None) -> str:
    """It holds nobody's answers, so it can be passed on as a citation."""
    fields = {"place": place, "provision": citation.id} if place else {"provision": citation.id}
    return f"law?{urlencode(fields | _language(), safe='/')}"


def in_language(address: str, code: str) -> str:
    page, _mark, fields = address.partition("?")
    return f"{page}?{urlencode(dict(parse_qsl(fields)) | {LANGUAGE: code}, safe=',:/=')}"


def _language() -> dict[str, str]:
    return {} if language() == ENGLISH else {LANGUAGE: language()}


def blank(state: State) -> State:
    """A new question starts in the same place."""
    return State(Case(state.case.place, None, {}, state.case.today))


def read_address(encoded: bytes, today: date) -> Address:
    if len(encoded) > LONGEST_ADDRESS:
        too_long = _("An address may have {most} characters at most.").format(most=f"{LONGEST_ADDRESS:,}")
        raise Rejected(too_long, HTTPStatus(414))
    given = read_fields(encoded)
    fields = _Fields({name: value for name, value in given.items() if not name.startswith(_TRACKING)}, today)
    fields.name(LANGUAGE, languages())
    words = vocabulary()
    changeable = {"place", "topic", *words.facts}
    choices = {f"{name}:{option}" for name, fact in words.facts.items() for option in fact.options}
    changing, among = fields.name("change", changeable), fields.names("among", words.topics)
    likely, heard = fields.names("likely", choices), fields.names("heard", changeable)
    found, provision = fields.names("found"), fields.name("provision")
    waiting, earlier = fields.cases("waiting"), fields.cases("earlier")
    state = State(fields.case(), changing, among, likely, waiting, earlier)
    return Address(state, heard, found, provision or "")


class _Fields:
    """The fields of a query. Each is taken out as it is read, and what is left at the end is the facts."""

    def __init__(self, fields: dict[str, str], today: date) -> None:
        self._fields = fields
        self._today = today

    def name(self, key: str, known: Collection[str] | None = None) -> str | None:
        return _known(key, found, known) if (found := self._fields.pop(key, "")) else None

    def names(self, key: str, known: Collection[str] | None = None) -> tuple[str, ...]:
        found = dict.fromkeys(filter(None, self._fields.pop(key, "").split(",")))
        return tuple(_known(key, name, known) for name in found)

    def cases(self, key: str) -> tuple[Case, ...]:
        queries = filter(None, (self.name(f"{key}.{number}") for number in range(1, MOST_CASES + 2)))
        cases = tuple(_Fields(read_fields(one.encode()), self._today).case() for one in queries)
        if not all(case.topic for case in cases):
            raise Rejected(_("The address holds a further question that has no topic."))
        return cases

    def case(self) -> Case:
        place = self.name("place")
        if place and place not in places():
            unheld = _("I don't hold the ordinance of a place called “{name}”.").format(name=place[:40])
            raise Rejected(unheld, HTTPStatus.NOT_FOUND)
        topic, doubted = self.name("topic", matters()), self.names("doubted", vocabulary().facts)
        role = cast(Role, self.name("role", get_args(Role)) or "self")
        danger = cast(DangerKind | None, self.name("danger", get_args(DangerKind)))
        calm, proposed = bool(self.name("calm", ["yes"])), self._proposed()
        facts = self._facts()
        if both := [one for one in doubted if one in facts]:
            raise Rejected(
                _("The address gives “{name}” and also says that it is in doubt.").format(name=both[0])
            )
        case = Case(place, None, facts, self._today, frozenset(doubted), proposed)
        return case._replace(role=role, danger=danger, calm=calm).about(topic)

    def _proposed(self) -> dict[str, Value]:
        names = [key.removeprefix(_PROPOSED) for key in self._fields if key.startswith(_PROPOSED)]
        try:
            return {
                name: read_proposed(name, self._fields.pop(_PROPOSED + name), self._today) for name in names
            }
        except Unreadable as error:
            raise Rejected(
                _("I can't read a proposed figure in the address. {cause}").format(cause=error)
            ) from None

    def _facts(self) -> dict[str, Value]:
        facts: dict[str, Value] = {}
        for name, text in self._fields.items():
            # Passing over a misspelled name could drop the very fact that forbids it.
            if not (fact := vocabulary().facts.get(name)):
                stray = _("The address speaks of “{name}”, and I know no fact by that name.")
                raise Rejected(stray.format(name=name[:40]))
            try:
                value = read_reply(fact, text, self._today)
            except Unreadable as error:
                unread = _("I can't read “{name}” in the address. {cause}")
                raise Rejected(unread.format(name=name, cause=error)) from None
            if clash := contradiction(name, value, facts):
                raise Rejected(_("The address contradicts itself. {cause}").format(cause=clash[1]))
            facts[name] = value
        return facts


def _known(key: str, name: str, known: Collection[str] | None) -> str:
    if known is not None and name not in known:
        stray = _("The address has “{name}” for “{key}”, and I know nothing by that name.")
        raise Rejected(stray.format(name=name[:40], key=key))
    return name
