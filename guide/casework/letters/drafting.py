"""Drafts a letter of any kind from a case, and gives it as a file's bytes."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial

from grammar.translation import ENGLISH, _
from guide.casework.letters import from_office, to_office
from guide.casework.letters.filling import filled
from guide.casework.letters.grounds import LetterCase, NoGround
from guide.casework.letters.model import Grounds, Letter, letter_date
from guide.casework.records import Stored, unsaved
from guide.conversation.state import State
from guide.errors import Refusal
from knowledge.casework import casework
from knowledge.catalogs import speaking
from knowledge.letters import template_path
from knowledge.script import script

MISSING_ITEMS = "missing-items"
RESIDENTS_KINDS = ("appeal", "spill-notice")
KINDS: dict[str, Callable[[LetterCase], Grounds]] = {
    "appeal": to_office.appeal,
    "spill-notice": to_office.spill_notice,
    "violation-notice": from_office.violation_notice,
    MISSING_ITEMS: from_office.missing_items,
}
ENDINGS = (".docx", ".pdf")


@speaking(ENGLISH)
def draft_letter(
    stored: Stored,
    kind: str,
    today: date,
    given: Mapping[str, str] | None = None,
    ticked: Collection[int] = (),
) -> Letter:
    if ticked and kind != MISSING_ITEMS:
        raise Refusal(f"Only the {MISSING_ITEMS} letter has items to tick.")
    source = LetterCase.of(stored, today)
    grounds = (partial(from_office.missing_items, ticked=ticked) if ticked else KINDS[kind])(source)
    settings = source.law.office
    common = {
        "date": letter_date(today),
        "government": source.law.place.government,
        "label": stored.label,
        "office_phone": (settings and settings.phone) or "",
    }
    reminders = tuple(dict.fromkeys(filter(None, grounds.reminders)))
    whole = Grounds({**common, **grounds.fields}, reminders, grounds.needs)
    return filled(template_path(kind), whole, given or {})


def reminders_for(stored: Stored, kind: str, today: date) -> list[str]:
    """They are for whoever sends the letter, and so in the language that is being spoken."""
    return list(dict.fromkeys(filter(None, KINDS[kind](LetterCase.of(stored, today)).reminders)))


def grounded_kinds(stored: Stored, today: date, among: Iterable[str] = KINDS) -> list[str]:
    found = []
    for kind in among:
        with suppress(NoGround):
            KINDS[kind](LetterCase.of(stored, today))
            found.append(kind)
    return found


def residents_letter(state: State) -> str | None:
    kinds = grounded_kinds(unsaved(state), state.case.today, RESIDENTS_KINDS)
    return kinds[0] if kinds else None


def only_kind(stored: Stored, today: date) -> str:
    """The letter that is meant where none is named. A visitor's own comes before the office's."""
    kinds = grounded_kinds(stored, today, RESIDENTS_KINDS) if not stored.events else []
    if len(kinds := kinds or grounded_kinds(stored, today)) == 1:
        return kinds[0]
    if not kinds:
        raise NoGround(_("The ordinance gives no ground for any of my letters in this case."))
    phrases = (
        f"“{script().move[move].phrases[0]}”" for move, kind in casework().letters.items() if kind in kinds
    )
    raise Refusal(_("Which letter? Say one of: {choices}.").format(choices=", ".join(phrases)))


@speaking(ENGLISH)
def letter_file(letter: Letter, ending: str) -> bytes:
    if ending == ".pdf":
        from guide.casework.letters.pdf_file import letter_pdf

        return letter_pdf(letter)
    from guide.casework.letters.word_file import letter_docx

    return letter_docx(letter)
