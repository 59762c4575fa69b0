"""The review of a drafted town line by line, for screen readers and pipes."""

import sys
from collections.abc import Callable, Iterator

from guide.authoring.towns.review.conversation import BACK, QUIT, Review
from guide.authoring.towns.review.steps import Passage, Reply, Step

_WELCOME = f"The words that matched stand *between stars*. At any step, say {BACK.word} or {QUIT.word}."
_TICKS = {True: "[x] ", False: "[ ] ", None: ""}


def run_review(review: Review, say: Callable[[str], None]) -> None:
    say(_WELCOME)
    explained: set[Reply] = set()
    while step := review.step:
        say("\n".join(_lines(step, explained)))
        explained.update(step.replies)
        try:
            typed = input("> ")
        except (EOFError, KeyboardInterrupt):
            typed = QUIT.word
        if not sys.stdin.isatty():
            say(typed[:200])
        review.reply(typed)


def _lines(step: Step, explained: set[Reply]) -> Iterator[str]:
    yield f"\n{step.title} ({step.progress})"
    yield from (f"  {_marked(passage)}" for passage in step.passages)
    for number, row in enumerate(step.rows, 1):
        yield f"  {number}. {_TICKS[row.ticked]}{_marked(row.passage)}"
    if step.remark:
        yield f"! {step.remark}"
    yield f"{step.question} {step.hint}".strip()
    if step.replies:
        words = (one.word if one in explained else f"{one.word} ({one.meaning})" for one in step.replies)
        yield f"Say: {', '.join(words)}"


def _marked(passage: Passage) -> str:
    text = "".join(f"*{words}*" if marked else words for words, marked in passage.pieces())
    joint = " " if passage.label.endswith("?") else ": "
    return joint.join(filter(None, (passage.label, text)))
