"""Finds provisions by their summaries and everyday words, or by number."""

import re
from contextlib import closing
from typing import TypeAlias

from guide.errors import Refusal
from guide.language.limits import LONGEST_MESSAGE
from guide.law.library import Law
from guide.models import Citation
from knowledge.script import script

_Entry: TypeAlias = tuple[Citation, str, str]
"""A citation, its everyday words and its section's heading."""


def search(law: Law, words: str, most: int = 10) -> tuple[Citation, ...]:
    if len(words) > LONGEST_MESSAGE:
        raise Refusal(f"A search may have at most {LONGEST_MESSAGE:,} characters.")
    outline = law.pack.outline
    entries = [
        (law.citations.cite(name), " ".join(provision.words), outline.section_of(name).heading)
        for name, provision in outline.provision.items()
        if provision.idle != "lead-in"
    ]
    return _ranked(law, [*entries, *_extra_entries(law)], words, most)


def search_extra(law: Law, words: str, most: int = 3) -> tuple[Citation, ...]:
    """Only among the attached sections that our copy lacks."""
    return _ranked(law, _extra_entries(law), words, most)


def _extra_entries(law: Law) -> list[_Entry]:
    return [(citation, "", "") for citation in law.citations.extra()]


def _ranked(law: Law, entries: list[_Entry], words: str, most: int) -> tuple[Citation, ...]:
    import sqlite3

    ignored = set(script().search_filler.split()) | set(law.place.name.casefold().split())
    tokens = dict.fromkeys(
        token for token in re.findall(r"[^\W_]+", words.casefold()) if token not in ignored
    )
    if not tokens:
        return ()
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute(
            "create virtual table law using fts5(title, words, heading, summary, wording, tokenize=porter)"
        )
        index.executemany(
            "insert into law values (?, ?, ?, ?, ?)",
            ((one.title, everyday, heading, one.summary, one.wording) for one, everyday, heading in entries),
        )
        ranked = index.execute(
            "select rowid from law where law match ? order by bm25(law, 4, 3, 2, 1, 0.5) limit ?",
            (" OR ".join(f'"{token}"' for token in tokens), most),
        )
        return tuple(entries[row - 1][0] for (row,) in ranked)


def look_up(law: Law, ref: str) -> tuple[Citation, ...]:
    """The provisions with this id or number, and those beneath it."""
    wanted = _plain(ref)

    def names(candidate: str | None) -> bool:
        rest = _plain(candidate or "").removeprefix(wanted)
        within = rest[:1] in ("", "/", "(", "[") or (wanted[-1:].isdigit() and rest[:1].isalpha())
        return bool(wanted) and _plain(candidate or "").startswith(wanted) and within

    every = [*map(law.citations.cite, law.pack.outline.provision), *law.citations.extra()]
    return tuple(citation for citation in every if names(citation.id) or names(citation.ref))


def _plain(ref: str) -> str:
    return re.sub(r"^(§+|sec(tion|\.)?(?=\d))", "", re.sub(r"\s", "", ref.casefold()).replace("–", "-"))
