"""How the person replies: the box to type in, and the list to pick from."""

from collections.abc import Iterator

from textual.events import Paste
from textual.widgets import Input
from textual.widgets.option_list import Option

from grammar.translation import _
from guide.conversation import state
from guide.ui.screen.content import QUIET, SOURCE, styled
from guide.ui.screen.hanging import Hanging


class Reply(Input):
    def on_paste(self, event: Paste) -> None:
        """Textual keeps only the first line of a paste, which would drop most of an email in silence."""
        self.replace(" ".join(event.text.split()), *self.selection)
        event.prevent_default()
        event.stop()


def option_rows(seen: state.View) -> Iterator[Option]:
    """The choices, and after them the questions that wait."""
    for number, option in enumerate(seen.options, 1):
        yield _option((f"{number:>2} " if seen.numbered else "   ", QUIET), option)
    for option in seen.waiting:
        yield _option((_("You also asked:") + " ", SOURCE), option)


def _option(head: tuple[str, str], option: state.Option) -> Option:
    body = styled(option.label, (f" · {option.hint}" if option.hint else "", QUIET))
    return Option(Hanging([(styled(head), body)]), id=option.value)


def placeholder(seen: state.View) -> str:
    question = seen.question
    if question is None and seen.waiting:
        return _("Say “next” or ask more, or press Enter for the notes")
    if question is None:
        return _("Ask more, or press Enter for the notes")
    if question.fact == "topic":
        return _("Type your question, or pick with ↑ ↓ and Enter")
    if question.example and not question.choices:
        return _("Type an answer, such as {example}").format(example=question.example)
    return _("Type an answer in your own words, or pick with ↑ ↓ and Enter")
