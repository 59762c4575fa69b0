"""Answers a table, a case a row."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from grammar.values import UNKNOWN, Unreadable
from guide.batch.cell_replies import column_kind, day_in_cell, reply
from guide.batch.columns import column_notes, read_columns
from guide.batch.grid import MOST_EMPTY_ROWS, Cell, Grid, Row, letter
from guide.batch.headings import HEADER_WITHIN, MEASURES, REQUEST_KEYS, Headings
from guide.batch.json_lines import answer_request, refused
from guide.batch.notation import Notation
from guide.batch.results import ResultRow, causes
from guide.errors import Refusal
from guide.models import Answer

_SAMPLE = 12
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?", re.IGNORECASE)
_OVERFLOW = "It has more cells than the header. A cell that holds the delimiter needs quotation marks."


class CaseTable:
    """Looks the whole table over when made, so that a fault of the file shows before any answer."""

    def __init__(
        self, grid: Grid, headings: Headings, notation: Notation, defaults: Mapping[str, Any]
    ) -> None:
        found = headings.header_of(grid).row
        if found is None:
            raise Refusal(
                f"None of the first {HEADER_WITHIN} rows is a header. Name the columns place, topic, "
                'question or a fact, such as "Disturbed area (acres)", or use --column "HEADING=FACT".'
            )
        if found.fault:
            raise Refusal(f"Row {found.number}, the header: {found.fault}")
        self._grid, self._notation, self._defaults = grid, notation, defaults
        self._today: date = defaults.get("today") or date.today()
        self._top = found.number
        self._header = next(texts for row, texts in grid.filled_rows() if row.number == self._top)
        self._columns = read_columns(self._header, self._top, headings)
        self._read = [
            (column, column.meaning, column_kind(column.meaning.name))
            for column in self._columns
            if column.meaning
        ]
        self.length = 0
        self.notes = list(grid.notes)
        if self._top > 1:
            self.notes.append(f"The header is row {self._top}. The rows above it were not read.")
        self.notes += column_notes(self._columns, self._survey(), headings, self._today)
        self.notes += notation.settle(grid.delimiter)
        given = {meaning.name for _, meaning, _ in self._read} | defaults.keys()
        for key in ("place", "topic"):
            if not {key, "text"} & given:
                raise Refusal(f"No column gives the {key}. Add one named “{key}”, or use --{key}.")

    def entries(self) -> Iterator[ResultRow]:
        width, last = len(self._header), 0
        for row, texts in self._grid.filled_rows():
            for _ in range(min(row.number - last - 1, MOST_EMPTY_ROWS)):
                yield ResultRow("", [""] * len(self._columns))
            label, last = f"Row {row.number}", row.number
            cells = [row.cells[column.at] if column.at < len(texts) else "" for column in self._columns]
            overflow = row.cells[width:] if any(texts[width:]) else ()
            if row.number <= self._top or not self._is_case(texts):
                yield ResultRow(label, cells, is_header=row.number == self._top, overflow=overflow)
                continue
            answer = self._answer(row, texts, row.fault or (_OVERFLOW if overflow else ""))
            yield ResultRow(label, cells, answer, self._causes(answer, row), overflow=overflow)

    def _is_case(self, texts: list[str]) -> bool:
        """Not a row of totals, or the header again at the top of a printed page."""
        return texts != self._header and not _TOTAL.fullmatch(next(filter(None, texts)))

    def _survey(self) -> dict[int, list[Cell]]:
        """Shows the notation every number and date, and takes a few different cells from each column."""
        samples: dict[int, dict[str, Cell]] = {column.at: {} for column in self._columns}
        dates = [column.at for column, _, kind in self._read if kind == "date"]
        amounts = [column.at for column, _, kind in self._read if kind in MEASURES]
        passed: list[int] = []
        short: list[int] = []
        for row, texts in self._grid.filled_rows():
            self.length += 1
            if row.number <= self._top:
                continue
            if not self._is_case(texts):
                passed.append(row.number)
                continue
            if not row.fault and len(texts) <= self._read[-1][0].at:
                short.append(row.number)
            texts += [""] * (len(self._header) - len(texts))
            for at, sample in samples.items():
                if len(sample) < _SAMPLE and texts[at]:
                    sample[texts[at]] = row.cells[at]
            for at in dates:
                self._notation.survey_date(texts[at])
            typed = [texts[at] for at in amounts if texts[at] and isinstance(row.cells[at], str)]
            self._notation.survey_numbers(" ".join(typed))
        for rows, remark in (
            (passed, "Not answered, as totals or a repeated header"),
            (short, "Shorter than the header, with the missing cells taken as empty"),
        ):
            if rows:
                more = " and more" * (len(rows) > _SAMPLE)
                self.notes.append(f"{remark}: row {', '.join(map(str, rows[:_SAMPLE]))}{more}.")
        return {at: list(sample.values()) for at, sample in samples.items()}

    def _answer(self, row: Row, texts: list[str], fault: str) -> Answer:
        request: dict[str, Any] = {}
        facts: dict[str, str] = {}
        errors: dict[str, str] = {}
        for column, (name, unit), kind in self._read:
            if column.at >= len(texts) or not (text := texts[column.at]):
                continue
            try:
                if name != "id":
                    text = reply(row.cells[column.at], text, kind, unit, self._notation)
                if name in REQUEST_KEYS:
                    request[name] = day_in_cell(text, self._today) if name == "today" else text
                else:
                    facts[name] = text
            except Unreadable as error:
                errors[name] = str(error)
        if fault or not (facts or errors or request.keys() - {"id", "today"}):
            return refused(fault or "The row has nothing in the columns that are read.", request.get("id"))
        if errors and errors.keys() & REQUEST_KEYS.keys():
            return Answer.model_validate({"id": request.get("id"), "errors": errors})
        # A cell that cannot be read is unknown. Left out, it would take its usual value.
        request["facts"] = facts | dict.fromkeys(errors, UNKNOWN)
        answer = answer_request(request, self._defaults)
        return answer.model_copy(update={"errors": answer.errors | errors}) if errors else answer

    def _causes(self, answer: Answer, row: Row) -> list[str]:
        if not answer.errors:
            return []
        places = {
            meaning.name: f"{column.heading} ({letter(column.at)}{row.number})"
            for column, meaning, _ in self._read
        }
        return causes(answer, places)
