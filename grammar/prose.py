"""Puts words together into lists and sentences."""

from collections.abc import Sequence

from grammar.translation import _


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    *rest, last = items
    separator = "; " if any("," in item.replace(",0", "") for item in items) else ", "
    if not rest:
        return last
    joined = _("{others} or {last}") if conjunction == "or" else _("{others} and {last}")
    return joined.format(others=separator.join(rest) + separator.strip() * (len(rest) > 1), last=last)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_periods(*parts: str) -> str:
    return " ".join(f"{part.removesuffix('.')}." for part in parts)
