"""Writes a list item's number as a word processor or a browser would."""

_NUMERALS = ((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def list_label(position: int, first: str) -> str:
    """`first` is how the list's first item is written: 1, 01, a, A, i or I."""
    if first.isdecimal() or not 0 < position < 90:
        return str(position).zfill(len(first))
    if first.lower() == "a":
        rounds, letter = divmod(position - 1, 26)
        return chr(ord(first) + letter) * (rounds + 1)
    numeral = ""
    for size, letters in _NUMERALS:
        times, position = divmod(position, size)
        numeral += letters * times
    return numeral.upper() if first.isupper() else numeral
