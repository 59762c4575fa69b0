"""The few words that open an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from guide.models import FinalVerdict
from guide.rules.cells import listed
from knowledge.vocabulary import vocabulary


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


def depends_headline(missing: Sequence[str]) -> str:
    facts = vocabulary().facts
    if not missing:
        return "It depends"
    nouns = [facts[name].noun or (facts[name].yes and f"whether {facts[name].yes}") for name in missing]
    named = [noun for noun in nouns if noun][:3]
    rest = ["the facts below" if not named else "more"] if len(named) < len(missing) else []
    return f"It depends on {listed(named + rest)}"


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
