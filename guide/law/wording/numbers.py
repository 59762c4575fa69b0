"""The periods, sizes, sums and percentages that a passage states, in digits or in words."""

import re
import unicodedata
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from grammar.amounts import NUMBER_WORDS, TENS_WORDS
from grammar.values import UNITS, quantity, spoken

PERIODS = ("business day", "day", "hour", "week", "month", "year")

_WORDS = NUMBER_WORDS | TENS_WORDS
_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
_ORDINALS = {word: n for n, word in enumerate(["first", "second", "third", "fourth", "fifth", "sixth"], 1)}
_ORDINALS |= {"seventh": 7, "tenth": 10, "fourteenth": 14, "fifteenth": 15, "twentieth": 20, "thirtieth": 30}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "tenth": 10}
_UNITS = {
    "business day": r"(?:business|working|work)[ -]?days?",
    "day": r"(?:calendar[ -])?days?",
    **{period: rf"(?:calendar[ -])?{period}s?" for period in PERIODS[2:]},
    "in/hr": r"inch(?:es)? (?:per|an) hour|in(?:ch|ches)?/h(?:ou)?r",
    "sq ft": r"square[ -]f(?:ee|oo)t|sq\.? ?ft",
    "acre": r"acres?",
    "mile": r"miles?",
    "ft": r"(?:linear )?(?:feet|foot|ft)",
    "in": r"inch(?:es)?",
    "%": r"%|per ?cent",
    "$": r"dollars?",
}
_UNIT = "|".join(f"(?:{pattern})" for pattern in _UNITS.values()).replace(" ", r"\ ")
_WORD = rf"(?:{'|'.join(_WORDS)})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_DIGITS = (
    r"(?:\d{1,3}[ -])?\d{1,3}/[1-9]\d?\b"
    r"|(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(?:\.\d{1,9})?"
    r"|\.\d{1,9}"
)
_FRACTION = rf"(?:{_WORD}\ and\ )?(?:(?:{_WORD}|an?)[ -](?:{'|'.join(_PARTS)})s?|half)\b"
_NUMBER = re.compile(
    rf"""(?P<dollar>\$\ ?)?(?<![\w.])
    (?: (?P<digits>{_DIGITS})(?:(?:st|nd|rd|th)(?!\ day\ of\b))?  # the 21st day of April is no period
      | (?P<part>{_FRACTION})(?:\ of)?(?:\ an?\b)?(?=[ -](?:{_UNIT}))
      | (?P<words>{_WORD}(?:[ -](?:{_WORD}|{_SCALE}(?:\ and(?=\ {_WORD}))?)){{0,8}})
      | (?P<ordinal>{"|".join(_ORDINALS)})\b
      | (?P<one>an?|next|following|per|each)(?=\ (?:{_UNIT})\b) )
    (?:\ ?\(\$?[\d.,/]{{1,15}}(?:%|st|nd|rd|th)?\))?  # thirty (30) days
    (?:[ -]?(?:(?:or\ (?:more|less|fewer)|consecutive|additional|more|full)\ )?
       (?P<unit>{_UNIT})(?![a-z]))?""",
    re.VERBOSE,
)
_REFERENCE = re.compile(
    r"(?:§+|\b(?:sub)?sections?|\b(?:sec|subs?|ch|chs|no|art)\.|\b(?:chapter|article|table|nr))"
    r" ?\d[\w.()\[\]-]*"
    r"|\b\d+-\d+(?![\d/])[\w.()\[\]-]*|(?<=[\w)\]])[(\[]\d+[)\]]|(?<=subsection )\(\d+\)|^[(\[]\d+[)\]]",
    re.MULTILINE,
)


class Number(NamedTuple):
    kind: str
    """One of PERIODS, or a measure of grammar.values. A `count` has no unit."""
    amount: Fraction

    def __str__(self) -> str:
        if self.kind in PERIODS:
            return f"{spoken(quantity(self.amount))} {self.kind}{'s' * (self.amount != 1)}"
        unit = next(unit for unit, (kind, size) in UNITS.items() if kind == self.kind and size == 1)
        return re.sub(r" in$", " inches", spoken(quantity(self.amount, unit)))

    def figures(self) -> set[Fraction]:
        """How it may be written where a table's heading or a later number carries the unit."""
        sizes = [size for kind, size in UNITS.values() if kind == self.kind]
        return {self.amount / size for size in sizes or [1]}

    def is_among(self, stated: Collection["Number"]) -> bool:
        if self.kind == "count":
            return any(self.amount in other.figures() for other in stated)
        return self in stated or any(Number("count", figure) in stated for figure in self.figures())

    def is_like(self, other: "Number") -> bool:
        return self.kind == other.kind or {self.kind, other.kind} <= set(PERIODS)


def numbers_in(passage: str, firm: bool = False) -> list[Number]:
    """With `firm`, only the numbers that have a unit, and not such turns of phrase as "each day"."""
    plain = re.sub(r"(?<=\d)(?=[¼½¾])", " ", passage)
    plain = unicodedata.normalize("NFKC", plain).casefold().replace("\u2044", "/")
    plain = _REFERENCE.sub("; ", re.sub(r"[^\S\n\t]+", " ", re.sub("[\u2010-\u2013]", "-", plain)))
    found = []
    for match in {match[0]: match for match in _NUMBER.finditer(plain)}.values():
        named = (name for name, pattern in _UNITS.items() if re.fullmatch(pattern, match["unit"] or ""))
        unit = "$" if match["dollar"] else next(named, "")
        if not firm or (unit and not match["one"] and not match["ordinal"]):
            amount = _amount(match)
            found.append(Number(unit, amount) if unit in PERIODS else Number(*quantity(amount, unit)))
    return list(dict.fromkeys(found))


def is_number_word(token: str) -> bool:
    return token.startswith("#") or token in _WORDS or token in _SCALES


def _amount(match: re.Match[str]) -> Fraction:
    if digits := match["digits"]:
        return sum(map(Fraction, re.split("[ -]", digits.replace(",", ""))), Fraction())
    if part := match["part"]:
        whole, _, fraction = part.rpartition(" and ")
        *count, name = re.split("[ -]", fraction)
        return _WORDS.get(whole, 0) + Fraction(_WORDS.get("".join(count), 1), _PARTS[name.removesuffix("s")])
    if not match["words"]:
        return Fraction(_ORDINALS.get(match["ordinal"], 1))
    total = group = 0
    for word in re.split("[ -]", match["words"]):
        if word == "hundred":
            group *= _SCALES[word]
        elif word in _SCALES:
            total, group = total + group * _SCALES[word], 0
        else:
            group += _WORDS.get(word, 0)
    return Fraction(total + group)
