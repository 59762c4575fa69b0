"""The help, and the comparison of places."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from grammar.translation import N_, _
from guide.language.commands import help_rows
from guide.present.comparison import SideBySide
from guide.ui.screen.content import SOURCE, TONES, line_content, styled
from guide.ui.screen.hanging import Hanging
from guide.ui.screen.keys import Keys
from knowledge.script import script

KEYS = (
    ("↑ ↓ Enter", N_("pick from the list; a click does the same")),
    ("Enter", N_("with nothing typed, the notes on an answer")),
    ("PgUp PgDn", N_("scroll the conversation")),
    ("Tab", N_("move between the parts of the screen")),
    ("Esc", N_("back")),
    ("F2 F3 F4", N_("why, the law, change an answer")),
    ("F5 F6", N_("compare places, search the ordinance")),
    ("F7", N_("what is due on the saved cases")),
    ("F8", N_("change the language")),
    ("Ctrl+P S Y", N_("print, save, copy")),
    ("Ctrl+T", N_("light or dark")),
    ("Ctrl+N Q", N_("new question, quit")),
)


class Dialog(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", N_("Close"))]


class HelpDialog(Dialog):
    def compose(self) -> ComposeResult:
        yield Static(_("Help"), classes="bar")
        with VerticalScroll(classes="page"):
            yield Static(styled(_(script().help)))
            yield Static(_table(_("Words that you can type"), help_rows()), classes="gap")
            yield Static(_table(_("Keys"), KEYS), classes="gap")
            yield Static(_("For a screen reader, start the guide with: guide --plain"), classes="gap")
        yield Keys()


class CompareDialog(Dialog):
    def __init__(self, comparison: SideBySide) -> None:
        super().__init__()
        self._comparison = comparison

    def compose(self) -> ComposeResult:
        yield Static(styled(_("Compare · {question}").format(question=self._comparison.title)), classes="bar")
        with VerticalScroll(classes="page"):
            yield Static(styled(self._comparison.facts), classes="facts")
            with Container(id="columns"):
                for column in self._comparison.columns:
                    lines = [
                        styled((column.place, "bold")),
                        styled(
                            (f"{column.badge.sign} {column.headline}", f"bold {TONES[column.badge.tone]}")
                        ),
                    ]
                    yield Static(
                        Content("\n").join([*lines, *map(line_content, column.lines)]),
                        classes=f"column {column.badge.tone}",
                    )
        yield Keys()


def _table(title: str, rows: Sequence[tuple[str, str]]) -> Hanging:
    width = max(len(left) for left, _right in rows) + 2
    items = ((styled((left.ljust(width), SOURCE)), styled(_(right))) for left, right in rows)
    return Hanging([(styled(), styled((title, "bold"))), *items])
