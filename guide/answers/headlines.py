"""The few words that open an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from guide.models import FinalVerdict
from guide.rules.cells import listed
from knowledge.vocabulary import STRICTNESS, Verdict, vocabulary

MOST_NAMED = 3


class Badge(NamedTuple):
    """A verdict is a sign and a word, never a color alone."""

    sign: str
    words: str
    tone: str


BADGES: dict[FinalVerdict, Badge] = {
    "prohibited": Badge("✗", "Not allowed", "stop"),
    "permit_required": Badge("▲", "Permit needed", "caution"),
    "unclear": Badge("?", "Unclear", "caution"),
    "applies": Badge("●", "A rule applies", "info"),
    "not_covered": Badge("○", "Not decided here", "caution"),
    "depends": Badge("◆", "It depends", "caution"),
    "allowed": Badge("✓", "Allowed", "go"),
    "no_permit_required": Badge("✓", "No permit needed", "go"),
    "does_not_apply": Badge("✓", "Does not apply", "go"),
}

_GAPS = {
    "outside": "This ordinance does not decide it",
    "missing": "Our copy lacks the part that would decide it",
}


def usual_headline(topic: str, verdict: FinalVerdict, gap: str | None) -> str:
    if gap:
        return _GAPS[gap]
    if verdict == "no_permit_required":
        return "No permit needed under this ordinance"
    own = None if verdict == "depends" else vocabulary().topics[topic].headlines.get(verdict)
    return own or BADGES[verdict].words


def depends_headline(topic: str, possible: frozenset[Verdict], missing: Sequence[str]) -> str:
    """A verdict that every case shares comes first."""
    facts = [vocabulary().facts[name] for name in missing]
    named = [fact.noun or f"whether {fact.yes}" for fact in facts]
    unknown = listed(named) if 0 < len(named) <= MOST_NAMED else "several things that are not known"
    if len(possible) > 1:
        return f"It depends on {unknown}"
    (verdict,) = possible
    return f"{usual_headline(topic, verdict, None)}. The details depend on {unknown}"


def strictest_words(possible: frozenset[Verdict]) -> str:
    return BADGES[next(verdict for verdict in STRICTNESS if verdict in possible)].words.lower()


def qualified(headline: str, verdict: FinalVerdict, risky: Sequence[str]) -> str:
    """An assumption that may hide a stricter answer stands in the headline."""
    words, headline = vocabulary(), headline.removesuffix(".")
    if not risky:
        return f"{headline}."
    clauses = listed([words.facts[name].stated(words.usual[name]) for name in risky])
    # "Call for help now, if it is a home" would tell a business that it need not.
    return (
        f"{headline}, if {clauses}."
        if BADGES[verdict].tone == "go"
        else f"{headline}. This assumes that {clauses}; if not, more may apply."
    )
