"""Finds provisions by their summaries and everyday words, or by number."""

import re
from contextlib import closing

from guide.errors import Refusal
from guide.language.limits import LONGEST_MESSAGE
from guide.library import Law
from guide.models import Citation

_FILLER = frozenset(
    "a about am an and any are at be can do does for from have how i if in is it its me must my need of on or our "
    "say says should that the there this to we what when where which who why will with you your".split()
)
_WEIGHTS = "0, 4, 3, 2, 1, 0.5"


def search(law: Law, words: str, most: int = 10) -> tuple[Citation, ...]:
    import sqlite3

    if len(words) > LONGEST_MESSAGE:
        raise Refusal(f"A search may have at most {LONGEST_MESSAGE:,} characters.")
    ignored = _FILLER | set(law.place.name.casefold().split())
    tokens = dict.fromkeys(
        token for token in re.findall(r"[^\W_]+", words.casefold()) if token not in ignored
    )
    if not tokens:
        return ()
    outline = law.pack.outline
    rows = [
        (
            name,
            one.title,
            " ".join(provision.words),
            outline.section_of(name).heading,
            one.summary,
            one.wording,
        )
        for name, provision in outline.provision.items()
        if provision.idle != "lead-in" and (one := law.citations.cite(name))
    ]
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute(
            "create virtual table law using fts5(id unindexed, title, words, heading, summary, wording, tokenize=porter)"
        )
        index.executemany("insert into law values (?, ?, ?, ?, ?, ?)", rows)
        ranked = index.execute(
            f"select id from law where law match ? order by bm25(law, {_WEIGHTS}) limit ?",
            (" OR ".join(f'"{token}"' for token in tokens), most),
        )
        return tuple(law.citations.cite(name) for (name,) in ranked)


def look_up(law: Law, ref: str) -> tuple[Citation, ...]:
    """The provisions with this id or number, and those beneath it."""
    wanted = _plain(ref)

    def names(candidate: str | None) -> bool:
        rest = _plain(candidate or "").removeprefix(wanted)
        within = rest[:1] in ("", "/", "(", "[") or (wanted[-1:].isdigit() and rest[:1].isalpha())
        return bool(wanted) and _plain(candidate or "").startswith(wanted) and within

    every = (law.citations.cite(name) for name in law.pack.outline.provision)
    return tuple(citation for citation in every if names(citation.id) or names(citation.ref))


def _plain(ref: str) -> str:
    return re.sub(r"^(§+|sec(tion|\.)?(?=\d))", "", re.sub(r"\s", "", ref.casefold()).replace("–", "-"))
