"""One ordinance's outline, to browse or to search."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.widgets import Input, Static, Tree

from grammar.translation import N_, _
from guide.answers.search import find
from guide.language.limits import LONGEST_MESSAGE
from guide.law.library import Law
from guide.models import Citation
from guide.present.about import outline
from guide.present.text import printable
from guide.ui.screen.content import QUIET, citation_content, styled
from guide.ui.screen.dialogs import Dialog
from guide.ui.screen.keys import Keys

MOST_FOUND = 20


class Browser(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        *Dialog.BINDINGS,
        Binding("down", "app.focus('outline')", N_("To the list")),
    ]

    def __init__(self, law: Law, words: str = "") -> None:
        super().__init__()
        self._law = law
        self._words = words

    def compose(self) -> ComposeResult:
        place = self._law.place
        yield Static(
            styled(" · ".join((place.title, place.spoken_chapter, _("reading, not an answer")))),
            classes="bar",
        )
        yield Input(
            self._words, placeholder=_("Search by everyday words or by number"), max_length=LONGEST_MESSAGE
        )
        with Container(id="panes"):
            tree: Tree[Citation] = Tree("", id="outline")
            tree.show_root = False
            tree.guide_depth = 2
            yield tree
            with VerticalScroll(id="provision"):
                yield Static(id="reading")
        yield Keys()

    def on_mount(self) -> None:
        self._list(self._words)

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        self._list(event.value)

    @on(Input.Submitted)
    def _submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.query_one(Tree).focus()

    @on(Tree.NodeHighlighted)
    def _highlighted(self, event: Tree.NodeHighlighted[Citation]) -> None:
        if citation := event.node.data:
            self.query_one("#reading", Static).update(citation_content(citation))

    def _list(self, words: str) -> None:
        tree: Tree[Citation] = self.query_one(Tree)
        tree.clear()
        shown = styled((_("Open a section and pick a provision to read its summary."), QUIET))
        if words.strip():
            found, remark, _lacking = find(self._law, words, MOST_FOUND)
            for citation in found:
                tree.root.add_leaf(_label(citation), citation)
            shown = citation_content(found[0]) if found else styled(remark)
        else:
            for section in outline(self._law):
                branch = tree.root.add(Text(printable(section.heading)), section.provisions[0])
                for citation in section.provisions:
                    branch.add_leaf(_label(citation), citation)
        self.query_one("#reading", Static).update(shown)


def _label(citation: Citation) -> Text:
    return Text(printable(citation.title))
