"""Keeps a CSV cell from running as a formula when a spreadsheet opens it."""

import re
from functools import lru_cache

_START = r"(?=[\s']*[-+=@\uff0d\uff0b\uff1d\uff20]|[\t\r])"
# A spreadsheet that expects another delimiter starts a new cell in the middle of ours.
_AFTER_DELIMITER = r"(?<=[,;\t\r\n])"
_CALL = r'(?="*(?:=|[-+@][^,;\t\r\n]*[(|!]))'
_UNGUARDED = re.compile(f"^{_START}|{_AFTER_DELIMITER}{_CALL}")
_GUARD = re.compile(f"^'{_START}|{_AFTER_DELIMITER}'{_CALL}")
_NEGATIVE_NUMBER = re.compile(r"-\d+(?:[.,]\d+)?", re.ASCII)


@lru_cache(maxsize=1024)  # The same long reasons come in row after row.
def guarded(text: str) -> str:
    return text if _NEGATIVE_NUMBER.fullmatch(text) else _UNGUARDED.sub("'", text)


def unguarded(text: str) -> str:
    return _GUARD.sub("", text)
