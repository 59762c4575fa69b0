"""What has been said so far, and the verdict card."""

from collections.abc import Iterable
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from guide.present.card import Card, Line, Section
from guide.ui.screen.content import QUIET, line_content, styled, table_content


class VerdictCard(VerticalGroup):
    def __init__(self, card: Card, classes: str = "") -> None:
        super().__init__(classes=f"{card.badge.tone if card.badge else 'info'} {classes}")
        self.card = card

    def compose(self) -> ComposeResult:
        card = self.card
        if card.urgent:
            yield urgent(card.urgent)
        yield Static(styled(f"{card.badge.sign} " if card.badge else "", card.headline), classes="headline")
        for section in card.sections:
            if section.key != "background":
                yield from self._section(section)
        if card.notice:
            yield Static(styled((card.notice, QUIET)), classes="gap")

    def _section(self, section: Section) -> ComposeResult:
        lines = [line_content(line, strong=section.key == "figures") for line in section.lines]
        if section.title:
            yield Static(styled(section.title), classes="section-title")
        if len(lines) > 1 and (section.title or section.key == "branches"):
            lines = [styled(("• ", QUIET)) + line for line in lines]
        pairs = zip(section.lines, lines, strict=True)
        for table, run in groupby(pairs, lambda pair: pair[0].table):
            shown = list(run)
            if table:
                yield Static(table_content(table, shown[0][0].text))
            else:
                yield Static(
                    Content("\n").join(text for _line, text in shown), classes="" if section.title else "gap"
                )


def urgent(lines: Iterable[Line]) -> Static:
    return Static(
        Content("\n").join(styled(("! ", "bold")) + line_content(line) for line in lines), classes="urgent"
    )


class Transcript(VerticalScroll):
    MOST_ENTRIES = 120
    _first_new: Widget | None = None

    def add(self, *entries: Widget) -> None:
        if entries:
            self.remove_children(self.children[: max(len(self.children) - self.MOST_ENTRIES, 0)])
            self.mount(*entries)

    def retire_verdict(self) -> None:
        """An answer that no longer stands shrinks to one line, so that nobody acts on it."""
        for old in self.query(".standing").results(VerdictCard):
            old.remove_class("standing")
            self.mount(Static(styled(f"Earlier answer: {old.card.headline}"), classes="retired"), after=old)
            old.remove()

    def reveal(self, first: Widget | None) -> None:
        """Scrolls to the end, but never so far that the start of what is new is lost."""
        self._first_new = first
        self.call_after_refresh(self._settle)

    def watch_virtual_size(self) -> None:
        """A card is laid out over several refreshes, and the place to scroll to moves with each."""
        self.call_after_refresh(self._settle)

    def on_resize(self) -> None:
        self.call_after_refresh(self._settle)

    def _settle(self) -> None:
        first = self._first_new
        top = first.virtual_region.y if first and first.virtual_region.height else self.max_scroll_y
        self.scroll_to(y=min(top, self.max_scroll_y), animate=False, immediate=True)
