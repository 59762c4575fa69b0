"""The office's screens: what is due, and the checklist for a missing-items letter."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from grammar.values import spoken
from guide.casework.due import SIDES, Docket, Due
from guide.casework.listings import NOTHING_DUE, undated_text
from guide.casework.session import Session
from guide.conversation.state import Turn
from guide.present.text import paragraphs
from guide.ui.screen.content import styled
from guide.ui.screen.hanging import Hanging
from guide.ui.screen.keys import Keys

_MOST_A_SIDE = 200
_MOST_FAULTS = 2
_STYLES = """
OptionList { height: 1fr; margin: 1 1 0 1; border: none; background: $background; }
OptionList:focus { border: none; background-tint: transparent; }
.foot { padding: 0 2; }
"""


def show_office_screen(
    app: App[None], session: Session, move: str, show: Callable[[str, Turn], None]
) -> None:
    def open_case(name: str | None) -> None:
        if name:
            show("", session.open(name))

    def write_letter(numbers: str | None) -> None:
        if numbers is not None:
            show("", session.do(move, numbers))

    if move == "due":
        app.push_screen(DueScreen(session.counter.docket), open_case)
    else:
        app.push_screen(ChecklistScreen(session.counter.checklist), write_letter)


class DueScreen(Screen[str | None]):
    """Gives the name of the case that was picked."""

    DEFAULT_CSS = _STYLES
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Open the case"),
        Binding("escape", "dismiss", "Close"),
    ]

    def __init__(self, docket: Docket) -> None:
        super().__init__()
        self._docket = docket
        self._names: dict[str | None, str] = {}

    def compose(self) -> ComposeResult:
        yield Static("What is due", classes="bar")
        yield OptionList(*self._options())
        if foot := paragraphs(undated_text(self._docket), *self._docket.faults[:_MOST_FAULTS]):
            yield Static(styled(foot), classes="foot")
        yield Keys()

    def on_mount(self) -> None:
        self.query_one(OptionList).action_first()

    def _options(self) -> Iterator[Option]:
        for whose, title in SIDES.items():
            dates = self._docket.side(whose)
            yield Option(styled((f"{title} ({len(dates):,})", "bold $foreground")), disabled=True)
            for at, one in enumerate(dates[:_MOST_A_SIDE]):
                self._names[f"{whose}-{at}"] = one.saved.name
                yield Option(_due_content(one), id=f"{whose}-{at}")
            more = f"  {len(dates) - _MOST_A_SIDE:,} later ones: run guide due\n" * (
                len(dates) > _MOST_A_SIDE
            )
            yield Option(styled(more if dates else f"  {NOTHING_DUE}\n"), disabled=True)

    def action_open(self) -> None:
        self.query_one(OptionList).action_select()

    @on(OptionList.OptionSelected)
    def _picked(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._names[event.option_id])


def _due_content(one: Due) -> Content:
    clock, mark = one.clock, "!" if one.days_left < 0 else " "
    doubt = f"\n    {clock.doubt}" if clock.doubt else ""
    return styled(
        (f"{mark} {spoken(clock.when)} ({one.standing})", "bold"),
        f" · {one.saved.title}\n    {clock.label} [{clock.section}]",
        (doubt, "italic"),
    )


class ChecklistScreen(Screen[str | None]):
    """Gives the numbers of the items that were ticked. A selection list would cut the long ones short."""

    DEFAULT_CSS = _STYLES
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "tick", "Tick"),
        Binding("f2", "write", "Write the letter"),
        Binding("escape", "dismiss", "Cancel"),
    ]

    def __init__(self, items: list[tuple[str, str]]) -> None:
        super().__init__()
        self._items = dict(enumerate(items, 1))
        self._ticked: set[int] = set()

    def compose(self) -> ComposeResult:
        yield Static("Tick what is missing", classes="bar")
        yield OptionList(*self._options())
        yield Keys()

    def on_mount(self) -> None:
        self.query_one(OptionList).action_first()

    def _options(self) -> Iterator[Option]:
        for title in dict.fromkeys(title for title, _ in self._items.values()):
            yield Option(styled((title, "bold $foreground")), disabled=True)
            numbers = (number for number, (its, _) in self._items.items() if its == title)
            yield from (Option(self._item(number), id=str(number)) for number in numbers)

    def _item(self, number: int) -> Hanging:
        box = styled(("[x] " if number in self._ticked else "[ ] ", "bold"))
        return Hanging([(box, styled(self._items[number][1]))])

    def action_tick(self) -> None:
        self.query_one(OptionList).action_select()

    @on(OptionList.OptionSelected)
    def _picked(self, event: OptionList.OptionSelected) -> None:
        number = int(event.option_id or 0)
        self._ticked ^= {number}
        event.option_list.replace_option_prompt(str(number), self._item(number))

    def action_write(self) -> None:
        if self._ticked:
            self.dismiss(" ".join(map(str, self._ticked)))
        else:
            self.notify("Tick at least one item first.")
