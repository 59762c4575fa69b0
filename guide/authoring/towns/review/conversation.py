"""Leads a clerk through a draft, one step at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from guide.authoring.towns.review import clauses, pages
from guide.authoring.towns.review.steps import Dialog, Reply, Step
from guide.authoring.towns.town import Town
from guide.errors import Refusal
from knowledge.clauses import patterns

BACK = Reply("back", "the step before")
QUIT = Reply("quit", "stop; every choice is saved")
LONGEST_REPLY = 300
_AMENDED = "The attached text has changed. What it left unchanged stays confirmed."


class Review:
    """`step` is what to show, and None once the review is over."""

    def __init__(self, place: str, today: date, only: Sequence[str] = ()) -> None:
        self.town = town = Town(place)
        every = patterns().clauses
        waiting = [name for name in town.draft.unsettled() if every[name].item or town.draft.standing(name)]
        self._agenda: list[Callable[[], Dialog[None]]] = [
            partial(clauses.ask_about, town, name) for name in only or waiting
        ]
        if not only:
            self._agenda[:0] = [] if town.draft.names_confirmed else [partial(pages.names, town)]
            self._agenda += [
                partial(pages.not_found, town),
                partial(pages.not_taken, town),
                partial(pages.samples, town, today),
            ]
        self._visited: list[int] = []
        self.step: Step | None = None
        self._open(0, _AMENDED * town.amended)

    def reply(self, typed: str) -> None:
        step, typed = self.step, " ".join(typed.split())
        if not step or not typed:
            return
        word = self._understood(step, typed)
        if word is None:
            self._show(step, _how_to_reply(step))
        elif word == QUIT.word:
            self.step = None
        elif word == BACK.word:
            here = self._visited.pop()
            self._open(self._visited.pop() if self._visited and not step.is_aside else here)
        else:
            self._send(word)

    @property
    def farewell(self) -> str:
        draft, place = self.town.draft, self.town.id
        if left := len(draft.unsettled()):
            count = f"{left} clauses are" if left > 1 else "1 clause is"
            return f"{count} not confirmed yet. To go on: guide place review {place}"
        if not draft.finished:
            return f"Every clause is confirmed. To see the last pages and finish: guide place review {place}"
        return (
            f"The review is finished, and {self.town.law.place.name} now answers. Next: guide check {place}"
        )

    def _understood(self, step: Step, typed: str) -> str | None:
        """Where any words will do, a command must be typed in full."""
        if len(typed) > LONGEST_REPLY:
            return None
        said = typed.casefold().rstrip(".!")
        for reply in (*step.replies, BACK, QUIT):
            if said == reply.word or (said == reply.word[0] and not step.takes_text):
                return reply.word
        if step.takes_text:
            return typed
        return said if said.isdecimal() and 0 < int(said) <= len(step.rows) else None

    def _send(self, word: str) -> None:
        try:
            self._show(self._dialog.send(word))
        except StopIteration:
            self._open(self._visited[-1] + 1)
        except Refusal as refusal:
            self._open(self._visited.pop(), str(refusal))

    def _open(self, position: int, remark: str = "") -> None:
        """The first page from here on that has anything to ask."""
        for at in range(position, len(self._agenda)):
            self._dialog = self._agenda[at]()
            if step := next(self._dialog, None):
                self._visited.append(at)
                self._show(step, remark)
                return
        self.step = None

    def _show(self, step: Step, remark: str = "") -> None:
        progress = f"{self._visited[-1] + 1} of {len(self._agenda)}"
        self.step = replace(step, remark=remark or step.remark, progress=progress)


def _how_to_reply(step: Step) -> str:
    if step.takes_text:
        return f"A reply may have at most {LONGEST_REPLY} characters."
    numbers = [f"a number from 1 to {len(step.rows)}"] * bool(step.rows)
    words = [*numbers, *(reply.word for reply in (*step.replies, BACK))]
    return f"I did not follow that. Say {', '.join(words)} or {QUIT.word}."
