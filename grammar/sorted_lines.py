"""Looks keys up in a text of sorted lines. Building a dictionary would take longer than all its uses."""

from bisect import bisect_right

_PAGE = 2048


class SortedLines:
    """Each line is a key, a tab and a value."""

    def __init__(self, content: bytes) -> None:
        self._content = content = b"\n" + content
        starts = (content.find(b"\n", at) for at in range(0, len(content), _PAGE))
        self._starts = [*(at for at in starts if at < len(content) - 1), len(content)]
        self._keys = [content[at : content.find(b"\t", at) + 1] for at in self._starts[:-1]]

    def get(self, key: str) -> str | None:
        wanted = f"\n{key}\t".encode(errors="replace")
        page = bisect_right(self._keys, wanted) - 1
        at = self._content.find(wanted, self._starts[page], self._starts[page + 1]) if page >= 0 else -1
        if at < 0:
            return None
        return self._content[at + len(wanted) : self._content.find(b"\n", at + 1)].decode()
