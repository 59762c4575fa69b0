"""The answers given so far, and the law behind the verdict."""

from collections.abc import Sequence
from itertools import islice

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from grammar.translation import _
from guide.answers.case import matter_title
from guide.conversation.state import View
from guide.law.library import open_law, places
from guide.present.card import FactRow, sources
from guide.ui.screen.content import QUIET, citation_content, line_content, styled
from guide.ui.screen.hanging import Hanging

MOST_PLACES_LISTED = 12
MOST_OTHERS = 12
WIDEST_LABEL = 16


class Side(Vertical):
    def compose(self) -> ComposeResult:
        yield OptionList(id="answers")
        with VerticalScroll(id="law"):
            yield Static(id="citations")

    def show(self, seen: View, topic: str | None, rows: Sequence[FactRow]) -> None:
        place = open_law(seen.answer.place).place.title if seen.answer.place else _("not chosen")
        entries = [("place", _("Place"), styled(place))]
        if topic:
            entries.append(("topic", _("Topic"), styled(matter_title(topic))))
        assumed = (" " + _("(assumed)"), f"italic {QUIET}")
        entries += [(row.name, row.label, styled(row.value, assumed if row.assumed else "")) for row in rows]
        width = min(max(len(label) for _name, label, _value in entries), WIDEST_LABEL) + 2
        answers = self.query_one("#answers", OptionList)
        answers.set_options(Option(_answer(label, value, width), id=name) for name, label, value in entries)
        answers.border_title = _("Your answers")
        self.query_one("#law").border_title = _("The law")
        answers.border_subtitle = _("pick one to change it")
        self.query_one("#citations", Static).update(_law(seen))
        self.query_one("#law").scroll_home(animate=False)


def _answer(label: str, value: Content, width: int) -> Hanging:
    """A long label takes a row of its own, to leave the values room."""
    if len(label) + 2 > width:
        return Hanging([(styled(), styled((label, QUIET))), (styled(" " * width), value)])
    return Hanging([(styled((label.ljust(width), QUIET)), value)])


def _law(seen: View) -> Content:
    deciding = [one for one in seen.answer.citations if one.deciding]
    others = [one for one in seen.answer.citations if not one.deciding]
    blocks = [citation_content(one, marked=True) for one in deciding]
    blocks += map(line_content, seen.card.background)
    blocks += [citation_content(one, marked=True) for one in others[:MOST_OTHERS]]
    if rest := others[MOST_OTHERS:]:
        also = _("Also cited (press F6 to read the ordinance): {sections}")
        blocks.append(styled((also.format(sections=sources(rest)), QUIET)))
    if blocks:
        return Content("\n\n").join(blocks)
    if not seen.answer.place:
        held = islice(places().values(), MOST_PLACES_LISTED)
        return Content("\n\n").join(
            styled(
                (f"{place.title}\n", "bold"),
                (
                    _("{chapter}, on {subject}.").format(
                        chapter=place.spoken_chapter, subject=_(place.covers)
                    ),
                    QUIET,
                ),
            )
            for place in held
        )
    place = open_law(seen.answer.place).place
    return styled(
        (f"{place.government}, {place.spoken_chapter}\n", "bold"),
        _("On {subject}.").format(subject=_(place.covers)),
        *((f"\n\n{_(limit)}", QUIET) for limit in place.limits),
    )
