"""Answers a table, a case a row."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import islice
from typing import Any

from grammar.values import UNKNOWN, Unreadable
from guide.batch.cells import kind_of, read_day, reply, tidy
from guide.batch.columns import column_notes, read_columns
from guide.batch.grid import Cell, Grid, Row, letter
from guide.batch.headings import HEADER_WITHIN, MEASURES, REQUEST_KEYS, Headings
from guide.batch.lines import answer_request, refused
from guide.batch.notation import Notation
from guide.batch.results import Entry, causes
from guide.errors import Refusal
from guide.models import Answer

_SAMPLE = 12
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?", re.IGNORECASE)


class Table:
    """Looks the whole table over when made, so that a fault of the file shows before any answer."""

    def __init__(
        self, grid: Grid, headings: Headings, notation: Notation, defaults: Mapping[str, Any]
    ) -> None:
        header = headings.header_of(grid).row
        if header is None:
            raise Refusal(
                f"None of the first {HEADER_WITHIN} rows is a header. Name the columns place, topic, "
                'question or a fact, such as "Disturbed area (acres)", or use --column "HEADING=FACT".'
            )
        if header.fault:
            raise Refusal(f"Row {header.number}, the header: {header.fault}")
        self._grid, self._header, self._notation, self._defaults = grid, header, notation, defaults
        self._today: date = defaults.get("today") or date.today()
        self._columns = read_columns(header, headings)
        self._read = [(column, column.meaning) for column in self._columns if column.meaning]
        self._header_texts = [tidy(cell) for cell in header.cells]
        self.length = header.number
        self.notes = list(grid.notes)
        if header.number > 1:
            self.notes.append(f"The header is row {header.number}. The rows above it were not read.")
        samples = self._survey()
        self.notes += column_notes(self._columns, samples, headings, self._today)
        self.notes += notation.settle(grid.delimiter)
        given = {meaning.name for _, meaning in self._read} | defaults.keys()
        for key in ("place", "topic"):
            if not {key, "text"} & given:
                raise Refusal(f"No column gives the {key}. Add one named “{key}”, or use --{key}.")

    def entries(self) -> Iterator[Entry]:
        width = len(self._header.cells)
        for row in self._grid.rows():
            label = f"Row {row.number}"
            cells = [_cell(row, column.at) for column in self._columns]
            overflow = row.cells[width:] if any(map(tidy, row.cells[width:])) else ()
            if row.number <= self._header.number or not self._is_case(row):
                yield Entry(label, cells, is_header=row.number == self._header.number, overflow=overflow)
                continue
            answer = self._answer(row, bool(overflow))
            places = {
                meaning.name: f"{column.heading} ({letter(column.at)}{row.number})"
                for column, meaning in self._read
                if meaning.name in answer.errors
            }
            yield Entry(label, cells, answer, causes(answer, places), overflow=overflow)

    def _is_case(self, row: Row) -> bool:
        """Not an empty row, a row of totals, or the header again at the top of a printed page."""
        first = next(filter(None, map(tidy, row.cells)), "")
        if first in self._header_texts and [tidy(cell) for cell in row.cells] == self._header_texts:
            return False
        return bool(first) and not _TOTAL.fullmatch(first)

    def _survey(self) -> dict[int, list[Cell]]:
        """Shows the notation every number and date, and takes a few different cells from each column."""
        samples: dict[int, list[Cell]] = {column.at: [] for column in self._columns}
        kinds = [(column.at, kind_of(meaning.name)) for column, meaning in self._read]
        passed: list[int] = []
        short: list[int] = []
        for row in islice(self._grid.rows(), self._header.number, None):
            self.length = row.number
            if not self._is_case(row):
                if len(passed) < _SAMPLE and any(map(tidy, row.cells)):
                    passed.append(row.number)
                continue
            if not row.fault and len(row.cells) <= kinds[-1][0] and len(short) < _SAMPLE:
                short.append(row.number)
            for at, sample in samples.items():
                if len(sample) < _SAMPLE and (cell := _cell(row, at)) not in sample and tidy(cell):
                    sample.append(cell)
            for at, kind in kinds:
                if kind == "date":
                    self._notation.survey_date(tidy(_cell(row, at)))
                elif kind in MEASURES and isinstance(cell := _cell(row, at), str):
                    self._notation.survey_number(cell)
        for rows, remark in (
            (passed, "Not answered, as totals or a repeated header"),
            (short, "Shorter than the header, with the missing cells taken as empty"),
        ):
            if rows:
                more = " and maybe more" * (len(rows) == _SAMPLE)
                self.notes.append(f"{remark}: row {', '.join(map(str, rows))}{more}.")
        return samples

    def _answer(self, row: Row, overflows: bool) -> Answer:
        request: dict[str, Any] = {}
        facts: dict[str, str] = {}
        errors: dict[str, str] = {}
        for column, meaning in self._read:
            cell, name = _cell(row, column.at), meaning.name
            if not tidy(cell):
                continue
            try:
                text = tidy(cell) if name == "id" else reply(cell, meaning, self._notation)
                if name in REQUEST_KEYS:
                    request[name] = read_day(text, self._today) if name == "today" else text
                else:
                    facts[name] = text
            except Unreadable as error:
                errors[name] = str(error)
        case_id = request.get("id")
        if row.fault or overflows:
            cause = (
                "It has more cells than the header. A cell that holds the delimiter needs quotation marks."
            )
            return refused(row.fault or cause, case_id)
        if not (facts or errors or request.keys() - {"id", "today"}):
            return refused("The row has nothing in the columns that are read.", case_id)
        if errors.keys() & REQUEST_KEYS.keys():
            return Answer.model_validate({"id": case_id, "errors": errors})
        # A cell that cannot be read is unknown. Left out, it would take its usual value.
        answer = answer_request(request | {"facts": facts | dict.fromkeys(errors, UNKNOWN)}, self._defaults)
        return answer.model_copy(update={"errors": answer.errors | errors}) if errors else answer


def _cell(row: Row, at: int) -> Cell:
    return row.cells[at] if at < len(row.cells) else ""
