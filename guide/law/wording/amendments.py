"""Which sentences differ from those that the rules were written on, and which rules rest on them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from guide.law.wording.fingerprints import Sentence, fingerprint
from guide.law.wording.locating import Located
from guide.law.wording.normal_form import digest
from guide.law.wording.numbers import Number
from guide.law.wording.statements import Statement
from knowledge.schema import section_id


class Edit(NamedTuple):
    """Our sentences, and those that now stand in their place. Either side may be empty."""

    provision: str
    old: tuple[Sentence, ...]
    new: tuple[Sentence, ...]
    inserted_in: str | None = None
    """For a new provision, the section of ours that it was put into."""

    def swapped(self) -> set[Number]:
        """The numbers replaced, where no other word has changed."""
        if [one.shape for one in self.old] != [one.shape for one in self.new]:
            return set()
        return _stated(self.old) - _stated(self.new)


class Doubt(NamedTuple):
    """Why a rule needs review."""

    provisions: tuple[str, ...]
    state: str
    """A hash of the changes. A review holds only for as long as this stays the same."""


def edits_in(located: Located, name: str, ours: Sequence[Sentence]) -> Iterator[Edit]:
    expected = 0
    new: list[Sentence] = []
    for piece in [*located.pieces.get(name, ()), None]:
        if piece and piece.sentence is None:
            new.append(fingerprint(located.wording(piece.start, piece.end)))
            continue
        found = piece.sentence if piece and piece.sentence is not None else len(ours)
        old = ours[expected:found]
        if len(old) == len(new):
            yield from (Edit(name, (one,), (other,)) for one, other in zip(old, new, strict=True))
        else:
            yield Edit(name, tuple(old), tuple(new))
        expected, new = found + 1, []


def doubts(
    statements: Sequence[Statement], edits: Sequence[Edit], prints: Mapping[str, Sequence[Sentence]]
) -> dict[str, Doubt]:
    touched: dict[str, list[Edit]] = {}
    for edit in edits:
        for one in _touched_by(edit, statements, prints):
            touched.setdefault(one.key, []).append(edit)
    return {
        key: Doubt(
            tuple(dict.fromkeys(edit.provision for edit in own)),
            digest(repr([[[one.digest for one in side] for side in (edit.old, edit.new)] for edit in own])),
        )
        for key, own in touched.items()
    }


def _touched_by(
    edit: Edit, statements: Sequence[Statement], prints: Mapping[str, Sequence[Sentence]]
) -> list[Statement]:
    if edit.inserted_in:  # It may be an exception to anything in its section, or take one away.
        rules = (one for one in statements if one.kind == "rule")
        return [one for one in rules if edit.inserted_in in map(section_id, one.cite or one.also)]
    citing = [one for one in statements if edit.provision in (*one.cite, *one.also)]
    claimed = {number for one in citing for number in one.numbers()}
    return [one for one in citing if _rests_on(one, edit, _stated(prints[edit.provision]), claimed)]


def _rests_on(statement: Statement, edit: Edit, in_provision: set[Number], claimed: set[Number]) -> bool:
    """A rule is spared only where the change is plainly about some other rule's number."""
    numbers, in_sentence = statement.numbers(), _stated(edit.old)
    if any(number.is_among(in_sentence | (_stated(edit.new) - in_provision)) for number in numbers):
        return True
    if edit.provision not in (statement.cite or statement.also):
        return False
    if statement.derived or len(edit.old) != len(edit.new):
        return True
    if (swapped := edit.swapped()) and swapped <= claimed:
        return False
    tied_elsewhere = any(number.is_among(in_provision) for number in numbers)
    return not (tied_elsewhere and in_sentence & claimed)


def _stated(sentences: Sequence[Sentence]) -> set[Number]:
    return {number for sentence in sentences for number in sentence.stated()}
