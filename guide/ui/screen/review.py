"""The review of a drafted town, in the full screen."""

from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from guide.authoring.towns.review.conversation import BACK, LONGEST_REPLY, Review
from guide.authoring.towns.review.steps import Passage, Row, Step
from guide.present.text import printable
from guide.ui.screen.themes import THEMES, starting_look

_TICKS = {True: "[x] ", False: "[ ] ", None: ""}
_KEYS = "↑↓ Enter choose   PgUp PgDn scroll   Esc back   Ctrl+Q quit; all is saved"


class ReviewApp(App[None]):
    TITLE = "Stormwater Guide"
    CSS_PATH = "review.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
        Binding("escape", "step_back"),
        Binding("ctrl+c,ctrl+q", "quit", priority=True),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review
        self._shown = ""
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = THEMES[starting_look()].name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return THEMES["dark"].variables

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with VerticalScroll(id="page", can_focus=False):
            yield Static(id="passages")
        yield _Choices(id="rows")
        yield Static(id="remark")
        yield Static(id="question")
        yield _Choices(id="replies")
        yield Input(max_length=LONGEST_REPLY, compact=True)
        yield Static(_KEYS, id="keys")

    def on_mount(self) -> None:
        self._show()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.input.clear()
        chosen = (one.highlighted_option for one in self.query(_Choices))
        self._reply(event.value.strip() or next((option.id or "" for option in chosen if option), ""))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._reply(event.option.id or "")

    def action_step_back(self) -> None:
        self._reply(BACK.word)

    def action_move(self, by: int) -> None:
        """One cursor runs through the rows and then the replies."""
        places = [(one, index) for one in self.query(_Choices) for index in range(one.option_count)]
        if not places:
            return
        now = next((at for at, (one, index) in enumerate(places) if one.highlighted == index), None)
        chosen, index = places[(min(by, 0) if now is None else now + by) % len(places)]
        for one in self.query(_Choices):
            one.highlighted = index if one is chosen else None

    def action_page(self, by: int) -> None:
        page = self.query_one("#page" if self.query_one("#page").display else "#rows")
        page.scroll_relative(y=by * (page.size.height - 1), animate=False)

    def _reply(self, typed: str) -> None:
        self._review.reply(typed)
        self._show()

    def _show(self) -> None:
        if not (step := self._review.step):
            self.exit()
            return
        place = self._review.town.law.place.title
        self._set("#title", Content(printable(f"Review of {place} · {step.title} · {step.progress}")))
        self._set("#passages", Content("\n").join(map(_marked, step.passages)))
        self._set("#remark", Content(printable(step.remark)))
        self._set("#question", Content.assemble((step.question, "bold"), " ", (step.hint, "$quiet")))
        self._offer(step)
        self.query_one(Input).placeholder = "type here" if step.takes_text else "type a word or a number"

    def _offer(self, step: Step) -> None:
        """Nothing is chosen beforehand, so that a stray Enter confirms nothing."""
        rows, replies = self.query_one("#rows", _Choices), self.query_one("#replies", _Choices)
        same = self._shown == step.title + step.question and rows.option_count == len(step.rows)
        cursor = rows.highlighted if same else None
        rows.set_options(Option(_row(count, row), id=str(count)) for count, row in enumerate(step.rows, 1))
        replies.set_options(
            Option(Content.assemble((f"{one.word:7}", "bold"), (one.meaning, "$quiet")), id=one.word)
            for one in step.replies
        )
        rows.display = bool(step.rows)
        self.query_one("#page").display = bool(step.passages or not step.rows)
        self.screen.set_class(bool(step.rows), "listing")
        rows.highlighted, replies.highlighted = cursor, None
        if not same:
            self.query_one("#page").scroll_home(animate=False)
        self._shown = step.title + step.question

    def _set(self, selector: str, content: Content) -> None:
        widget = self.query_one(selector, Static)
        widget.update(content)
        widget.display = bool(content.plain)


class _Choices(OptionList, can_focus=False):
    pass


def _row(number: int, row: Row) -> Content:
    return Content.assemble(f"{number:>2}. {_TICKS[row.ticked]}", _marked(row.passage, "none"))


def _marked(passage: Passage, label_style: str = "bold $primary") -> Content:
    joint = "" if not passage.text else " " if passage.label.endswith("?") else ": "
    pieces = ((printable(words), "bold underline $warning" * marked) for words, marked in passage.pieces())
    return Content.assemble((printable(passage.label) + joint, label_style), *pieces)
