"""The text of a saved web page, a paragraph or a table row to a line."""

import re
from html.parser import HTMLParser

from guide.authoring.texts.list_labels import list_label
from guide.errors import Refusal

_BLOCKS = {
    *("article", "blockquote", "br", "caption", "dd", "div", "dl", "dt", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("header", "hr", "li", "main", "ol", "p", "pre", "section", "table", "tr", "ul"),
}
_UNREAD = {
    *("button", "footer", "nav", "noscript", "script", "select", "style", "svg", "template", "title"),
    *("del", "s", "strike"),
}


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unread: list[str] = []
        self._lists: list[tuple[str | None, int]] = []
        self._preformatted = self._in_cell = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag in _UNREAD:
            self._unread.append(tag)
        self._mark(tag, True)
        if tag in ("ol", "ul"):
            start = given.get("start") or ""
            # Without `type` a style sheet may draw any label, and a guess would be cited as confirmed.
            self._lists.append((given.get("type"), int(start[:3]) - 1 if start.isdecimal() else 0))
        elif tag == "li" and self._lists:
            style, count = self._lists.pop()
            self._lists.append((style, count + 1))
            if style in ("1", "a", "A", "i", "I"):
                self.handle_data(f"{list_label(count + 1, style)}. ")

    def handle_endtag(self, tag: str) -> None:
        self._mark(tag, False)
        if self._unread[-1:] == [tag]:
            self._unread.pop()
        elif tag in ("ol", "ul") and self._lists:
            self._lists.pop()

    def handle_data(self, data: str) -> None:
        if not self._unread:
            self.parts.append(data if self._preformatted else re.sub(r"\s+", " ", data))

    def _mark(self, tag: str, opens: bool) -> None:
        if tag == "pre":
            self._preformatted = opens
        if tag in ("td", "th", "tr", "table"):
            self._in_cell = opens and tag in ("td", "th")
        if tag in ("td", "th") and opens:
            self.parts.append("\t")
        elif tag in _BLOCKS:
            self.parts.append(" " if self._in_cell else "\n" if tag == "br" else "\n\n")


def page_text(html: str) -> str:
    reader = _Reader()
    try:
        reader.feed(html)
        reader.close()
    except (AssertionError, ValueError):
        raise Refusal("It is a damaged web page.") from None
    lines = "\n".join(line.strip() for line in "".join(reader.parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines)
