"""A text as one run of letters and numbers, which no wrapping, hyphen, quote mark or spacing can alter."""

import re
import unicodedata
import zlib
from collections import Counter
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate

_TOKEN = re.compile(r"(?:(?<![\w.)\]])\.)?\d+(?:[.,]\d+)*|[^\W\d_]+|[$%<>≤≥]")
_MARK = r"(?:\d{1,3}|[ivx]{2,5}|[IVX]{2,5}|[a-zA-Z])"
_LABELS_AND_NOTES = re.compile(
    rf"\({_MARK}\)|\[{_MARK}\]|(?<!\S){_MARK}[.)](?!\S)|\[(?:Amended|Added|Adopted)\b[^\[\]]{{0,300}}\]"
)
_SENTENCE_END = re.compile(r"(?<=[.?!])[\"”’)]?\s+(?=[\"“(\[]?[A-Z])")
_ABBREVIATION = re.compile(r"\b(?:[A-Z][a-z]{0,2}|Stats?|Admin)\.$")
_BROKEN_WORD = re.compile(r"(?<!\w)(\w+)-[ \t]*\n\s*(?=(\w+))")
_TITLE_WORDS = 8
_MARK_LENGTH = 14


class Stream:
    """`letters[offsets[n] : offsets[n + 1]]` is token n."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(map(_normal, _TOKEN.findall(text)))
        self.offsets = [0, *accumulate(map(len, self.tokens))]
        self.letters = "".join(self.tokens)

    def spans(self) -> list[tuple[int, int]]:
        """Where each token stands in the text."""
        return [match.span() for match in _TOKEN.finditer(self.text)]

    def mentions(self, words: str) -> bool:
        return Stream(words).letters in self.letters

    def marks(self) -> set[str]:
        """A hash of the few letters from each word on. Passages that share many are alike."""
        starts = (start for start in self.offsets if start + _MARK_LENGTH <= len(self.letters))
        return {short_hash(self.letters[start : start + _MARK_LENGTH]) for start in starts}


@lru_cache(maxsize=8192)
def _normal(token: str) -> str:
    if token[-1].isdecimal():
        return f"#{token.replace(',', '')};"
    return unicodedata.normalize("NFKC", token).casefold()


def short_hash(letters: str) -> str:
    return f"{zlib.crc32(letters.encode()) >> 8:06x}"


def digest(letters: str) -> str:
    return blake2b(letters.encode(), digest_size=6).hexdigest()


def has_words(text: str) -> bool:
    """Whether it holds anything but labels, punctuation and notes of when it was amended."""
    return bool(_TOKEN.search(_LABELS_AND_NOTES.sub(" ", text)))


def sentence_spans(text: str, start: int, end: int) -> list[tuple[int, int]]:
    spans = []
    for gap in _SENTENCE_END.finditer(text, start, end):
        if not _ABBREVIATION.search(text[max(start, gap.start() - 8) : gap.start()]):
            spans.append((start, gap.end()))
            start = gap.end()
    return [*spans, (start, end)]


class Unwrapper:
    """Rejoins wrapped lines. The text's own spelling elsewhere tells a real hyphen from a printer's."""

    def __init__(self, text: str) -> None:
        whole = re.sub(r"(?<!\w)\w+-[ \t]*\n\s*\w+", " ", text.casefold())
        self._pairs = Counter(re.findall(r"(?<!\w)(?=(\w+-\w+))", whole))
        self._words = Counter(re.findall(r"\w+", whole))
        broken = _BROKEN_WORD.findall(text.casefold())
        closed = sum(self._words[head + tail] > 0 == self._pairs[f"{head}-{tail}"] for head, tail in broken)
        self._printer_hyphenates = closed * 12 > len(broken)

    def __call__(self, passage: str) -> str:
        joined = _BROKEN_WORD.sub(self._joined, passage.strip())
        joined = re.sub(r"(?<=\w/)\n(?=\w)|(?<=[\w)]\(\w\))\n(?=[(\[]\w[)\]])", "", joined)
        return re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] and "\n" not in gap[0] else " ", joined)

    def _joined(self, match: re.Match[str]) -> str:
        head, tail = match[1].casefold(), match[2].casefold()
        closed, hyphenated = self._words[head + tail], self._pairs[f"{head}-{tail}"]
        if tail in ("and", "or") and not closed and not hyphenated:
            return f"{match[1]}- "
        if not self._printer_hyphenates:
            keep = hyphenated > 0 or not closed
        elif closed or hyphenated:
            keep = hyphenated >= closed
        else:
            both_words = min(len(head), len(tail)) > 2 and self._words[head] and self._words[tail]
            keep = (
                bool(both_words)
                or not (head + tail).isalpha()
                or match[1][-1].islower() != match[2][0].islower()
            )
        return match[1] + "-" * keep


def opening_words(passage: str) -> str:
    """A title for a passage that has none."""
    words = passage[slice(*sentence_spans(passage, 0, len(passage))[0])].split()
    return " ".join(words[:_TITLE_WORDS]).rstrip(".:;,") + "..." * (len(words) > _TITLE_WORDS)
