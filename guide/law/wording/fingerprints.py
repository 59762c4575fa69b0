"""Hashes of each provision's sentences. They find the wording in any copy, and do not hold it."""

import json
import re
from itertools import accumulate
from pathlib import Path
from typing import Literal, NamedTuple

from guide.errors import Refusal
from guide.law.wording.normal_form import Stream, Unwrapper, digest, sentence_spans, short_hash
from guide.law.wording.numbers import Number, is_number_word, numbers_in
from guide.law.wording.outlining import lines_of, outline, unfolded
from guide.law.wording.store import read_json
from knowledge.files import Record
from knowledge.schema import Outline

FILE = "fingerprints.json"
HEAD_LENGTH = 6


class Sentence(NamedTuple):
    size: int
    head: str
    """A hash of its first letters, which says where to try `digest`."""
    digest: str
    shape: str
    """A hash of its words apart from the numbers."""
    marks: str
    """A third of its marks, which find it once it has changed."""
    numbers: tuple[str, ...]

    def stated(self) -> list[Number]:
        return numbers_in("; ".join(self.numbers))


class Fingerprints(Record):
    format: Literal[1]
    names_place: bool
    provision: dict[str, tuple[Sentence, ...]]

    def as_file(self) -> bytes:
        """A provision to a line, so that a change reads well in a diff."""
        rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(one)}" for name, one in self.provision.items())
        head = f'"format": 1, "names_place": {json.dumps(self.names_place)}'
        return f'{{{head}, "provision": {{\n{rows}\n}}}}\n'.encode()


def read_fingerprints(folder: Path) -> Fingerprints:
    if not (folder / FILE).is_file():
        raise Refusal(f"{folder.name} has no {FILE}. `guide place fingerprint {folder.name} FILE` makes it.")
    return read_json(Fingerprints, folder / FILE)


def take_fingerprints(text: str, provisions: Outline, place_name: str) -> Fingerprints:
    """`text` is the copy whose lines the outline counts, before or after its run-on labels were parted."""
    if max((one.lines[1] for one in provisions.provision.values()), default=0) > text.count("\n") + 1:
        text = unfolded(text)
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    spans = {}
    for name, provision in provisions.provision.items():
        first, last = provision.lines
        if last >= len(line_starts):
            raise Refusal(f"The outline puts {name!r} at line {last}, but this text is shorter than that.")
        if first:
            spans[name] = line_starts[first - 1], line_starts[last]
    breaks = {
        next((start + at for at, _ in lines_of(text[start:end])), start) for start, end in spans.values()
    }
    paragraphs, unwrapped = outline(text, breaks), Unwrapper(text)
    prints = {}
    for name, (start, end) in spans.items():
        within = [one for one in paragraphs if one.body < one.end and start <= one.body < end]
        body = [one for one in within if one.kind != "section"] or within
        passages: list[str] = []
        for one in body:
            for span in sentence_spans(text, one.start if one.number else one.body, min(one.end, end)):
                passage = unwrapped(text[slice(*span)])
                # A table's lone cell could be found anywhere.
                if passages and not one.labels and not re.search(r"[^\W\d_]{2}", passage):
                    passages[-1] += "\t" + passage
                else:
                    passages.append(passage)
        prints[name] = tuple(sentence for sentence in map(fingerprint, passages) if sentence.size)
    return Fingerprints(format=1, names_place=Stream(text).mentions(place_name), provision=prints)


def fingerprint(passage: str) -> Sentence:
    stream = Stream(passage)
    marks = sorted(stream.marks())
    return Sentence(
        size=len(stream.letters),
        head=head_hash(stream.letters[:HEAD_LENGTH]),
        digest=digest(stream.letters),
        shape=short_hash("".join(token for token in stream.tokens if not is_number_word(token))),
        marks=" ".join(marks[: max(2, len(marks) // 3)]),
        numbers=tuple(map(str, numbers_in(passage))),
    )


def head_hash(letters: str) -> str:
    return short_hash(letters)[:3]
