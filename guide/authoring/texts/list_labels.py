"""Writes a list item's number as a word processor or a browser would."""

from string import ascii_lowercase

_NUMERALS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_NUMERALS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def list_label(position: int, first: str, doubling: bool = False) -> str:
    """`first` is how the list's first item is written: 1, 01, a, A, i or I.

    After z and aa, a browser writes ab. Word, which is `doubling`, writes bb.
    """
    if first.isdecimal() or not 0 < position < 4000:
        return str(position).zfill(len(first))
    label = _letters(position, doubling) if first.lower() == "a" else _roman(position)
    return label.upper() if first.isupper() else label


def _letters(position: int, doubling: bool) -> str:
    rounds, last = divmod(position - 1, 26)
    if doubling or not rounds:
        return ascii_lowercase[last] * (rounds + 1)
    return _letters(rounds, doubling) + ascii_lowercase[last]


def _roman(position: int) -> str:
    numeral = ""
    for letters, size in _NUMERALS.items():
        times, position = divmod(position, size)
        numeral += letters * times
    return numeral
