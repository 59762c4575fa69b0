"""Loads the LALR parser for one of this folder's `.lark` files."""

from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from grammar.cache import cached

if TYPE_CHECKING:
    from lark import Lark


@cache
def parser(name: str, *starts: str) -> "Lark":
    import lark

    path = Path(__file__).with_name(f"{name}.lark")

    def tables() -> bytes:
        saved = BytesIO()
        lark.Lark(path.read_text(encoding="utf-8"), parser="lalr", start=list(starts) or "start").save(saved)
        return saved.getvalue()

    saved = cached("-".join((name, *starts)), [path, Path(lark.__file__)], tables)
    return lark.Lark.load(BytesIO(saved))
