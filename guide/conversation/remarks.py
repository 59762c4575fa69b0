"""What the guide says of a message, or of a part of one, that no rule answers."""

from collections.abc import Iterable, Mapping

from grammar.prose import capitalized, listed
from grammar.translation import N_, _
from grammar.values import UNKNOWN, Value
from guide.answers.case import Case
from guide.law.library import open_law, places
from guide.present.card import fact_row
from knowledge.script import script
from knowledge.vocabulary import vocabulary

MOST_NAMED_PLACES = 8
_ABILITIES = N_(
    "I can tell you what may go down a storm drain, whether a project needs a stormwater or erosion permit, "
    "and when a deadline falls."
)


def sentences(*said: str) -> str:
    return " ".join(filter(None, said))


def foreign_note(name: str | None) -> str:
    titles = [place.title for place in places().values()]
    return sentences(
        _("I don't hold the ordinance of “{name}”, and another's would mislead you.").format(name=name)
        if name
        else _("I don't hold that place's ordinance, and another's would mislead you."),
        _("Ask its own office."),
        _("I hold {places}.").format(places=listed(titles)) if len(titles) <= MOST_NAMED_PLACES else "",
    )


def outside_note(subject: str, alone: bool) -> str:
    """`alone`: the message asked nothing else."""
    if subject:
        return sentences(
            _("Sorry, I can't help with {subject}.").format(subject=_(subject)), _(_ABILITIES) * alone
        )
    if alone:
        return sentences(_("That is not something I know about, or I missed your meaning."), _(_ABILITIES))
    return _(
        "Part of that seems to be outside stormwater rules, so I have left it. If it isn't, ask it by itself."
    )


def no_question_note() -> str:
    return sentences(_("I couldn't tell what you want to know."), _(_ABILITIES))


def referral_note(referrals: Iterable[str], place: str | None) -> str:
    held = open_law(place).place if place else None
    office = _(held.office) if held else _("public works office")
    notes = [_(script().referrals[name]).format(office=office) for name in referrals]
    return sentences(*notes, _(held.contact) if held and held.contact and notes else "")


def case_title(case: Case) -> str:
    subject = vocabulary().topics[case.topic].subject if case.topic else None
    fact = vocabulary().facts.get(subject or "")
    value = case.facts.get(subject or "", UNKNOWN)
    return (
        f"“{case.title}” ({fact.shown(value)})"
        if fact and fact.choices and value != UNKNOWN
        else f"“{case.title}”"
    )


def recalled(facts: Mapping[str, Value]) -> list[str]:
    """Each fact in a few words, to show what was understood."""
    said = []
    for name, value in facts.items():
        fact, row = vocabulary().facts[name], fact_row(name, value)
        if value == UNKNOWN or not fact.options:
            said.append(f"{row.label}: {row.value}")
        else:
            said.append(capitalized(row.clause if fact.kind == "yes_no" else row.value))
    return said
