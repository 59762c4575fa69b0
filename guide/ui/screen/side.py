"""The answers given so far, and the law behind the verdict."""

from collections.abc import Sequence
from itertools import islice

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from guide.answers.case import matter_title
from guide.conversation.state import View
from guide.law.library import open_law, places
from guide.present.card import FactRow, short_label
from guide.ui.screen.content import QUIET, citation_content, line_content, styled

MOST_PLACES_LISTED = 12
MOST_OTHERS = 12


class Side(Vertical):
    def compose(self) -> ComposeResult:
        answers = OptionList(id="answers")
        answers.border_title = "Your answers"
        yield answers
        with VerticalScroll(id="law") as law:
            law.border_title = "The law"
            yield Static(id="citations")

    def show(self, seen: View, topic: str | None, rows: Sequence[FactRow]) -> None:
        place = open_law(seen.answer.place).place.title if seen.answer.place else "not chosen"
        entries = [
            ("place", "Place", place, False),
            *([("topic", "Topic", matter_title(topic), False)] if topic else []),
        ]
        entries += [(row.name, row.label, row.value, row.assumed) for row in rows]
        width = max(len(label) for _, label, _, _ in entries) + 2
        answers = self.query_one("#answers", OptionList)
        answers.set_options(
            Option(
                styled((label.ljust(width), QUIET), value, (" (assumed)" * assumed, f"italic {QUIET}")),
                id=name,
            )
            for name, label, value, assumed in entries
        )
        answers.border_subtitle = "pick one to change it"
        self.query_one("#citations", Static).update(_law(seen))
        self.query_one("#law").scroll_home(animate=False)


def _law(seen: View) -> Content:
    deciding = [one for one in seen.answer.citations if one.deciding]
    others = [one for one in seen.answer.citations if not one.deciding]
    blocks = [*map(citation_content, deciding), *map(line_content, seen.card.background)]
    blocks += map(citation_content, others[:MOST_OTHERS])
    if rest := others[MOST_OTHERS:]:
        labels = "; ".join(dict.fromkeys(map(short_label, rest)))
        blocks.append(styled((f"Also cited (press F6 to read the ordinance): {labels}", QUIET)))
    if blocks:
        return Content("\n\n").join(blocks)
    if not seen.answer.place:
        held = islice(places().values(), MOST_PLACES_LISTED)
        return Content("\n\n").join(
            styled((f"{place.title}\n", "bold"), (f"{place.chapter}, on {place.covers}.", QUIET))
            for place in held
        )
    place = open_law(seen.answer.place).place
    return styled(
        (f"{place.government}, {place.chapter}\n", "bold"),
        f"On {place.covers}.",
        *((f"\n\n{limit}", QUIET) for limit in place.limits),
    )
