"""Finds provisions by their summaries and everyday words, by number, or by a citation as it is printed."""

import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from math import log
from typing import NamedTuple

from grammar.translation import _
from guide.errors import Refusal
from guide.language.limits import LONGEST_MESSAGE
from guide.law.library import Law
from guide.models import Citation
from knowledge.schema import Provision
from knowledge.script import script

COMMON = 0.25
"""A word is common if more than this share of a place's sections have it."""
ENOUGH = 0.6
"""The share of a search's weight that a provision must match."""
ENOUGH_IF_ABOUT = 0.33
"""The same, where a word that is not common stands in its title or its everyday words."""

_WORD = re.compile(r"[^\W_]+")
_QUOTED = re.compile('[“"]([^“”"]+)[”"]')
_NUMBER = re.compile(
    r"(?P<sign>(?:§|\b[Ss]ec(?:tion|\.)?)\s*)?(?<![\d.$])"
    r"(?P<ref>\d+(?:[-–.]\d+)*(?:[A-Za-z]{1,2}\d*\b| [A-Z](?=\(|$))?(?: ?[(\[]\w{1,4}[)\]])*)"
)


class Found(NamedTuple):
    provisions: tuple[Citation, ...]
    remark: str
    """What they are, or why there are none."""
    lacking: bool = False
    """Whether a number was asked for that our copy does not have."""


class _Entry(NamedTuple):
    citation: Citation
    everyday_words: str = ""
    heading: str = ""


def find(law: Law, words: str, most: int = 10) -> Found:
    """What every search box does. A number gives that provision or nothing, never its neighbors."""
    _check_length(words)
    lacking = [number for number in _numbers(law, words) if not _beneath(law, number)]
    named = look_up(law, words)
    # A section's id may be a plain word, which other sections use too.
    if lacking or (named and not words.strip().isalpha()):
        gap = _("Our copy of {chapter} has no § {numbers}. Ask the {office} for a copy.").format(
            chapter=law.place.spoken_chapter, numbers=", ".join(lacking), office=_(law.place.office)
        )
        return Found(named, gap, lacking=True) if lacking and not _other_law(law, words) else Found(named, "")
    if found := tuple(dict.fromkeys([*search(law, words, most), *named])):
        return Found(found, _("These may be worth reading. They are not an answer."))
    nothing = _("Nothing found. That does not mean that it is allowed. Try other words, or ask the {office}.")
    return Found((), nothing.format(office=_(law.place.office)))


def look_up(law: Law, ref: str) -> tuple[Citation, ...]:
    """The provisions that an id, a number or a pasted citation names, and those beneath them."""
    wanted = ref.strip().casefold()
    found = [one for one in provisions(law) if f"{one.id.casefold()}/".startswith(f"{wanted}/")]
    found = found or [one for number in _numbers(law, ref) for one in _beneath(law, number)]
    return tuple(dict.fromkeys([*(found or _titled(law, ref)), *_other_law(law, ref)]))


def provisions(law: Law) -> list[Citation]:
    """Those of the ordinance, with any that only the attached text has."""
    return [*map(law.citations.cite, law.pack.outline.provision), *law.citations.extra()]


def _numbers(law: Law, text: str) -> list[str]:
    """A number is a section's if it has the sign, stands alone, or starts as this place's numbers do."""
    numbers = (section.number for section in law.citations.outline.section.values())
    chapters = {_parts(number)[0] for number in numbers if number}

    def is_section(match: re.Match[str]) -> bool:
        parts = _parts(match["ref"])
        ours = len(parts) > 1 and parts[0] in chapters
        return bool(match["sign"]) or ours or not _WORD.search(text.replace(match[0], "", 1))

    return list(dict.fromkeys(match["ref"] for match in _NUMBER.finditer(text) if is_section(match)))


def _parts(number: str) -> list[str]:
    return re.findall(r"\d+|[a-z]+", number.casefold())


def _beneath(law: Law, number: str) -> list[Citation]:
    wanted, outline = _parts(number), law.citations.outline

    def within(citation: Citation) -> bool:
        section = outline.section_of(citation.id).number if citation.id in outline.provision else None
        # A chapter's number alone names no section, and § 5.1 is no part of § 5.
        return _parts(citation.ref or "")[: len(wanted)] == wanted and len(wanted) >= len(
            _parts(section or "")
        )

    return list(filter(within, provisions(law)))


def _titled(law: Law, text: str) -> list[Citation]:
    """A provision with no number is cited by its title or its section's heading, in quotation marks."""
    quoted = {name.casefold() for name in _QUOTED.findall(text)}
    named = [
        one
        for one in provisions(law)
        if quoted & {name.casefold() for name in (one.title, one.english_title, one.heading) if name}
    ]
    titled = [one for one in named if one.title.casefold() in text.casefold().rpartition("”: ")[2]]
    return titled if titled and "”: " in text else named


def _other_law(law: Law, text: str) -> list[Citation]:
    """State and federal law, by id or by its whole citation."""
    pasted = [_WORD.findall(one.casefold()) for one in (text, *re.split("[;:]", text))]
    return [
        law.citations.cite(name)
        for name, source in law.pack.layers.sources.items()
        if name == text.strip() or _WORD.findall(source.ref.casefold()) in pasted
    ]


def search(law: Law, words: str, most: int = 10) -> tuple[Citation, ...]:
    """By words alone, the best first. One common word among others is no hit."""
    _check_length(words)
    outline = law.pack.outline
    entries = [
        _Entry(
            _bilingual(law.citations.cite(name), provision),
            " ".join(provision.words),
            outline.section_of(name).heading,
        )
        for name, provision in outline.provision.items()
        if provision.idle != "lead-in"
    ]
    entries += map(_Entry, law.citations.extra())
    matches = _matches(entries, _tokens(law, words))
    return tuple(law.citations.cite(entries[row].citation.id) for row in _convincing(entries, matches)[:most])


def _bilingual(citation: Citation, provision: Provision) -> Citation:
    """English words find a provision in any language."""
    if not citation.summary or citation.summary.startswith(provision.summary):
        return citation
    both = {name: f"{getattr(provision, name)} {getattr(citation, name)}" for name in ("title", "summary")}
    return citation.model_copy(update=both)


def search_extra(law: Law, words: str, most: int = 3) -> tuple[Citation, ...]:
    """Only among the attached sections that our copy lacks. Any of them may matter, so one word will do."""
    entries = list(map(_Entry, law.citations.extra()))
    return tuple(entries[row].citation for row in _matches(entries, _tokens(law, words)).ranked[:most])


def _check_length(words: str) -> None:
    if len(words) > LONGEST_MESSAGE:
        raise Refusal(_("A search may have at most {most} characters.").format(most=f"{LONGEST_MESSAGE:,}"))


def _tokens(law: Law, words: str) -> list[str]:
    ignored = {*script().search_filler.split(), *law.place.name.casefold().split()}
    return [token for token in dict.fromkeys(_WORD.findall(words.casefold())) if token not in ignored]


class _Matches(NamedTuple):
    ranked: list[int]
    having: Mapping[str, set[int]]
    """For each word, the entries that have it anywhere."""
    about: Mapping[str, set[int]]
    """For each word, the entries that have it in their title or their everyday words."""


def _matches(entries: Sequence[_Entry], tokens: Sequence[str]) -> _Matches:
    import sqlite3

    if not tokens:
        return _Matches([], {}, {})
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute(
            "create virtual table law using fts5(title, words, heading, summary, wording, tokenize=porter)"
        )
        index.executemany(
            "insert into law values (?, ?, ?, ?, ?)",
            ((one.title, everyday, heading, one.summary, one.wording) for one, everyday, heading in entries),
        )

        def rows(query: str) -> list[int]:
            select = "select rowid - 1 from law where law match ? order by bm25(law, 4, 3, 2, 1, 0.5)"
            return [row for (row,) in index.execute(select, (query,))]

        return _Matches(
            rows(" OR ".join(f'"{token}"' for token in tokens)),
            {token: set(rows(f'"{token}"')) for token in tokens},
            {token: set(rows(f'{{title words}}: "{token}"')) for token in tokens},
        )


def _convincing(entries: Sequence[_Entry], matches: _Matches) -> list[int]:
    """A word weighs more the fewer sections have it, and most if none does."""
    sections = len({entry.heading for entry in entries})
    spread = {token: len({entries[row].heading for row in rows}) for token, rows in matches.having.items()}
    weights = {token: log(1 + sections / max(count, 1)) for token, count in spread.items()}
    rare = {token for token, count in spread.items() if count <= max(COMMON * sections, 3)}

    def convinces(row: int) -> bool:
        matched = {token for token, rows in matches.having.items() if row in rows}
        share = sum(weights[token] for token in matched) / sum(weights.values())
        if any(row in matches.about[token] for token in matched & rare):
            return share >= ENOUGH_IF_ABOUT or len(matched) > 2  # a story has many words that no law has
        return share >= ENOUGH and (len(matched) > 1 or len(weights) == 1)

    return list(filter(convinces, matches.ranked))
