"""Decodes a file that is read as a stream, in which a bad byte may turn up at any point."""

import codecs
import io
from typing import IO

from grammar.values import Unreadable

MARK_BAD_BYTES = "guide.mark"
"""An error handler that leaves a lone surrogate, which no sound text holds."""
WINDOWS_BYTES = "guide.windows"
"""An error handler that reads what is not UTF-8 as Windows-1252."""


def _mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "\udcff", error.end


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(MARK_BAD_BYTES, _mark)
codecs.register_error(WINDOWS_BYTES, _as_windows)


def read_encoding(name: str) -> str:
    """Some of Python's codecs are not for text files, and those take no error handler."""
    try:
        io.TextIOWrapper(io.BytesIO("text".encode(name)), name, MARK_BAD_BYTES).read()
    except (LookupError, ValueError):
        raise Unreadable(f"{name!r} is not an encoding, such as cp1252 or mac-roman.") from None
    return name


def decodes(file: IO[bytes], encoding: str) -> bool:
    file.seek(0)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        while chunk := file.read(1 << 16):
            decoder.decode(chunk)
        decoder.decode(b"", final=True)
    except UnicodeError:
        return False
    return True
