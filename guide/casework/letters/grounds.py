"""The case that a letter is drafted from, and the things that every kind asks of it."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from grammar.prose import listed
from grammar.translation import _
from grammar.values import Value
from guide.answers.case import Case
from guide.answers.respond import respond
from guide.casework.history import Step, Timekeeper
from guide.casework.letters.model import UNCONFIRMED
from guide.casework.records import Stored
from guide.errors import Refusal
from guide.law.library import Law, open_law
from guide.models import Answer, Citation


class NoGround(Refusal):
    """The ordinance, as far as we hold it, gives no ground for this letter in this case."""


class LetterCase(NamedTuple):
    stored: Stored
    law: Law
    today: date
    steps: list[Step]

    @classmethod
    def of(cls, stored: Stored, today: date) -> "LetterCase":
        if not stored.place:
            raise NoGround(_("A letter needs the place. Choose it first."))
        return cls(stored, open_law(stored.place), today, Timekeeper(today).steps(stored))

    def ask(self, topic: str, **facts: Value) -> Answer:
        return respond(Case(self.stored.place, topic, facts, self.today), interview=False)

    def sections(self, names: Iterable[str]) -> str:
        labels = list(dict.fromkeys(_label(self.law.citations.cite(name)) for name in names))
        return listed(labels) if labels else ""

    def amended(self, names: Iterable[str]) -> list[str]:
        """A reminder for each provision whose attached wording is no longer the one that we read."""
        text = self.law.citations.official
        changed = [name for name in dict.fromkeys(names) if text and name in (*text.changed, *text.gone)]
        reminder = _("The wording of {section} has changed. Read it before you sign.")
        return [reminder.format(section=self.sections([name])) for name in changed]


def _label(citation: Citation) -> str:
    if citation.ref is None:
        return citation.label
    return f"§ {citation.ref}{UNCONFIRMED * (citation.basis == 'estimated')}"


def reasons(answer: Answer) -> str:
    return " ".join(finding.text for finding in answer.findings if finding.role == "reason")


def warnings(answer: Answer) -> list[str]:
    return [finding.text for finding in answer.findings if finding.role in ("urgent", "warning")]
