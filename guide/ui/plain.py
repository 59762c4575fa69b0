"""The conversation line by line, for screen readers and pipes."""

import sys
from collections.abc import Callable

from guide.answers.search import search
from guide.casework.listings import HOW_TO_TICK, checklist_text, docket_text
from guide.casework.session import Session
from guide.conversation.moves import help_rows
from guide.conversation.state import Turn
from guide.law.library import open_law
from guide.present.about import outline_text
from guide.present.card import card
from guide.present.text import card_text, citations_text, line_text, paragraphs, urgent_text
from knowledge.script import script

AFTER_AN_ANSWER = "Ask a follow-up or a new question, or say: change, law, print, save, compare, quit."


class PlainConversation:
    def __init__(self, session: Session, say: Callable[[str], None]) -> None:
        self._session = session
        self._say = say
        self._urgent = ""

    def run(self, preface: str = "") -> None:
        self._say(f"Stormwater Guide\n{script().welcome} Say “help” at any time.")
        self._tell(preface)
        self._show()
        while (text := self._read()) is not None and self.take(text):
            pass
        self._session.close()

    def take(self, text: str) -> bool:
        """Answers one line. False once the person has asked to leave."""
        if not text.strip():
            return True
        before = self._session.state
        turn = self._session.hear(text)
        if turn.move == "quit":
            return False
        self._report(turn)
        if turn.state != before or turn.move == "new":
            self._show()
        elif question := self._session.view.question:
            self._tell(question.text)
        return True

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

    def _report(self, turn: Turn) -> None:
        self._tell(
            f"Understood: {turn.understood}" if turn.understood else "",
            turn.remark,
            card_text(card(turn.aside)) if turn.aside else "",
            citations_text(turn.reading),
            self._shown_by(turn),
        )

    def _shown_by(self, turn: Turn) -> str:
        session = self._session
        match turn.move:
            case "help":
                return paragraphs(
                    script().help, "\n".join(f"- {words}: {meaning}" for words, meaning in help_rows())
                )
            case "law":
                seen = session.view
                background = "\n".join(line_text(line, "- ") for line in seen.card.background)
                return (
                    paragraphs(citations_text(seen.answer.citations), background) or "Nothing is cited yet."
                )
            case "change":
                rows = [f"- {row.label}: {row.value}{' (assumed)' * row.assumed}" for row in session.rows]
                name = session.rows[0].label.lower() if rows else "topic"
                return "\n".join(
                    [*rows, f"Say “change” and which one, as in “change {name}” or “change place”."]
                )
            case "compare":
                from guide.present.comparison import comparison, comparison_text

                return comparison_text(comparison(session.state.case))
            case "search":
                law = open_law(session.state.case.place or "")
                if not turn.words:
                    return outline_text(law)
                found = citations_text(search(law, turn.words, 5))
                return (
                    f"These may be worth reading. They are not an answer.\n{found}"
                    if found
                    else "Nothing found. Try other words, or say “outline”."
                )
            case "due":
                return docket_text(session.counter.docket)
            case "missing_items":
                return paragraphs(checklist_text(session.counter.checklist), HOW_TO_TICK)
            case "copy":
                return "Select the answer above to copy it, or say “print” for a handout."
        return ""

    def _show(self) -> None:
        seen = self._session.view
        if not seen.question:
            place = open_law(seen.answer.place or "").place.title
            self._tell(
                f"The answer for {place}:",
                card_text(seen.card, drawings=False),
                seen.card.notice,
                AFTER_AN_ANSWER,
            )
            return
        urgent, self._urgent = (text if (text := urgent_text(seen.card)) != self._urgent else ""), text
        lines = [seen.question.text]
        if seen.question.choices == ("yes", "no"):
            lines[0] += " (yes, no or don't know)"
        elif seen.question.choices:
            lines += [
                f"  {n}. {one.label}{f' ({one.hint})' if one.hint else ''}"
                for n, one in enumerate(seen.options, 1)
            ]
        elif seen.question.example:
            lines[0] += f" (For example: {seen.question.example})"
        self._tell(urgent, "\n".join(lines))
