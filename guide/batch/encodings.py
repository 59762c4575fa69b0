"""Tells how a file's text is encoded."""

import codecs
from typing import IO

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


def unicode_encoding(start: bytes) -> str:
    """Known by the byte order mark, or by the zero bytes that pad a first letter."""
    if start[:4] == codecs.BOM_UTF32_LE:
        return "utf-32-le"
    if start[:4] == codecs.BOM_UTF32_BE:
        return "utf-32-be"
    if start[:2] == codecs.BOM_UTF16_LE or start == b"\xff" or start[1:4:2] == b"\0\0":
        return "utf-16-le"
    if start[:2] == codecs.BOM_UTF16_BE or start == b"\xfe" or start[0:4:2] == b"\0\0":
        return "utf-16-be"
    return "utf-8"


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
