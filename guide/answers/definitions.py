"""Answers what a term means: from the place's own definitions, or else in everyday words."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from grammar.translation import ENGLISH, _
from grammar.values import UNKNOWN
from grammar.words import spelled
from guide.answers.case import Case
from guide.answers.closing import cited, closing
from guide.answers.notes import other_law, untranslated
from guide.answers.questions import fact_question
from guide.language.languages import in_english
from guide.law.library import Law
from guide.models import Finding
from knowledge.catalogs import others, speaking
from knowledge.vocabulary import vocabulary

MOST_MEANINGS = 3
_TYPO_LIKENESS = 88


def _words(term: str) -> tuple[str, ...]:
    words = re.findall(r"[^\W_]+", term.casefold())
    return tuple(word.removesuffix("s") for word in words if word not in ("a", "an", "the"))


def _readings(term: str, names: Collection[str]) -> set[str]:
    """The term, and the English that it may stand for, whichever language the answer is in."""
    readings = {term}
    if _words(term) in map(_words, names):
        return readings
    asked = _words(spelled(term))
    for code in others(ENGLISH):
        with speaking(code):
            readings |= {name for name in names if _words(spelled(_(name))) == asked}
    glossed = in_english(term)
    if len(readings) == 1 and glossed.language not in (None, ENGLISH):
        readings.add(" ".join(one.text for one in glossed.words))
    return readings


def _best(term: str, entries: Mapping[str, Sequence[str]]) -> tuple[list[str], bool]:
    """The entries for this very term, or else for a longer or a misspelled one, and which of the two."""
    from rapidfuzz.fuzz import ratio

    names = [(entry, name) for entry, spellings in entries.items() for name in spellings]
    readings = _readings(term, {*vocabulary().glossary, *(name for _entry, name in names)})
    pairs = [(entry, _words(name), _words(asked)) for entry, name in names for asked in readings]
    for same, found in (
        (True, [entry for entry, name, asked in pairs if "".join(name) == "".join(asked)]),
        (False, [entry for entry, name, asked in pairs if asked and set(asked) < set(name)]),
        (
            False,
            [entry for entry, name, asked in pairs if ratio("".join(name), "".join(asked)) >= _TYPO_LIKENESS],
        ),
    ):
        if found:
            return list(dict.fromkeys(found))[:MOST_MEANINGS], same
    return [], False


def everyday_meaning(term: str) -> list[Finding]:
    glossary = vocabulary().glossary
    found, _same = _best(term, {name: (name, *entry.also) for name, entry in glossary.items()})
    sentence = _("In everyday words, “{term}”: {meaning}")
    return [
        Finding(text=sentence.format(term=_(name), meaning=_(glossary[name].means)), kind="guide")
        for name in found[:1]
    ]


def define(law: Law, topic: str, case: Case, interview: bool) -> dict[str, Any]:
    subject = vocabulary().topics[topic].subject or ""
    stated = case.facts.get(subject)
    if stated is None and interview:
        return {"question": fact_question(subject, topic, case.facts)}
    term = "" if stated in (None, UNKNOWN) else str(stated)
    provisions = law.pack.outline.provision
    found, same = _best(term, {name: provision.defines for name, provision in provisions.items()})
    whole = [name for name in found if provisions[name].idle != "lost-text"]
    said = [
        law.citations.finding(f"{_(provisions[name].title)}: {_(provisions[name].summary)}", [name], "reason")
        for name in whole or found
    ]
    if whole:
        verdict, gap = "applies", None
        headline = _("The ordinance defines it.") if same else _("The nearest that the ordinance defines.")
    elif found:
        verdict, gap, headline = "not_covered", "missing", _("Our copy has lost this definition.")
    else:
        verdict, gap = "not_covered", "outside" if law.answers(topic) else "missing"
        headline = _("The text that we hold does not define it.")
    if not whole:
        said.insert(
            0, Finding(text=_(vocabulary().topics[topic].safe_course), role="safe_course", kind="advice")
        )
    said += untranslated(provisions[name].summary for name in whole or found)
    if not (whole and same):
        said += [*everyday_meaning(term), *other_law(law, topic, {})]
    return {
        "verdict": verdict,
        "gap": gap,
        "headline": headline,
        "findings": tuple(said),
        **closing(law, None, ()),
        "citations": cited(law, whole, (), said),
    }
