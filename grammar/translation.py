"""Sentences, in the language that is being spoken.

Code and data stay in English, so no verdict and no reading can change with the language. A sentence from
either is passed through `_` where it is shown, and one with no translation stays as it is.
"""

from contextvars import ContextVar
from dataclasses import dataclass, field
from gettext import NullTranslations

ENGLISH = "en"


@dataclass
class Voice:
    """It is changed in place, so that the tasks of one screen all change language together."""

    language: str = ENGLISH
    catalog: NullTranslations = field(default_factory=NullTranslations)


voice: ContextVar[Voice] = ContextVar("voice", default=Voice())  # noqa: B039 (the process's own, shared on purpose)


def language() -> str:
    return voice.get().language


def _(sentence: str) -> str:
    return sentence and voice.get().catalog.gettext(sentence)  # to gettext, "" is the catalog's header


def ngettext(singular: str, plural: str, count: int) -> str:
    return voice.get().catalog.ngettext(singular, plural, count)


def is_readable(sentence: str) -> bool:
    """Whether it can be shown in the language that is being spoken."""
    return language() == ENGLISH or _(sentence) != sentence


def N_(sentence: str) -> str:
    """Marks a constant for the catalogs. Pass it through `_` where it is shown."""
    return sentence
