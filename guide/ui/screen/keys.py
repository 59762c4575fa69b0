"""The row of keys at the foot of a screen. One widget, because Textual's footer is slow to start."""

from textual.binding import Binding
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from grammar.translation import _
from guide.ui.screen.content import SOURCE, styled


class Keys(Static):
    def on_mount(self) -> None:
        self.show()

    def show(self) -> None:
        bound = (*self.screen.BINDINGS, *self.app.BINDINGS)
        self.update(
            Content("  ").join(key_content(one) for one in bound if isinstance(one, Binding) and one.show)
        )


def key_content(binding: Binding) -> Content:
    name = binding.key.replace("escape", "esc").replace("ctrl+", "^").title()
    action = binding.action if "." in binding.action else f"screen.{binding.action}"
    return styled((name, f"bold {SOURCE}"), f" {_(binding.description)}").stylize(
        Style.from_meta({"@click": action})
    )
