"""Decides what each column of a table is, and says so."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from grammar.values import Unreadable
from guide.batch.cell_replies import column_kind, reply
from guide.batch.grid import Cell, letter, tidy
from guide.batch.headings import MEASURES, Headings, Meaning, resembled
from guide.batch.notation import NeedsOption, Notation
from guide.batch.results import earlier_results
from guide.errors import Refusal
from guide.language.places import read_place
from guide.language.replies import read_reply
from guide.language.topics import read_topic
from knowledge.vocabulary import vocabulary


class Column(NamedTuple):
    at: int
    heading: str
    meaning: Meaning | None
    """None for a column that is only carried through."""

    @property
    def title(self) -> str:
        return (
            f"“{self.heading[:60]}” (column {letter(self.at)})"
            if self.heading
            else f"column {letter(self.at)}"
        )


def read_columns(texts: Sequence[str], row: int, headings: Headings) -> list[Column]:
    """Every column but those that an earlier run added."""
    if unmatched := headings.unmatched(texts):
        raise Refusal(f"An option names the column “{unmatched[0]}”, but row {row} has none such.")
    stale = earlier_results(texts)
    columns = [Column(at, text, headings.meaning(text)) for at, text in enumerate(texts) if at not in stale]
    first: dict[str, Column] = {}
    for column in columns:
        if column.meaning and (other := first.setdefault(column.meaning.name, column)) is not column:
            raise Refusal(
                f"{other.title} and {column.title} both give {column.meaning.name}. "
                'Remove or rename one, or set it aside with --carry "HEADING".'
            )
    return columns


def column_notes(
    columns: Sequence[Column], samples: dict[int, list[Cell]], headings: Headings, today: date
) -> list[str]:
    """What was read as what. Stops at a column that has both the looks and the contents of a fact."""
    read = [(column, column.meaning) for column in columns if column.meaning]
    notes = ["Columns read:"]
    notes += [f"  {column.title} as {name}" + f", in {unit}" * bool(unit) for column, (name, unit) in read]
    carried = [column for column in columns if not column.meaning and (column.heading or samples[column.at])]
    if carried:
        notes.append(f"Carried through, not read: {', '.join(column.title for column in carried)}.")
    for column, meaning in read:
        if len(samples[column.at]) > 2 and not _fits(samples[column.at], meaning.name, today):
            notes.append(
                f"Caution: most cells of {column.title} do not read as {meaning.name}. "
                f'If it is something else, use --carry "{column.heading}".'
            )
    doubts = []
    for column in carried:
        names = [] if headings.is_settled(column.heading) else resembled(column.heading)
        if fitting := [name for name in names if _fits(samples[column.at], name, today)]:
            doubts.append(
                f"{column.title} looks like {' or '.join(fitting[:3])}. Rename it, or use "
                f'--column "{column.heading}={fitting[0]}" to read it, or --carry "{column.heading}" not to.'
            )
        elif names and samples[column.at]:
            notes.append(f'If {column.title} means {names[0]}, use --column "{column.heading}={names[0]}".')
    if doubts:
        raise Refusal("\n".join([*doubts, "Nothing was answered, since a missed fact can change a verdict."]))
    return notes


def _fits(cells: Sequence[Cell], name: str, today: date) -> bool:
    return bool(cells) and 2 * sum(_could_be(cell, name, today) for cell in cells) >= len(cells)


def _could_be(cell: Cell, name: str, today: date) -> bool:
    kind, text = column_kind(name), tidy(cell)
    if kind in MEASURES and not text.strip("0123456789.,' "):
        return True
    try:
        text = reply(cell, text, kind, "", Notation())
        if fact := vocabulary().facts.get(name):
            read_reply(fact, text, today)
        elif read := {"place": read_place, "topic": read_topic}.get(name):
            read(text)
    except NeedsOption:
        return True
    except Unreadable:
        return False
    return True
