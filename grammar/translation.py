"""The guide's own sentences, in the language that is being spoken."""

from contextvars import ContextVar
from gettext import NullTranslations

catalog: ContextVar[NullTranslations] = ContextVar("catalog")
_ENGLISH = NullTranslations()


def _(sentence: str) -> str:
    return catalog.get(_ENGLISH).gettext(sentence)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalog.get(_ENGLISH).ngettext(singular, plural, count)


def N_(sentence: str) -> str:
    """Marks a constant for the catalogs. Pass it through `_` where it is shown."""
    return sentence
