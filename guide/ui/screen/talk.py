"""The main screen. It lays out what the session says, and decides nothing."""

from collections.abc import Iterator
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from grammar.translation import N_, _, language
from grammar.values import spoken
from guide.casework.session import Session
from guide.conversation.state import Turn
from guide.law.library import open_law
from guide.present.comparison import comparison
from guide.present.text import answer_text, card_text, paragraphs
from guide.ui.screen.actions import Actions
from guide.ui.screen.content import styled
from guide.ui.screen.dialogs import CompareDialog, HelpDialog
from guide.ui.screen.keys import Keys, key_content
from guide.ui.screen.reply import Reply, option_rows, placeholder
from guide.ui.screen.side import Side
from guide.ui.screen.staff import show_office_screen
from guide.ui.screen.transcript import Transcript, VerdictCard, alarm, echoed, replied
from knowledge.catalogs import following, languages
from knowledge.script import script


class Talk(Screen[None]):
    AUTO_FOCUS = "#reply"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "escape", N_("Back")),
        Binding("f1", "move('help')", N_("Help")),
        Binding("f2", "move('why')", N_("Why?")),
        Binding("f3", "move('law')", N_("Law")),
        Binding("f4", "move('change')", N_("Change")),
        Binding("f5", "move('compare')", show=False),
        Binding("f6", "move('search')", N_("Search")),
        Binding("f7", "move('due')", show=False),
        Binding("f8", "switch_language", show=False),
        Binding("ctrl+n", "move('new')", N_("New")),
        Binding("ctrl+p", "move('print')", show=False),
        Binding("ctrl+s", "move('save')", show=False),
        Binding("ctrl+y", "move('copy')", show=False),
        Binding("up", "highlight(-1)", show=False),
        Binding("down", "highlight(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
    ]

    def __init__(self, session: Session, preface: str = "") -> None:
        super().__init__()
        self.session = session
        self._preface = preface
        self._state, self._asked = session.state, session.view.question
        self._language = language()
        self._transcript = Transcript()
        self._options = OptionList(id="options")
        self._options.can_focus = False
        self._reply = Reply(id="reply", select_on_focus=False)
        self._side = Side()
        self._actions = Actions()
        self.set_class(self._asked is not None, "asking")

    def compose(self) -> ComposeResult:
        with HorizontalGroup(classes="bar"):
            yield Static(id="title")
            yield Static(id="language")
            yield Static(id="today")
        with Horizontal():
            with Vertical(id="main"):
                yield Static(id="urgent")
                yield Static(id="clocks")
                yield self._transcript
                yield Static(id="question")
                yield self._options
                yield self._actions
                yield self._reply
            yield self._side
        yield Keys()

    def on_mount(self) -> None:
        entries = [*self._urgent(), *self._opening(), *self._verdict()]
        self._transcript.add(*entries)
        self._transcript.reveal(entries[0])
        self._show()
        for changed in ("scroll_y", "virtual_size"):
            self.watch(self._transcript, changed, self._hint_at_more, init=False)

    def _hint_at_more(self) -> None:
        def hint() -> None:
            self._actions.hint_at_more(self._transcript.scroll_y < self._transcript.max_scroll_y)

        self.call_after_refresh(hint)

    @on(Input.Submitted, "#reply")
    def _typed(self) -> None:
        text = self._reply.value.strip()
        if not text and self._options.display and self._options.highlighted is not None:
            self._options.action_select()
        elif text:
            turn = self.session.hear(text)
            if turn.refused:
                self._reply.select_all()
            else:
                self._reply.clear()
            self.show_turn(text, turn)
        elif not self._asked:
            self.action_move("more")

    @on(OptionList.OptionSelected, "#options")
    def _picked(self, event: OptionList.OptionSelected) -> None:
        seen = self.session.view
        if option := next(
            (one for one in (*seen.options, *seen.waiting) if one.value == event.option_id), None
        ):
            self._reply.clear()
            self.show_turn(option.label, self.session.pick(option.value))

    @on(OptionList.OptionSelected, "#answers")
    def _changing(self, event: OptionList.OptionSelected) -> None:
        self.show_turn("", self.session.change(event.option_id or ""))

    @on(Actions.Chosen)
    def _chosen(self, event: Actions.Chosen) -> None:
        self.action_move(event.move)

    def action_move(self, move: str) -> None:
        if move in ("law", "change") and self.focused is self._panel(move):
            self._focus_reply()
        else:
            self.show_turn("", self.session.do(move))

    def action_switch_language(self) -> None:
        self.show_turn("", self.session.do("language", following(language())))

    def action_escape(self) -> None:
        if self.focused is self._reply:
            self.action_move("back")
        else:
            self._focus_reply()

    def action_highlight(self, step: int) -> None:
        if not self._options.display:
            self._transcript.scroll_relative(y=step, animate=False)
        elif step > 0:
            self._options.action_cursor_down()
        else:
            self._options.action_cursor_up()

    def action_page(self, step: int) -> None:
        self._transcript.scroll_relative(y=step * max(self._transcript.size.height - 2, 1), animate=False)

    def show_turn(self, said: str, turn: Turn) -> None:
        asked, moved = self._asked, turn.state != self._state or turn.move == "new"
        with self.app.batch_update():
            if switched := language() != self._language:
                self._language, moved = language(), True
                self.query_one(Keys).show()
            if moved:
                self._transcript.retire_verdict()
            if turn.move == "new":
                self._transcript.remove_children()
                echo, replies = [], list(self._opening())
            else:
                echo = list(echoed(asked.text if asked and moved else "", said, turn))
                replies = list(replied(turn))
            if switched and turn.move == "language" and not turn.state.case.topic:
                self._transcript.remove_children(".welcome")
                replies += self._opening()
            if moved:
                replies += self._verdict()
                self._show()
            else:
                self._show_title()
            if moved or replies:
                self._transcript.remove_children(".urgent")
                replies[:0] = self._urgent()
            self._transcript.add(*echo, *replies)
            if replies or echo:
                self._transcript.reveal((replies or echo)[0], *echo)
        self._focus_reply()
        self._lay_out(turn)

    def _opening(self) -> Iterator[Widget]:
        if self._preface:
            yield Static(styled(self._preface), classes="remark")
            self._preface = ""
        else:
            yield Static(styled(_(script().welcome)), classes="welcome")

    def _urgent(self) -> Iterator[Widget]:
        """While a question is open, it is pinned to the top instead."""
        seen = self.session.view
        if seen.card.urgent and not seen.question:
            yield Static(alarm(seen.card.urgent), classes="urgent")

    def _verdict(self) -> Iterator[Widget]:
        if not self.session.view.question:
            yield VerdictCard(self.session.view.card, classes="standing")

    def _show_title(self) -> None:
        place, saved = self.session.state.case.place, self.session.counter.saved
        names = (place and open_law(place).place.title, saved and saved.title)
        after = "".join(f" · {name}" for name in names if name)
        self.query_one("#title", Static).update(styled(("Stormwater Guide", "bold"), after))

    def _show(self) -> None:
        seen, case = self.session.view, self.session.state.case
        question = self._asked = seen.question
        self._state = self.session.state
        self._show_title()
        self.query_one("#today", Static).update(spoken(case.today))
        other = languages()[following(language())].name
        self.query_one("#language", Static).update(key_content(Binding("f8", "switch_language", other)))
        self.set_class(bool(question), "asking")
        self.set_class(bool(question and seen.card.urgent), "urgent-now")
        self.set_class(bool(question and seen.card.warnings), "clock-now")
        self.query_one("#urgent", Static).update(alarm(seen.card.urgent))
        self.query_one("#clocks", Static).update(alarm(seen.card.warnings, seen.card.legend))
        self.query_one("#question", Static).update(styled(question.text if question else ""))
        if not question:
            self._actions.offer(calendar=seen.has_dates, letter=self.session.has_letter)
        self._options.display = bool(seen.options or seen.waiting)
        self._options.set_options(option_rows(seen))
        self._reply.placeholder = placeholder(seen)
        self._side.show(seen, case.matter, self.session.rows)

    def _panel(self, move: str) -> Widget:
        return self.query_one("#law" if move == "law" else "#answers")

    def _focus_reply(self) -> None:
        self.remove_class("side-open", "law-open")
        self._reply.focus()

    def _lay_out(self, turn: Turn) -> None:
        """The moves that each front end shows in its own way."""
        case, seen = self.session.state.case, self.session.view
        match turn.move:
            case "law" | "change":
                self.add_class("side-open")
                self.set_class(turn.move == "law", "law-open")
                panel = self._panel(turn.move)
                panel.focus()
                if isinstance(panel, OptionList):
                    panel.action_last()
            case "more":
                for standing in self.query(".standing").results(VerdictCard):
                    self._transcript.reveal(standing.unfold())
            case "copy":
                sheet = paragraphs(card_text(seen.card), seen.card.legend, seen.card.notice)
                self.app.copy_to_clipboard(sheet if case.sheet else answer_text(seen.answer))
                self.notify(_("Copied. If your terminal will not paste it, use Print."))
            case "help":
                self.app.push_screen(HelpDialog())
            case "compare":
                self.app.push_screen(CompareDialog(comparison(case)))
            case "search":
                from guide.ui.screen.browser import Browser  # Textual's tree is slow to load.

                self.app.push_screen(Browser(open_law(case.place or ""), turn.words))
            case "due" | "missing_items":
                show_office_screen(self.app, self.session, turn.move, self.show_turn)
            case "quit":
                self.app.call_next(self.app.action_quit)
