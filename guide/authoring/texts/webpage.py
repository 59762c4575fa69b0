"""The text of a saved web page as a browser shows it, a paragraph or a table row to a line."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import accumulate

import css_inline

from guide.authoring.texts.extract import STRUCK, Extract
from guide.authoring.texts.list_labels import list_label
from guide.errors import Refusal

MOST_TAGS = 400_000
MOST_UNCLOSED = 5_000
"""Far deeper nesting overflows the stack of the library that applies the styles."""

_BLOCKS = {
    *("article", "blockquote", "br", "caption", "dd", "div", "dl", "dt", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("header", "hr", "li", "main", "ol", "p", "pre", "section", "table", "tr", "ul"),
}
_UNREAD = {"button", "footer", "nav", "noscript", "script", "select", "style", "svg", "template", "title"}
_VOID = {
    *("area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input", "keygen"),
    *("link", "meta", "param", "source", "track", "wbr"),
}
_FIRSTS = {
    "decimal": "1",
    "decimal-leading-zero": "01",
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-roman": "i",
    "upper-roman": "I",
}
_NESTING = re.compile(r"<(/?)(?!(?:br|dd|dt|hr|img|li|option|p|td|th|tr)\b)[a-z]", re.IGNORECASE)
_STYLE_SHEET = re.compile(r"<link\b[^<>]{0,2000}stylesheet|@import|@media[^@<]{0,20000}line-through", re.I)
_UNSEEN = (
    "The page has styles that the guide cannot apply, such as a style sheet in another file. Words that "
    "they strike out were read as still in force. Look for any in a browser."
)


@dataclass
class _Open:
    """An element that has begun and not yet ended."""

    tag: str
    is_read: bool = True
    is_shown: bool = True
    in_cell: bool = False
    preformatted: bool = False


@dataclass
class _List:
    first: str | None
    """How its first label is written. With none, a style sheet may draw anything, so none is guessed."""
    next: int | None
    step: int


class _Reader(HTMLParser):
    """Reads a page in which every element is closed, and has its styles in its own `style`."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.left_out = False
        self._open = [_Open("")]
        self._lists: list[_List] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        style, outer = _declarations(given.get("style", "")), self._open[-1]
        hidden = "hidden" in given or style.get("display") == "none"
        lines = f"{style.get('text-decoration', '')} {style.get('text-decoration-line', '')}"
        struck = tag in ("del", "s", "strike") or "line-through" in lines
        self._break(tag)
        if tag in ("td", "th"):
            self.parts.append("\t")
        if tag not in _VOID:
            element = _Open(
                tag,
                is_read=outer.is_read and tag not in _UNREAD,
                is_shown=outer.is_shown and not (hidden or struck),
                in_cell=tag in ("td", "th") or (outer.in_cell and tag != "table"),
                preformatted=outer.preformatted or tag == "pre",
            )
            self._open.append(element)
        if tag in ("ol", "ul"):
            step, start = -1 if "reversed" in given else 1, _integer(given.get("start"))
            first = _first(given, style, None) if tag == "ol" else None
            self._lists.append(_List(first, 1 if start is None and step > 0 else start, step))
        if self._lists and any(name.startswith("counter-") for name in style):
            self._lists[-1].next = None
        elif tag == "li" and self._lists and not hidden and style.get("display", "list-item") == "list-item":
            self._label(self._lists[-1], given, style)

    def handle_endtag(self, tag: str) -> None:
        if self._open[-1].tag == tag:
            self._open.pop()
            self._break(tag)
            if tag in ("ol", "ul"):
                self._lists.pop()

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.is_read and element.is_shown:
            self.parts.append(data if element.preformatted else re.sub(r"\s+", " ", data))
        elif element.is_read and data.strip():
            self.left_out = True

    def _label(self, owner: _List, given: dict[str, str], style: dict[str, str]) -> None:
        value = _integer(given.get("value"))
        position = owner.next if value is None else value
        if position is not None:
            owner.next = position + owner.step
            if first := _first(given, style, owner.first):
                self.handle_data(f"{list_label(position, first)}. ")

    def _break(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.parts.append(" " if self._open[-1].in_cell else "\n" if tag == "br" else "\n\n")


def read_page(html: str) -> Extract:
    if html.count("<") > MOST_TAGS:
        raise Refusal(f"It has more than {MOST_TAGS:,} tags. Save the stormwater chapter alone.")
    depths = accumulate(-1 if slash else 1 for slash in _NESTING.findall(html))
    if max(depths, default=0) > MOST_UNCLOSED:
        raise Refusal(f"It has more than {MOST_UNCLOSED:,} tags open at once. Save it as text instead.")
    reader = _Reader()
    try:
        reader.feed(css_inline.inline(html, load_remote_stylesheets=False))
        reader.close()
    except (AssertionError, ValueError):
        raise Refusal("It is a damaged web page.") from None
    lines = "\n".join(line.strip() for line in "".join(reader.parts).split("\n"))
    cautions = (STRUCK,) * reader.left_out + (_UNSEEN,) * bool(_STYLE_SHEET.search(html))
    return Extract(re.sub(r"\n{3,}", "\n\n", lines), cautions)


def _declarations(style: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in style.lower().split(";"))
    return {name.strip(): value.replace("!important", "").strip() for name, _, value in pairs}


def _first(given: dict[str, str], style: dict[str, str], inherited: str | None) -> str | None:
    """A style wins over the `type` attribute."""
    if named := style.get("list-style-type") or style.get("list-style"):
        return next((_FIRSTS[word] for word in named.split() if word in _FIRSTS), None)
    return given["type"] if given.get("type") in ("1", "a", "A", "i", "I") else inherited


def _integer(text: str | None) -> int | None:
    found = re.match(r"\s*[-+]?\d{1,9}", text or "", re.ASCII)
    return int(found[0]) if found else None
