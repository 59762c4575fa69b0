"""Splits typed text into words, numbers and marks, in one spelling."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

STOPS = frozenset(".?!;")
BREAKS = STOPS | frozenset(",:()")
MINUS = "\N{MINUS SIGN}"

_TOKEN = re.compile(
    r"""
      (?P<figure>\d+-\d+-\d+ | \d{1,2}w-?\d\d\b | \d+(?:st|nd|rd|th)\b | (?:(?<![\w.])\.)?\d+(?:[.,/:]\d+)*)
    | (?P<fraction>[¼-¾⅐-⅞])
    | (?P<minus>(?<![\w%"'])[-–\N{MINUS SIGN}](?=[$.]?\d))
    | (?P<inches>(?<=[\d¼-¾⅐-⅞])(?:["”″]|''))
    | (?P<feet>(?<=\d)['’′])
    | (?P<dash>(?<=\d)\ ?[-–]\ ?(?=\$?\d))
    | (?P<paragraph>\n[ \t\r>]*\n | [¿¡…])
    | (?P<pause>\s[-–—]+\s | — | \n)
    | (?P<word>
          (?:ft|yd|km|mi|m)\^?[23²³](?!\d) | (?:[ap]\.m|s\.f)\b\.? | a/c\b | w/o\b | n/a\b
        | (?:sq|cu|approx|dept|mrs?|ave|rd|sec|jan|feb|mar|apr|aug|sept?|oct|nov|dec|tues?|thurs?|fri)\.
        | ft\.(?=\ ?(?:x|by)\b)
        | [^\W\d_¼-¾⅐-⅞]+(?:['’][^\W\d_]+)*
      )
    | (?P<mark>[.?!;,:()$€£%/&×*@<>+~=])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SAME = {"minus": MINUS, "inches": "inch", "feet": "ft", "dash": "-", "pause": ",", "paragraph": "."}
_MARKS = {"&": "and", "×": "x", "*": "x", "@": "at", "<": "under", ">": "over", "~": "about", "=": "is"}
_UNWRITTEN = re.compile(r"[\W_]")


class Word(NamedTuple):
    text: str
    typed: str
    keys: tuple[str, ...]
    """What a phrase may match it by: its stem, and its exact form after an equals sign."""


@lru_cache(maxsize=4096)
def word(text: str, typed: str = "") -> Word:
    singular = (f"={text[:-1]}",) if text.endswith("ings") else ()
    return Word(text, typed or text, (stem(text), f"={text}", *singular))


def key(written: str) -> str:
    """What a phrase's word matches: any of its forms, unless it is written as one, like "watering"."""
    inflected = written.endswith(("ing", "ings", "ed")) and not stem(written).endswith(("ing", "ed"))
    return f"={written}" if inflected and written[0] != "=" else stem(written)


def split(text: str) -> list[Word]:
    return [word(_plain(found.lastgroup, found[0]), found[0]) for found in _TOKEN.finditer(text)]


def accented(one: Word) -> str:
    """In lower case, with its accents."""
    return unicodedata.normalize("NFC", one.typed.lower())


def spelled(text: str) -> str:
    """The text without case, accents or punctuation."""
    return " ".join(one.text for one in split(text) if one.text not in BREAKS)


@lru_cache(maxsize=4096)
def stem(text: str) -> str:
    """One form for drain, drains, drained and draining. It need not be a word."""
    if len(text) < 4 or not text.isalpha():
        return text
    if text.endswith(("ies", "ied")) and len(text) > 4:
        return text[:-3] + "y"
    if text.endswith("s") and not text.endswith(("ss", "us", "is")):
        text = text[:-1]
    for ending in ("ing", "ed"):
        root = text.removesuffix(ending)
        if root != text and len(root) > 2 and not text.endswith("eed") and set(root) & set("aeiouy"):
            if root[-1] == root[-2] and root[-1] not in "lsfzd":
                return root[:-1]
            return root + "e" if _is_short(root) else root
    return text[:-1] if text.endswith("e") and len(text) > 3 and not _is_short(text[:-1]) else text


def _is_short(root: str) -> bool:
    """Whether a silent e matters after it, as in plan and plane."""
    shape = "".join("v" if letter in "aeiou" else "c" for letter in root)
    return shape.count("v") == 1 and shape.endswith("cvc") and root[-1] not in "wxy"


def _plain(kind: str | None, typed: str) -> str:
    if kind in _SAME:
        return _SAME[kind]
    if kind == "mark":
        return _MARKS.get(typed, typed)
    text = unicodedata.normalize("NFKD", typed).lower()
    return _UNWRITTEN.sub("", text) if kind == "word" else text.replace("\N{FRACTION SLASH}", "/")
