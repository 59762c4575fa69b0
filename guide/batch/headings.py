"""What a column's heading means, and what it nearly means."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz.distance import OSA

from grammar.amounts import find_amounts
from grammar.values import UNITS
from grammar.words import spelled, split, stem
from guide.batch.grid import MOST_COLUMNS, Grid, Row, tidy
from guide.errors import Refusal
from knowledge.vocabulary import vocabulary

REQUEST_KEYS = {
    "id": ("id", "case id"),
    "place": ("place", "municipality"),
    "topic": ("topic",),
    "text": ("text", "question"),
    "today": ("today", "today's date"),
}
MEASURES = frozenset(kind for kind, _ in UNITS.values())
DOLLARS = ("$", "usd")
HEADER_WITHIN = 50

_LONGEST_HEADING = 120
_IDLE = frozenset(("a", "an", "the", "of", "is"))
_YES_OR_NO = re.compile(r"\b(y ?/ ?n|yes ?(/|or) ?no|true ?/ ?false)\W*$", re.IGNORECASE)
_SCALED = re.compile(r"000|thousand|million", re.IGNORECASE)
_IDENTIFYING = frozenset(
    map(stem, ["name", "address", "phone", "email", "id", "no", "number", "num", "contact", "notes"])
)


class Meaning(NamedTuple):
    name: str
    """A fact's name, or a key of the request."""
    unit: str = ""


class Header(NamedTuple):
    row: Row | None = None
    known: int = 0
    """How many facts and keys it names."""
    filled: int = 0


class Headings:
    def __init__(self, renamed: Mapping[str, str] | None = None, carried: Iterable[str] = ()) -> None:
        """`renamed` and `carried` are what the person has said of particular headings."""
        self._settled: dict[str, Meaning | None] = {_folded(heading): None for heading in carried}
        for heading, name in (renamed or {}).items():
            if not (meaning := _meaning(name)):
                close = f" Did you mean {found[0]}?" if (found := resembled(name)) else ""
                raise Refusal(f"--column: “{name}” is not a fact, or its unit is not known.{close}")
            if not meaning.unit and _SCALED.search(heading):
                raise Refusal(
                    f"--column: put the scale and unit of “{heading}” after {name}, such as (thousand)."
                )
            self._settled[_folded(heading)] = meaning._replace(unit=meaning.unit or _unit_within(heading))

    def meaning(self, heading: str) -> Meaning | None:
        return self._settled[_folded(heading)] if self.is_settled(heading) else _meaning(heading)

    def is_settled(self, heading: str) -> bool:
        return _folded(heading) in self._settled

    def unmatched(self, headings: Iterable[str]) -> list[str]:
        return sorted(self._settled.keys() - set(map(_folded, headings)))

    def header_of(self, grid: Grid) -> Header:
        """Of the first rows, the one that names the most that we know."""
        best = Header()
        for row in takewhile(lambda row: row.number <= HEADER_WITHIN, grid.rows()):
            texts = list(filter(None, map(tidy, row.cells[:MOST_COLUMNS])))
            known = len({meaning.name for text in texts if (meaning := self.meaning(text))})
            # A title may name one thing too. Otherwise the earlier of two rows is the header.
            if known > best.known or (known == best.known == best.filled == 1 and len(texts) > 1):
                best = Header(row, known, len(texts))
        return best


def resembled(heading: str) -> list[str]:
    """The facts and keys that a heading may have been meant for, the likeliest first."""
    words = _stems(_words(heading[:_LONGEST_HEADING]))
    bare = tuple(word for word in words if word.isalpha() and not _is_unit(word))
    letters = "".join(_words(heading[:_LONGEST_HEADING]))
    ranks: dict[str, int] = {}
    for name, form in _forms():
        wanted = _stems(form)
        slips = OSA.distance(letters, "".join(form), score_cutoff=2)
        if slips <= (len("".join(form)) > 3) + (len("".join(form)) > 7):
            rank = 0
        elif name in ("id", "text", "today") or _IDENTIFYING & (set(words) - set(wanted)):
            continue
        elif _within(wanted, words) and (len(wanted) > 1 or form == (name,) or len(bare) == 1):
            rank = 1
        elif bare and set(bare) - _IDENTIFYING and _within(bare, wanted):
            rank = 2
        else:
            continue
        ranks[name] = min(rank, ranks.get(name, rank))
    return sorted(ranks, key=ranks.__getitem__)


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> Meaning | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    words = _words(_YES_OR_NO.sub("", heading))
    if name := _named(words):
        return Meaning(name)
    facts = vocabulary().facts
    for at in range(len(words) - 1, 0, -1):
        if (name := _named(words[:at])) in facts and facts[name].kind in MEASURES:
            for unit in (words[at:], words[at + 1 :] if words[at] == "in" else ()):
                if _is_unit(" ".join(unit)):
                    return Meaning(name, " ".join(unit))
    return None


def _named(words: tuple[str, ...]) -> str:
    names = _names()
    return names.get("".join(words)) or names.get(" ".join(sorted(_stems(words))), "")


@cache
def _forms() -> list[tuple[str, tuple[str, ...]]]:
    """Every way to name a column. Names come before labels, and win over them."""
    facts = vocabulary().facts.values()
    forms = [(name, form) for name, known in REQUEST_KEYS.items() for form in known]
    forms += [(fact.name, fact.name) for fact in facts]
    forms += [(fact.name, form) for fact in facts for form in (fact.label, fact.noun, fact.question) if form]
    return [(name, _words(form)) for name, form in forms if len(form) < 30 or "?" not in form]


@cache
def _names() -> dict[str, str]:
    """A heading may run its words together, or put them in another order."""
    forms = list(reversed(_forms()))
    reordered = {" ".join(sorted(_stems(form))): name for name, form in forms}
    return reordered | {"".join(form): name for name, form in forms}


def _words(text: str) -> tuple[str, ...]:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", re.sub(r"#\s*$", " number", text))
    return tuple(word for word in spelled(parted).split() if word not in _IDLE)


@lru_cache(maxsize=4096)
def _stems(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(stem, words))


def _within(few: tuple[str, ...], many: tuple[str, ...]) -> bool:
    def alike(one: str, other: str) -> bool:
        return one[:6] == other[:6] or (min(len(one), len(other)) > 4 and OSA.distance(one, other) < 2)

    return all(any(alike(one, other) for other in many) for one in few)


@lru_cache(maxsize=1024)
def _is_unit(text: str) -> bool:
    if text in DOLLARS:
        return True
    words = split(f"1 {text}")
    found = [] if not text or text[0].isdigit() else find_amounts(words)
    return len(found) == 1 and (found[0].start, found[0].end) == (0, len(words))


def _unit_within(heading: str) -> str:
    """The unit with which a heading ends, as in "Lot size (acres)"."""
    words = _words(heading)
    endings = (" ".join(words[at:]) for at in range(len(words)))
    unit = next(filter(_is_unit, endings), "")
    return "" if any(word[0].isdigit() for word in words) else unit


def _folded(heading: str) -> str:
    return " ".join(heading.casefold().split())
