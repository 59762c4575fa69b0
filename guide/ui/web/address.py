"""A conversation's state as the query of an address, and back. Only names and values go there."""

from collections.abc import Collection, Iterable
from datetime import date
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urlencode

from grammar.values import Unreadable, Value, written
from guide.answers.case import Case, contradiction, matters
from guide.conversation.state import State
from guide.language.proposed import read_proposed
from guide.language.replies import read_reply
from guide.law.library import places
from guide.models import Citation
from guide.ui.web.incoming import Rejected, read_fields
from knowledge.vocabulary import vocabulary

LONGEST_ADDRESS = 4000
CONVERSATION = "./"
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
    case = state.case
    fields = {
        "place": case.place,
        "topic": case.matter,
        **{name: written(value) for name, value in case.facts.items()},
        **{_PROPOSED + name: written(value) for name, value in case.proposed.items()},
        "doubted": ",".join(sorted(case.doubted & vocabulary().facts.keys())),
        "change": state.changing,
        "among": ",".join(state.among),
        "heard": ",".join(heard),
        "found": ",".join(found),
    }
    return urlencode({name: value for name, value in fields.items() if value}, safe=",:/")


def link(state: State, page: str = CONVERSATION, heard: Iterable[str] = (), found: Iterable[str] = ()) -> str:
    """Relative, so that it holds under any path prefix."""
    return f"{page}?{query(state, heard, found)}".removesuffix("?")


def provision_link(citation: Citation, place: str | None) -> str:
    """It holds nobody's answers, so it can be passed on as a citation."""
    fields = {"place": place, "provision": citation.id} if place else {"provision": citation.id}
    return f"law?{urlencode(fields, safe='/')}"


def blank(state: State) -> State:
    """A new question starts in the same place."""
    return State(Case(state.case.place, None, {}, state.case.today))


def read_address(encoded: bytes, today: date) -> Address:
    if len(encoded) > LONGEST_ADDRESS:
        raise Rejected(f"An address may have {LONGEST_ADDRESS:,} characters at most.", HTTPStatus(414))
    given = read_fields(encoded, "address")
    fields = {name: value for name, value in given.items() if not name.startswith(_TRACKING)}
    words = vocabulary()
    changeable = {"place", "topic", *words.facts}

    def names(key: str, known: Collection[str]) -> tuple[str, ...]:
        found = tuple(dict.fromkeys(filter(None, fields.pop(key, "").split(","))))
        return tuple(_known(key, name, known) for name in found)

    def name(key: str, known: Collection[str]) -> str | None:
        return _known(key, found, known) if (found := fields.pop(key, "")) else None

    place = fields.pop("place", "") or None
    if place and place not in places():
        raise Rejected(f"I don't hold the ordinance of a place called “{place:.40}”.", HTTPStatus.NOT_FOUND)
    topic, changing = name("topic", matters()), name("change", changeable)
    doubted, among = names("doubted", words.facts), names("among", words.topics)
    heard = names("heard", changeable)
    found, provision = tuple(filter(None, fields.pop("found", "").split(","))), fields.pop("provision", "")
    proposed = _take_proposed(fields, today)
    facts = _read_facts(fields, today)
    if both := [one for one in doubted if one in facts]:
        raise Rejected(f"The address gives “{both[0]}” and also says that it is in doubt.")
    case = Case(place, None, facts, today, frozenset(doubted), proposed).about(topic)
    return Address(State(case, changing, among), heard, tuple(dict.fromkeys(found)), provision)


def _take_proposed(fields: dict[str, str], today: date) -> dict[str, Value]:
    names = [key.removeprefix(_PROPOSED) for key in fields if key.startswith(_PROPOSED)]
    try:
        return {name: read_proposed(name, fields.pop(_PROPOSED + name), today) for name in names}
    except Unreadable as error:
        raise Rejected(f"I can't read a proposed figure in the address. {error}") from None


def _known(key: str, name: str, known: Collection[str]) -> str:
    if name not in known:
        raise Rejected(f"The address has “{name:.40}” for “{key}”, and I know nothing by that name.")
    return name


def _read_facts(fields: dict[str, str], today: date) -> dict[str, Value]:
    facts: dict[str, Value] = {}
    for name, text in fields.items():
        # Passing over a misspelled name could drop the very fact that forbids it.
        if not (fact := vocabulary().facts.get(name)):
            raise Rejected(f"The address speaks of “{name:.40}”, and I know no fact by that name.")
        try:
            value = read_reply(fact, text, today)
        except Unreadable as error:
            raise Rejected(f"I can't read “{name}” in the address. {error}") from None
        if clash := contradiction(name, value, facts):
            raise Rejected(f"The address contradicts itself. {clash[1]}")
        facts[name] = value
    return facts
