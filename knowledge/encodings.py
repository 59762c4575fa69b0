"""Turns a file's bytes into text."""

import json
import re

# Any bytes at all can be read as Windows or Mac text. This is what §, dashes and quotes become if wrongly so.
_GARBLED = re.compile("[ÂÃ¬√][^ -~]|â€|\u201aÄ|[¤ÐÒÕŽì]")


def encoding_of(content: bytes) -> str:
    """Raises UnicodeError, with a cause fit to show, where no encoding reads all of it."""
    from charset_normalizer import from_bytes

    # With few accents the readings score alike, so they rank by how common they are: Unicode, Windows, Mac.
    unicode = json.detect_encoding(content).removesuffix("-sig").replace("-", "_")
    likely = [unicode, "cp1252", "mac_roman"]
    # A table of figures looks like noise, so no amount of noise rules an encoding out.
    readings = from_bytes(content, cp_isolation=likely, threshold=10)
    sound = [one.encoding for one in readings if one.encoding == unicode or not _GARBLED.search(str(one))]
    if not sound:
        raise UnicodeError(
            "It is damaged, or its encoding is mixed or unclear (UTF-8, Windows-1252 or Mac Roman)."
        )
    return min(sound, key=likely.index)


def decoded(content: bytes) -> str:
    return content.decode(encoding_of(content)).removeprefix("\ufeff")
