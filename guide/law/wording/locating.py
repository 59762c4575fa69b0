"""Gives every word of a text to the provision that it belongs to, or finds that it is new."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, takewhile

from grammar.outline import Level
from guide.law.wording.fingerprints import Sentence
from guide.law.wording.matching import find_sentences
from guide.law.wording.normal_form import Stream, Unwrapper, has_words, sentence_spans
from guide.law.wording.outlining import Paragraph, is_row, lines_of, outline
from knowledge.schema import section_id

_LIKENESS_IN_PLACE = 0.2
_LIKENESS_ELSEWHERE = 0.5
_LONGEST_TITLE = 8


@dataclass(eq=False)
class Piece:
    """One of our sentences, word for word, or some other sentence."""

    start: int
    end: int
    paragraph: Paragraph
    provision: str | None = None
    sentence: int | None = None


class Located:
    def __init__(self, text: str, prints: Mapping[str, Sequence[Sentence]]) -> None:
        self.text = text
        self._prints = prints
        self._unwrapped = Unwrapper(text)
        self._matches = matches = find_sentences(Stream(text), prints)
        self.paragraphs = self._outline()
        self._starts = [paragraph.start for paragraph in self.paragraphs]
        exact = [Piece(m.start, m.end, self._at(m.start), m.provision, m.sentence) for m in matches]
        self._found = {(piece.provision, piece.sentence) for piece in exact}
        self._order = [(name, index) for name, known in prints.items() for index in range(len(known))]
        self._rank = {key: rank for rank, key in enumerate(self._order)}
        self.pieces: defaultdict[str, list[Piece]] = defaultdict(list)
        self.added: list[Piece] = []
        self.inserted_beside: dict[Piece, str] = {}
        """For a new list item inside one of our sections, the provision next to it."""
        for piece in exact:
            self.pieces[piece.provision or ""].append(piece)
        self._unplaced = {name for name in prints if name not in self.pieces}
        for before, after in pairwise([None, *exact, None]):
            self._share_out(before, after)
        for pieces in self.pieces.values():
            pieces.sort(key=lambda piece: piece.start)

    def wording(self, start: int, end: int) -> str:
        """The passage as printed, a paragraph to a line, with the punctuation at its ends."""
        lines = []
        for one in self.between(start, end):
            first, last = max(one.start, start), min(one.end, end)
            if first > one.body and not re.search(r"\w", self.text[one.body : first]):
                first = one.body
            if tail := re.match(r"\W*$|[^\w\s]*", self.text[last : one.end]):
                last += tail.end()
            lines.append(self._unwrapped(self.text[first:last]))
        return "\n".join(lines)

    def between(self, start: int, end: int) -> list[Paragraph]:
        return self.paragraphs[max(0, bisect_right(self._starts, start) - 1) : bisect_left(self._starts, end)]

    def path(self, provision: str) -> tuple[Level, ...]:
        """The list item that holds the whole of the provision."""
        pieces = self.pieces[provision]
        if not min(pieces, key=lambda piece: piece.start).paragraph.labels:
            return ()
        depths = zip(*(piece.paragraph.path for piece in pieces), strict=False)
        return tuple(levels[0] for levels in takewhile(lambda levels: len(set(levels)) == 1, depths))

    def _at(self, position: int) -> Paragraph:
        return self.paragraphs[max(0, bisect_right(self._starts, position) - 1)]

    def _outline(self) -> list[Paragraph]:
        """What was found settles which line ends are only wrapping."""
        breaks, runs_on, ends = set(), set(), [match.end for match in self._matches]
        for start, end in lines_of(self.text):
            if (index := bisect_right(ends, start)) < len(ends):
                match = self._matches[index]
                if match.start < start:
                    runs_on.add(start)
                elif (
                    match.start < end and not match.sentence and not has_words(self.text[start : match.start])
                ):
                    breaks.add(start)
        return outline(self.text, breaks, runs_on)

    def _share_out(self, before: Piece | None, after: Piece | None) -> None:
        """Settles the words between two sentences that were found."""
        inside = before.provision if before and after and before.provision == after.provision else None
        pieces = list(
            self._others(before.end if before else 0, after.start if after else len(self.text), inside)
        )
        if not pieces:
            return
        expected = self._expected(before, after)
        for piece in pieces:
            piece.provision = inside or self._likest(piece, expected)
        if after and not pieces[-1].provision and self._leads_into(pieces[-1], after):
            pieces[-1].provision = after.provision
        last = Piece(0, 0, self._at(before.end - 1), before.provision) if before else None
        neighbors = [one for one in (last, *pieces, after) if one]
        _join_paragraph_mates(neighbors)
        lost = {name for name, _ in expected} - {piece.provision for piece in pieces}
        in_its_place = (
            one for one in pieces if not one.provision and not self._opens_section(one, before, lost)
        )
        if len(lost) == 1 and (rewritten := next(in_its_place, None)):
            rewritten.provision = lost.pop()
            _join_paragraph_mates(neighbors)
        above, path = last, cache(self.path)
        for piece in pieces:
            if not piece.provision:
                self.added.append(piece)
                if above and above.provision and self._is_beneath(piece, above, path(above.provision)):
                    piece.provision = above.provision
            if piece.provision:
                self.pieces[piece.provision].append(piece)
                self._unplaced.discard(piece.provision)
            above = piece
        self._note_insertions(last, pieces, after)

    def _note_insertions(self, above: Piece | None, pieces: list[Piece], below: Piece | None) -> None:
        for piece in pieces:
            if piece.provision:
                above = piece
            elif not piece.paragraph.labels:
                continue
            elif above and above.provision and not self._heading_between(above, piece):
                self.inserted_beside[piece] = above.provision
            elif below and below.provision and self._list_goes_on(piece, below):
                self.inserted_beside[piece] = below.provision

    def _list_goes_on(self, item: Piece, below: Piece) -> bool:
        labeled = below.paragraph.labels and below.paragraph.path[0].position > 1
        return bool(labeled) and not self._heading_between(item, below)

    def _heading_between(self, upper: Piece, lower: Piece) -> bool:
        return any(one.kind != "text" for one in self.between(upper.paragraph.start, lower.start + 1)[1:])

    def _leads_into(self, piece: Piece, after: Piece) -> bool:
        """Whether these words open the next provision. Wrapped lines may hide the paragraph's break."""
        words, earlier = self.text[piece.start : piece.end], self.text[max(0, piece.start - 9) : piece.start]
        runs_on = not re.search(r"[.:;]\W*$", words) or ("\n" in earlier and not re.search(r"\n\W*$", words))
        return piece.paragraph is after.paragraph and words[:1].isupper() and runs_on

    def _opens_section(self, piece: Piece, before: Piece | None, lost: set[str]) -> bool:
        """Whether a heading parts it from the section in which a lost provision stood."""
        sections = {section_id(name) for name in lost}
        stood_here = before and section_id(before.provision or "") in sections
        return bool(before and stood_here and piece.paragraph.section is not before.paragraph.section)

    def _others(self, start: int, end: int, inside: str | None) -> Iterator[Piece]:
        for one in self.between(start, end):
            first, last = max(one.body, start), min(one.end, end)
            whole = first == one.body and last == one.end
            if one.number or not has_words(self.text[first:last]):
                continue
            if inside or not whole or not self._is_title(one):
                spans = sentence_spans(self.text, first, last)
                yield from (Piece(*span, one) for span in spans if has_words(self.text[slice(*span)]))

    def _is_title(self, paragraph: Paragraph) -> bool:
        line = self.text[paragraph.body : paragraph.end]
        plain = re.fullmatch(r"[A-Z][^\d.:;]*[^\W\d]", line) and not is_row(line) and not paragraph.labels
        return paragraph.kind == "term" or bool(plain and len(line.split()) <= _LONGEST_TITLE)

    def _expected(self, before: Piece | None, after: Piece | None) -> list[tuple[str, int]]:
        """Our sentences that should stand here and were not found."""
        expected = []
        for piece, step in ((before, 1), (after, -1)):
            if piece:
                rank = self._rank[piece.provision or "", piece.sentence or 0] + step
                while 0 <= rank < len(self._order) and self._order[rank] not in self._found:
                    expected.append(self._order[rank])
                    rank += step
        return expected

    def _likest(self, piece: Piece, expected: list[tuple[str, int]]) -> str | None:
        marks = Stream(self.text[piece.start : piece.end]).marks()
        moved = [(name, index) for name in sorted(self._unplaced) for index in range(len(self._prints[name]))]
        for keys, least, fewest in ((expected, _LIKENESS_IN_PLACE, 1), (moved, _LIKENESS_ELSEWHERE, 3)):
            scores = []
            for name, index in keys:
                known = self._prints[name][index].marks.split()
                if (shared := len(marks.intersection(known))) >= max(fewest, least * len(known)):
                    scores.append((shared * shared / len(known), name))
            if scores:
                return max(scores, key=lambda score: score[0])[1]
        return None

    def _is_beneath(self, piece: Piece, above: Piece, path: tuple[Level, ...]) -> bool:
        """A new paragraph adds to the provision above unless a heading or a label of its rank parts them."""
        return not self._heading_between(above, piece) and piece.paragraph.path[: len(path)] == path


def _join_paragraph_mates(pieces: list[Piece]) -> None:
    for ordered in (pieces, pieces[::-1]):
        for known, other in pairwise(ordered):
            if not other.provision and other.paragraph is known.paragraph:
                other.provision = known.provision
