"""Sets a rule beside this place's wording, and points out what does not fit."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from grammar.prose import listed
from guide.authoring.proof.numbers import stated_in, unproved
from guide.authoring.towns.sister.carrying import UNMATCHED, phrase, read_origin
from guide.authoring.towns.sister.second_reading import SecondReading
from guide.authoring.towns.sister.strangers import BLANK
from guide.errors import Refusal
from guide.law.library import Law, open_law
from guide.law.wording.fingerprints import read_fingerprints
from guide.law.wording.numbers import PERIODS, Number, numbers_in
from guide.law.wording.statements import Statement, statements
from guide.law.wording.store import read_attachment
from knowledge.files import read_toml

_OTHER_LAW = re.compile(r"\b(?:Chapter|Ch\.) \d+|https?://\S*\w|\b[A-Z][a-z]+ County\b|\b\d{3}-\d{3}-\d{4}\b")


class Comparison:
    def __init__(self, law: Law) -> None:
        text = law.citations.official
        if not text or not text.has_text:
            raise Refusal(f"A review needs the wording. Attach it first: guide text add {law.pack.id} FILE")
        self.law = law
        self.text = text
        self._origin = read_origin(law.pack)
        own = f"{read_attachment(law.pack.id).text} {read_toml(law.pack.folder / 'place.toml')}"
        self._own_words = " ".join(own.split())

    @cached_property
    def _second_reading(self) -> SecondReading:
        return SecondReading(self.law.pack, read_attachment(self.law.pack.id).text)

    @classmethod
    def of(cls, place: str) -> "Comparison":
        return cls(open_law(place))

    def waiting(self, topic: str | None = None) -> list[Statement]:
        """Rules first, since they give the verdicts."""
        on_topic = {path for path, file in self.law.pack.files.items() if topic in file.topics}
        every = [
            one
            for one in statements(self.law.pack)
            if (not one.source.reviewed or one.key in self.text.doubted)
            and (not topic or one.path in on_topic)
        ]
        return sorted(every, key=lambda one: one.kind != "rule")

    def find(self, key: str) -> Statement:
        every = list(statements(self.law.pack))
        found = [one for one in every if one.key == key] or [one for one in every if one.id == key]
        if len(found) > 1:
            raise Refusal(f"That could be {' or '.join(one.key for one in found)}. Give the whole name.")
        if not found:
            raise Refusal(
                f"There is no rule {key!r}. `guide place review {self.law.pack.id} --list` names them."
            )
        if found[0].is_generated:
            raise Refusal(f"That rule is written from a clause. Use: guide place review {self.law.pack.id}")
        return found[0]

    def obstacles(self, statement: Statement) -> list[str]:
        """What must be put right before it can be accepted."""
        if UNMATCHED in statement.cite:
            return ["Nothing like its provision was found in this text. Cite one, or drop it."]
        gone = [
            f"It cites {name}, which is gone from the text."
            for name in statement.cite
            if name in self.text.gone
        ]
        objections = self._second_reading.objections(statement) if self._is_carried(statement) else ()
        every = [*gone, *self.differing_numbers(statement), *objections, *self._leftovers(statement)]
        return list(dict.fromkeys(every))

    def _is_carried(self, statement: Statement) -> bool:
        return bool(self._origin) and not statement.source.reviewed

    def differing_numbers(self, statement: Statement) -> Iterator[str]:
        if UNMATCHED in statement.cite:
            return
        by_event = dict(self._second_reading.unproved(statement)) if self._is_carried(statement) else {}
        for number, stated in by_event.items():
            if stated:
                yield f"This text says {listed(list(map(str, stated)))}, where the rule has {number}."
            else:
                yield f"The rule has {number}, which no sentence of the cited wording gives for this event."
        here = self._figures((*statement.cite, *statement.also))
        known = {*self._former_numbers(statement), *statement.numbers()}
        lacking = [
            one for one in unproved(statement, self.law.pack, self.text.wording) if one not in by_event
        ]
        measured = [number for number in lacking if number.kind != "count"]
        lacking = [number for number in lacking if number.kind != "count" or not number.is_among(measured)]
        while lacking:
            alike = [number for number in lacking if number.is_like(lacking[0])]
            lacking = [number for number in lacking if number not in alike]
            ours = listed(list(map(str, alike)))
            # A period from some other sentence may be another event's, so it is never offered.
            offered = [] if self._is_carried(statement) and alike[0].kind in PERIODS else here
            if others := [str(one) for one in offered if one.is_like(alike[0]) and one not in known]:
                yield f"This text says {listed(others)}, where the rule has {ours}."
            else:
                yield f"The rule has {ours}, which the cited wording does not state."

    def remarks(self, statement: Statement) -> Iterator[str]:
        """Numbers that differ between the two wordings, and that the rule does not use."""
        if not self._origin or statement.source.reviewed or UNMATCHED in statement.cite:
            return
        here, there = stated_in(statement.cite, self.text.wording), self._former_numbers(statement)
        lacking = unproved(statement, self.law.pack, self.text.wording)
        offered = [one for one in self._figures(statement.cite) if any(map(one.is_like, lacking))]
        offered += [one for _, stated in self._second_reading.unproved(statement) for one in stated]
        pointed_out = (*statement.numbers(), *offered)
        for whose, stated, other in (
            ("this text", here, there),
            (f"{self._origin.like}'s text", there, here),
        ):
            unused = (one for one in stated if one.kind != "count" and one not in pointed_out)
            if only := [str(one) for one in unused if not one.is_among(other)]:
                yield f"Only {whose} has {listed(only)}."

    def _figures(self, provisions: Sequence[str]) -> list[Number]:
        """The numbers in this wording, but for such turns of phrase as "each day"."""
        wording = "; ".join(self.text.wording.get(name, "") for name in provisions)
        firm = numbers_in(wording, firm=True)
        return [one for one in stated_in(provisions, self.text.wording) if one.kind == "count" or one in firm]

    def _former_numbers(self, statement: Statement) -> list[Number]:
        """The numbers in the wording that it was written from."""
        if self._origin and not statement.source.reviewed:
            return numbers_in("; ".join(self._origin.numbers.get(statement.key, ())))
        prints = read_fingerprints(self.law.pack.folder).provision
        return [number for name in statement.cite for one in prints.get(name, ()) for number in one.stated()]

    def _leftovers(self, statement: Statement) -> Iterator[str]:
        if not self._origin or statement.source.reviewed:
            return
        said = " ".join(statement.sentences)
        if BLANK in said:
            yield f"It named an agency or an official that this text does not. Replace {BLANK}, or drop it."
        for words in dict.fromkeys((*self._origin.particulars, *_OTHER_LAW.findall(said))):
            if re.search(phrase(words), said) and not re.search(
                phrase(words), self._own_words, re.IGNORECASE
            ):
                yield f"It speaks of “{words}”, which is not in this text or in place.toml. Reword it."
