"""What has been said so far, and the verdict card."""

from collections.abc import Iterable
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from grammar.translation import _
from guide.conversation.state import Turn
from guide.present.card import Card, Line, Section, card
from guide.present.glance import glance
from guide.ui.screen.content import QUIET, citation_content, line_content, styled, table_content
from guide.ui.screen.hanging import Hanging

LONGEST_ECHO = 400


class VerdictCard(VerticalGroup):
    """What is urgent is not on it, but stands above it and above any remark."""

    def __init__(self, card: Card, classes: str = "", unfolded: bool = False) -> None:
        super().__init__(classes=f"{card.badge.tone if card.badge else 'info'} {classes}")
        self.card = card
        self._parts = glance(card)
        self._rest = VerticalGroup(*self._held_back()) if unfolded else None

    def compose(self) -> ComposeResult:
        card = self.card
        sign = f"{card.badge.sign} " if card.badge else ""
        yield Static(Hanging([(styled(sign), styled(card.headline))]), classes="headline")
        with VerticalGroup(classes="essential"):
            for section in self._parts.first:
                yield from _section(section, close=not card.folded)
            if card.legend:
                yield Static(styled((card.legend, QUIET)))
        for section in self._parts.then:
            yield from _section(section)
        if self._rest:
            yield self._rest

    def unfold(self) -> Widget:
        """Shows the notes and the notice, and gives where they start."""
        if self._rest is None:
            self._rest = VerticalGroup(*self._held_back())
            self.mount(self._rest)
        return self._rest

    def _held_back(self) -> ComposeResult:
        for section in self._parts.folded:
            yield from _section(section)
        yield Static(styled((self.card.notice, QUIET)), classes="gap")


def _section(section: Section, close: bool = False) -> ComposeResult:
    """`close` spares the blank row above it, on the first screen."""
    gap = "" if close and not section.title else "gap"
    if section.title:
        yield Static(styled(section.title), classes=f"section-title {gap}")
    bullet = styled(("• " if section.title or section.key == "branches" else "", QUIET))
    for table, run in groupby(section.lines, lambda line: line.table):
        lines = list(run)
        if table:
            yield Static(table_content(table, lines[0].text))
        else:
            items = ((bullet, line_content(line, strong=section.key == "figures")) for line in lines)
            yield Static(Hanging(items), classes="" if section.title else gap)


def alarm(lines: Iterable[Line], legend: str = "") -> Hanging:
    items = [(styled(("! ", "bold")), line_content(line)) for line in lines]
    return Hanging([*items, (styled("  "), styled((legend, QUIET)))] if legend else items)


def echoed(question: str, said: str, turn: Turn) -> ComposeResult:
    """What the person said, under the question that it answers, and what was understood of it."""
    if said and turn.move in ("", "back", "compare"):
        echo = said if len(said) <= LONGEST_ECHO else f"{said[:LONGEST_ECHO]}…"
        understood = f"\n{turn.understood}" if turn.understood not in ("", said) else ""
        asked = [(styled(), styled((question, QUIET)))] if question else []
        words = styled((echo, "bold"), (understood, "$primary"))
        yield Static(Hanging([*asked, (styled(("› ", "bold $primary")), words)]), classes="said")
    elif turn.move == "back":
        yield Static(_("Went back a step."), classes="retired")


def replied(turn: Turn) -> ComposeResult:
    """What the guide says in passing."""
    if turn.remark:
        yield Static(styled(turn.remark), classes="refusal" if turn.refused else "remark")
    if turn.aside:
        yield VerdictCard(card(turn.aside), unfolded=True)
    yield from (Static(citation_content(citation), classes="remark") for citation in turn.reading)


class Transcript(VerticalScroll):
    MOST_ENTRIES = 120
    _new: tuple[Widget, Widget] | None = None

    def add(self, *entries: Widget) -> None:
        if entries:
            self.remove_children(self.children[: max(len(self.children) - self.MOST_ENTRIES, 0)])
            self.mount(*entries)

    def retire_verdict(self) -> None:
        """An answer that no longer stands shrinks to one line, so that nobody acts on it."""
        for old in self.query(".standing").results(VerdictCard):
            old.remove_class("standing")
            earlier = _("Earlier answer: {headline}").format(headline=old.card.headline)
            self.mount(Static(styled(earlier), classes="retired"), after=old)
            old.remove()

    def reveal(self, reply: Widget, echo: Widget | None = None) -> None:
        """Scrolls toward the end, never past the reply's start. The echo stays in view if there is room."""
        self._new = (echo or reply, reply)
        self.call_after_refresh(self._settle)

    def watch_virtual_size(self) -> None:
        """A card is laid out over several refreshes, and the place to scroll to moves with each."""
        self.call_after_refresh(self._settle)

    def on_resize(self) -> None:
        self.call_after_refresh(self._settle)

    def _settle(self) -> None:
        top = self.max_scroll_y
        if self._new and all(self in one.ancestors and one.virtual_region.height for one in self._new):
            echo, reply = map(self._row_of, self._new)
            ends = (
                self._row_of(one) + one.virtual_region.height for one in self.query(".standing .essential")
            )
            top = min(max(echo, max(ends, default=reply + self.size.height) - self.size.height), reply, top)
        self.scroll_to(y=top, animate=False, immediate=True)

    def _row_of(self, entry: Widget) -> int:
        holders = [one for one in entry.ancestors_with_self if isinstance(one, Widget)]
        return sum(one.virtual_region.y for one in holders[: holders.index(self)])
