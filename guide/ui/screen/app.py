"""The full-screen application."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from grammar.translation import N_
from guide.casework.preferences import remember
from guide.casework.session import Session
from guide.ui.screen.talk import Talk
from guide.ui.screen.themes import THEMES, starting_look


class GuideApp(App[None]):
    TITLE = "Stormwater Guide"
    CSS_PATH = "guide.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide"), (135, "-widest")]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False),
        Binding("ctrl+t", "switch_look", show=False),
        Binding("ctrl+q", "app.quit", N_("Quit"), priority=True),
    ]

    def __init__(self, session: Session, preface: str = "") -> None:
        super().__init__()
        self._talk = Talk(session, preface)
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = THEMES[starting_look()].name

    def get_default_screen(self) -> Talk:
        return self._talk

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return THEMES["dark"].variables

    def action_switch_look(self) -> None:
        look = "light" if self.current_theme.dark else "dark"
        self.theme = THEMES[look].name
        remember(theme=look)

    async def action_quit(self) -> None:
        self._talk.session.close()
        self.exit()
