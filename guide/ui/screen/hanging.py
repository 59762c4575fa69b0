"""Text whose wrapped rows hang clear of a bullet, a number or a label."""

from collections.abc import Iterable

from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual


class Hanging(Visual):
    """Each item is a short head, and a body that wraps beside it."""

    def __init__(self, items: Iterable[tuple[Content, Content]]) -> None:
        self._items = tuple(items)
        self._wrapped: dict[int, Content] = {}

    def __str__(self) -> str:
        return "\n".join(head.plain + body.plain for head, body in self._items)

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return self._at(width).render_strips(width, height, style, options)

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._at(width).get_height(rules, width)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def _at(self, width: int) -> Content:
        if width not in self._wrapped:
            self._wrapped[width] = Content("\n").join(
                (Content(" " * head.cell_length) if at else head) + row.rstrip()
                for head, body in self._items
                for at, row in enumerate(body.wrap(max(width - head.cell_length, 1)))
            )
        return self._wrapped[width]
