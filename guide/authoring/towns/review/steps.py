"""One screen of a review. A front end lays it out, and sends back the words that the clerk chose."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias, TypeVar

from guide.law.wording.recognizing import Span

_AROUND = 45
_Result = TypeVar("_Result")


class Passage(NamedTuple):
    label: str
    text: str = ""
    marks: tuple[Span, ...] = ()

    def pieces(self) -> list[tuple[str, bool]]:
        """The text in order, with whether each piece is marked."""
        pieces, at = [], 0
        for start, end in sorted(self.marks):
            if end > (start := max(start, at)):
                pieces += [(self.text[at:start], False), (self.text[start:end], True)]
                at = end
        return [*pieces, (self.text[at:], False)]

    def excerpt(self) -> "Passage":
        """Only the marked words, with a few on each side."""
        if not self.marks:
            return self
        first, last = min(self.marks)[0], max(end for _, end in self.marks)
        start = self.text.rfind(" ", 0, max(0, first - _AROUND)) + 1
        end = found if (found := self.text.find(" ", last + _AROUND)) > 0 else len(self.text)
        opening = "... " * (start > 0)
        shift = len(opening) - start
        text = opening + self.text[start:end] + " ..." * (end < len(self.text))
        return Passage(self.label, text, tuple((a + shift, b + shift) for a, b in self.marks))


class Row(NamedTuple):
    """Chosen by its number."""

    passage: Passage
    ticked: bool | None = None


class Reply(NamedTuple):
    word: str
    meaning: str


@dataclass(frozen=True)
class Step:
    title: str
    question: str
    replies: tuple[Reply, ...] = ()
    passages: tuple[Passage, ...] = ()
    rows: tuple[Row, ...] = ()
    hint: str = ""
    takes_text: bool = False
    is_aside: bool = False
    """Going back from it returns to the step that led here."""
    remark: str = ""
    """What came of the last reply."""
    progress: str = ""


Dialog: TypeAlias = Generator[Step, str, _Result]


def pick(title: str, question: str, rows: Sequence[Passage], passages: Sequence[Passage] = ()) -> Dialog[int]:
    """The position of the row that is chosen."""
    step = Step(
        title, question, (), tuple(passages), tuple(map(Row, rows)), "Give its number.", is_aside=True
    )
    return int((yield step)) - 1


def again(step: Step, remark: str) -> Step:
    return replace(step, remark=remark)
