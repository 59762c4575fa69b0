"""Turns a file's bytes into text."""

import re

_LIKELY = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]
# Any bytes at all can be read as Windows or Mac text. This is what §, dashes and quotes become if wrongly so.
_GARBLED = re.compile("[ÂÃ¬√][^ -~]|â€|\u201aÄ|[¤ÐÒÕì]")


def encoding_of(content: bytes) -> str:
    """Raises UnicodeError, with a cause fit to show, where no encoding reads all of it."""
    from charset_normalizer import from_bytes

    # A table of figures looks like noise, so no amount of noise rules an encoding out.
    readings = from_bytes(content, cp_isolation=_LIKELY, threshold=10)
    # Bytes are seldom valid Unicode by chance, but with few accents a Windows reading can score as well.
    found = min(readings, key=lambda reading: not reading.encoding.startswith("utf"), default=None)
    if found is None or (not found.encoding.startswith("utf") and _GARBLED.search(str(found))):
        raise UnicodeError(
            "It is damaged, or its encoding is mixed or unclear (UTF-8, Windows-1252 or Mac Roman)."
        )
    return found.encoding


def decoded(content: bytes) -> str:
    return content.decode(encoding_of(content)).removeprefix("\ufeff")
