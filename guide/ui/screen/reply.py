"""The box in which the person types."""

from textual.events import Paste
from textual.widgets import Input


class Reply(Input):
    def on_paste(self, event: Paste) -> None:
        """Textual keeps only the first line of a paste, which would drop most of an email in silence."""
        self.replace(" ".join(event.text.split()), *self.selection)
        event.prevent_default()
        event.stop()
