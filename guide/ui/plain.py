"""The conversation line by line, for screen readers and pipes."""

import sys
from collections.abc import Callable
from importlib import import_module

from grammar.translation import N_, _, language
from guide.answers.search import find
from guide.casework.listings import HOW_TO_TICK, checklist_text, docket_text
from guide.casework.session import Session
from guide.conversation.state import Option, Turn, View
from guide.language.commands import help_rows
from guide.law.library import open_law
from guide.models import Question
from guide.present.about import outline_text
from guide.present.card import card
from guide.present.comparison import comparison, comparison_text
from guide.present.glance import glance
from guide.present.text import (
    card_text,
    citations_text,
    headline_text,
    line_text,
    paragraphs,
    sections_text,
    urgent_text,
)
from knowledge.catalogs import languages, others
from knowledge.script import script

AFTER_AN_ANSWER = N_("Say “more” for the notes. Or ask on, or say: change, law, print, save, compare, quit.")


class PlainConversation:
    def __init__(self, session: Session, say: Callable[[str], None]) -> None:
        self._session = session
        self._say = say
        self._warned: list[str] = []
        self._waiting: tuple[Option, ...] = ()

    def run(self, preface: str = "") -> None:
        if sys.platform != "win32" and sys.stdin.isatty():
            import_module("readline")  # Without it, a terminal cuts a line at 4,095 bytes, and says nothing.
        hint = _("Say “help” at any time.")
        self._say(f"Stormwater Guide\n{_(script().welcome)} {hint}")
        self._offer_languages()
        self._warn(again=True)
        self._tell(preface)
        self._show()
        while (text := self._read()) is not None and self.take(text):
            pass
        self._session.close()

    def take(self, text: str) -> bool:
        """Answers one line. False once the person has asked to leave."""
        if not text.strip():
            return True
        before = (self._session.state, language())
        turn = self._session.hear(text)
        if turn.move == "quit":
            return False
        moved = (turn.state, language()) != before or turn.move in ("new", "language")
        self._warn(again=turn.refused or (not self._session.view.question and (moved or bool(turn.remark))))
        self._report(turn)
        if language() != before[1]:
            self._offer_languages()
        if turn.move == "compare":
            return True
        if moved:
            self._show()
        elif question := self._session.view.question:
            self._tell(question.text)
        return True

    def _offer_languages(self) -> None:
        for code in others(language()):
            self._say(languages()[code].offer)

    def _read(self) -> str | None:
        try:
            text = input("\n> ").removeprefix("\ufeff")
        except (EOFError, KeyboardInterrupt):
            self._say("")
            return None
        if not sys.stdin.isatty():
            self._say(text[:200])
        return text

    def _tell(self, *blocks: str) -> None:
        if text := paragraphs(*blocks):
            self._say(f"\n{text}")

    def _warn(self, again: bool) -> None:
        """What is urgent comes first, then a running clock. Neither is repeated at each question."""
        seen = self._session.view
        clocks = [line_text(line, "! ") for line in seen.card.warnings if seen.question]
        warnings = [urgent_text(seen.card), *clocks, seen.card.legend if clocks else ""]
        self._tell(*(text for text in warnings if again or text not in self._warned))
        self._warned = warnings

    def _report(self, turn: Turn) -> None:
        aside = card(turn.aside) if turn.aside else None
        self._tell(
            _("Understood: {facts}").format(facts=turn.understood) if turn.understood else "",
            turn.remark,
            paragraphs(card_text(aside), aside.legend) if aside else "",
            citations_text(turn.reading),
            self._shown_by(turn),
        )

    def _shown_by(self, turn: Turn) -> str:
        session = self._session
        match turn.move:
            case "help":
                return paragraphs(
                    _(script().help), "\n".join(f"- {words}: {_(meaning)}" for words, meaning in help_rows())
                )
            case "more":
                shown = session.view.card
                return paragraphs(sections_text(glance(shown).folded, drawings=False), shown.notice)
            case "law":
                seen = session.view
                background = "\n".join(line_text(line, "- ") for line in seen.card.background)
                return paragraphs(
                    citations_text(seen.answer.citations, marked=True), background, seen.card.legend
                ) or _("Nothing is cited yet.")
            case "change":
                assumed = " " + _("(assumed)")
                rows = [f"- {row.label}: {row.value}{assumed * row.assumed}" for row in session.rows]
                name = session.rows[0].label.lower() if rows else _("topic")
                how = _("Say “change” and which one, as in “change {name}” or “change place”.")
                return "\n".join([*rows, how.format(name=name)])
            case "compare":
                return comparison_text(comparison(session.state.case))
            case "search":
                law = open_law(session.state.case.place or "")
                if not turn.words:
                    return outline_text(law)
                found = find(law, turn.words, 5)
                return paragraphs(found.remark, citations_text(found.provisions))
            case "due":
                return docket_text(session.counter.docket)
            case "missing_items":
                return paragraphs(checklist_text(session.counter.checklist), HOW_TO_TICK)
            case "copy":
                return _("Select the answer above to copy it, or say “print” for a handout.")
        return ""

    def _show(self) -> None:
        seen = self._session.view
        if not seen.question:
            self._tell(_verdict_text(seen))
            if self._session.has_letter:
                self._say(_("Say “letter” and I will draft the letter to send."))
            return
        newly, self._waiting = seen.waiting != self._waiting, seen.waiting
        self._tell(_waiting_text(seen) if newly else "", _question_text(seen, seen.question))


def _waiting_text(seen: View) -> str:
    lines = [f"- {one.label} {one.hint}".strip() for one in seen.waiting]
    return "\n".join([_("You also asked the following. Say “next” to take it up."), *lines]) if lines else ""


def _verdict_text(seen: View) -> str:
    parts, place = glance(seen.card), open_law(seen.answer.place or "").place.title
    return paragraphs(
        _("The answer for {place}:").format(place=place) + f"\n{headline_text(seen.card)}",
        sections_text(parts.first, drawings=False),
        seen.card.legend,
        sections_text(parts.then, drawings=False),
        _waiting_text(seen),
        _(AFTER_AN_ANSWER),
    )


def _question_text(seen: View, question: Question) -> str:
    if question.choices == ("yes", "no"):
        return _("{question} (yes, no or don't know)").format(question=question.text)
    if question.choices:
        choices = (
            f"  {number}. {one.label}{f' ({one.hint})' if one.hint else ''}"
            for number, one in enumerate(seen.options, 1)
        )
        return "\n".join([question.text, *choices])
    if question.example:
        return _("{question} (For example: {example})").format(
            question=question.text, example=question.example
        )
    return question.text
