"""The help, and the comparison of places."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from guide.conversation.moves import help_rows
from guide.ui.screen.content import SOURCE, TONES, line_content, styled
from guide.ui.screen.keys import Keys
from knowledge.script import script

if TYPE_CHECKING:
    from guide.present.comparison import Comparison

KEYS = (
    ("↑ ↓ Enter", "pick from the list; a click does the same"),
    ("PgUp PgDn", "scroll the conversation"),
    ("Tab", "move between the parts of the screen"),
    ("Esc", "back"),
    ("F2 F3 F4", "why, the law, change an answer"),
    ("F5 F6", "compare places, search the ordinance"),
    ("Ctrl+P S Y", "print, save, copy"),
    ("Ctrl+T", "light or dark"),
    ("Ctrl+N Q", "new question, quit"),
)


class Dialog(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Close")]


class HelpDialog(Dialog):
    def compose(self) -> ComposeResult:
        yield Static("Help", classes="bar")
        with VerticalScroll(classes="page"):
            yield Static(styled(script().help))
            yield Static(_table("Words that you can type", help_rows()), classes="gap")
            yield Static(_table("Keys", KEYS), classes="gap")
            yield Static("For a screen reader, start the guide with: guide --plain", classes="gap")
        yield Keys()


class CompareDialog(Dialog):
    def __init__(self, comparison: "Comparison") -> None:
        super().__init__()
        self._comparison = comparison

    def compose(self) -> ComposeResult:
        yield Static(styled(f"Compare · {self._comparison.title}"), classes="bar")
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


def _table(title: str, rows: Sequence[tuple[str, str]]) -> Content:
    width = max(len(left) for left, _ in rows) + 2
    return Content("\n").join(
        [styled((title, "bold")), *(styled((left.ljust(width), SOURCE), right) for left, right in rows)]
    )
