"""Reads the marks of a later turn: how it opens, and the short questions that lean on the last answer."""

from collections.abc import Set

from grammar.phrases import longest
from grammar.words import BREAKS, Word
from guide.language.passage import Passage
from guide.language.story import PLACE
from knowledge.script import Lead, script


def lead_of(passage: Passage) -> Lead | None:
    """How the message opens. “Can I put it on the lawn?” points back, and so is no fresh question."""
    words = " ".join(one.text for one in passage.words if one.text not in BREAKS) + " "
    for lead, openers in script().leads.items():
        if opener := next((one for one in openers if words.startswith(f"{one} ")), None):
            points_back = set(words.removeprefix(opener).split()[:3]) & set(script().pointing_back)
            return "supposition" if lead == "fresh" and points_back else lead
    if passage.marked("correcting"):
        return "correction"
    return "supposition" if passage.marked("supposing") else None


def follow_up(passage: Passage, current: str, subject: object) -> str | None:
    """The topic of a question that has no words but a follow-up's. One meant for this answer comes first."""
    found = longest(
        match
        for name in passage.names("follow_up")
        for match in passage.matches("follow_up", name)
        if match.meaning.value in ("", current, subject)
    )
    if not found:
        calling = passage.covered("whom_to_ask")
        return current if calling and len(content(passage, calling)) <= 1 else None
    best = max(found, key=lambda one: (one.meaning.value == subject, one.meaning.value, len(one.at))).meaning
    left = content(passage, {at for match in found for at in match.at})
    return best.name if len(left) <= 3 * bool(best.value) else None


def content(passage: Passage, explained: Set[int] = frozenset()) -> list[Word]:
    words = passage.unexplained(passage.covered("greeting", "same_case") | explained)
    return [one for one in words if one.text != PLACE]
