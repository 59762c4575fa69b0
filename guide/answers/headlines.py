"""The few words that open an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from grammar.prose import listed, with_periods
from grammar.translation import N_, _
from guide.models import FinalVerdict
from knowledge.vocabulary import STRICTNESS, Verdict, vocabulary

MOST_NAMED = 3


class Badge(NamedTuple):
    """A verdict is a sign and a word, never a color alone."""

    sign: str
    words: str
    tone: str


BADGES: dict[FinalVerdict, Badge] = {
    "prohibited": Badge("✗", N_("Not allowed"), "stop"),
    "permit_required": Badge("▲", N_("Permit needed"), "caution"),
    "unclear": Badge("?", N_("Unclear"), "caution"),
    "applies": Badge("●", N_("A rule applies"), "info"),
    "not_covered": Badge("○", N_("Not decided here"), "caution"),
    "depends": Badge("◆", N_("It depends"), "caution"),
    "allowed": Badge("✓", N_("Allowed"), "go"),
    "no_permit_required": Badge("✓", N_("No permit needed"), "go"),
    "does_not_apply": Badge("✓", N_("Does not apply"), "go"),
}

_GAPS = {
    "outside": N_("This ordinance does not decide it"),
    "missing": N_("Our copy lacks the part that would decide it"),
}


def usual_headline(topic: str, verdict: FinalVerdict, gap: str | None) -> str:
    if gap:
        return _(_GAPS[gap])
    if verdict == "no_permit_required":
        return _("No permit needed under this ordinance")
    own = None if verdict == "depends" else vocabulary().topics[topic].headlines.get(verdict)
    return _(own or BADGES[verdict].words)


def named(missing: Sequence[str]) -> str:
    """The facts that are not known, as a sentence names them."""
    facts = [vocabulary().facts[name] for name in missing]
    nouns = [
        _(fact.noun) if fact.noun else _("whether {clause}").format(clause=_(fact.yes)) for fact in facts
    ]
    return listed(nouns) if 0 < len(nouns) <= MOST_NAMED else _("several things that are not known")


def strictest_words(possible: frozenset[Verdict]) -> str:
    return _(BADGES[next(verdict for verdict in STRICTNESS if verdict in possible)].words).lower()


def qualified(headline: str, verdict: FinalVerdict, risky: Sequence[str], strict: Sequence[str] = ()) -> str:
    """An assumption that may hide a stricter answer stands in the headline.

    `strict` names those of them that took the strict value, which a permission holds in spite of.
    """
    words, headline = vocabulary(), headline.removesuffix(".")

    def clauses(names: Sequence[str]) -> str:
        return listed([words.facts[name].stated(words.usual[name]) for name in names])

    if not risky:
        return with_periods(headline)
    if BADGES[verdict].tone != "go":
        # "Call for help now, if it is a home" would tell a business that it need not.
        assumes = _("This assumes that {clauses}; if not, more may apply.")
        return with_periods(headline, assumes.format(clauses=clauses(risky)))
    conditions = [name for name in risky if name not in strict]
    if not strict:
        return _("{verdict}, if {clauses}.").format(verdict=headline, clauses=clauses(conditions))
    if not conditions:
        return _("{verdict}, even if {clauses}.").format(verdict=headline, clauses=clauses(strict))
    return _("{verdict} as long as {conditions}, even if {clauses}.").format(
        verdict=headline, conditions=clauses(conditions), clauses=clauses(strict)
    )
