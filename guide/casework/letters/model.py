"""A letter before and after its template is filled."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from grammar.translation import N_

Style: TypeAlias = Literal["text", "heading", "bullet", "ticked", "unticked"]

DRAFT_MARK = "DRAFT: check it, fill in each blank, and sign it"
UNCONFIRMED = "†"
UNCONFIRMED_NOTE = f"{UNCONFIRMED} This section number is unconfirmed. Check it against the official code."
REMINDERS_TITLE = "Before you send it"
REMINDERS_MARK = "Keep this page. It is not part of the letter."

BLANKS = {
    "sender": N_("Your name"),
    "sender_address": N_("Your mailing address"),
    "sender_phone": N_("Your phone or email"),
    "site": N_("Address of the property"),
    "action_date": N_("Date on the notice or order"),
    "served_date": N_("Day on which it reached you"),
    "section": N_("Section of the code"),
    "reasons": N_("Why you think it is wrong"),
    "learned_date": N_("Day on which you learned of it"),
    "reported_date": N_("Day of your call or visit"),
    "reported_to": N_("By phone or in person, and to whom"),
    "material": N_("The material"),
    "amount": N_("The amount"),
    "hazardous": N_("Hazardous or not"),
    "cause": N_("How it happened, and whether it reached a drain, ditch or stream"),
    "actions": N_("What was done to contain it, clean it up and prevent another"),
    "recipient": "Name of the person addressed",
    "recipient_address": "Their mailing address",
    "violation": "What was found, where and when",
    "provisions": "The section that was violated",
    "remedy": "What must be done to comply",
    "correct_by": "Correction date",
    "reply_by": "Date for the reply",
    "signer": "Name of the signer",
    "office": "Title of the signer",
}
"""What the writer may have to supply, with the words that stand in its place until then."""
LONG_BLANKS = frozenset({"reasons", "cause", "actions", "violation", "remedy"})


class Run(NamedTuple):
    text: str
    blank: bool = False
    room: int = 0
    """Lines to leave for handwriting."""


SIGNATURE = Run("Signature", blank=True)


class Block(NamedTuple):
    style: Style
    lines: tuple[tuple[Run, ...], ...]

    @property
    def signed(self) -> bool:
        return any(SIGNATURE in line for line in self.lines)


class Grounds(NamedTuple):
    """What the case and the law give a letter to say."""

    fields: Mapping[str, str | Sequence[Block]]
    """An empty text does not apply. One of `BLANKS` that is absent is not known."""
    reminders: Sequence[str] = ()
    needs: Sequence[str] = ()
    """The fields that the ordinance requires."""


class Letter(NamedTuple):
    title: str
    blocks: tuple[Block, ...]
    reminders: tuple[str, ...]
    blanks: tuple[str, ...]
    """The names of those that can still be filled."""

    @property
    def footnote(self) -> str:
        runs = (run for block in self.blocks for line in block.lines for run in line)
        return UNCONFIRMED_NOTE if any(UNCONFIRMED in run.text for run in runs) else ""


def plain_block(style: Style, text: str) -> Block:
    return Block(style, ((Run(text),),))


def letter_date(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"
