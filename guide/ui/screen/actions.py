"""The buttons under an answer. They are made with the first answer, to keep start-up short."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.widgets import Button, Static

from grammar.translation import ENGLISH, N_, _, language

LABELS = {
    "more": N_("Notes"),
    "letter": N_("Letter"),
    "print": N_("Print"),
    "print_both": N_("Bilingual"),
    "save": N_("Save"),
    "copy": N_("Copy"),
    "calendar": N_("Calendar"),
    "compare": N_("Compare places"),
}


class Actions(HorizontalGroup):
    @dataclass
    class Chosen(Message):
        move: str

    def __init__(self) -> None:
        super().__init__()
        self._more = Static(id="below")
        self._buttons: dict[str, Button] = {}

    def compose(self) -> ComposeResult:
        yield self._more

    def offer(self, calendar: bool, letter: bool) -> None:
        if not self._buttons:
            self._buttons = {move: Button(_(label), id=move, compact=True) for move, label in LABELS.items()}
            self.mount(*self._buttons.values(), before=self._more)
        for move, button in self._buttons.items():
            button.label = _(LABELS[move])
            button.refresh(layout=True)
        self._buttons["print_both"].display = language() != ENGLISH
        self._buttons["calendar"].display = calendar
        self._buttons["letter"].display = letter

    def hint_at_more(self, more: bool) -> None:
        self._more.update(_("more ↓ PgDn") if more else "", layout=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.post_message(self.Chosen(event.button.id or ""))
