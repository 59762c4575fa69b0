"""The languages that the guide speaks, and their gettext catalogs, which are compiled on first use."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grammar.cache import cached
from grammar.translation import ENGLISH, Voice, voice
from knowledge.files import DATA, DataError

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

FOLDER = DATA / "translations"

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")


class Language(NamedTuple):
    name: str
    """In that language itself."""
    offer: str
    """How to switch to it. It stands here so that saying it loads no catalog."""
    plurals: str
    """As in the Plural-Forms header of a catalog."""
    phrases: list[str]


@cache
def languages() -> dict[str, Language]:
    # Every start reads this, and `read_toml` loads a library to tell encodings apart.
    listed = tomllib.loads((FOLDER / "languages.toml").read_text(encoding="utf-8"))["language"]
    return {code: Language(**entry) for code, entry in listed.items()}


def known_language(code: str) -> str:
    if code not in languages():
        raise ValueError(f"the languages are {', '.join(languages())}")
    return code


def others(code: str) -> dict[str, str]:
    """The name of each language to which one can switch from this one."""
    return {other: entry.name for other, entry in languages().items() if other != code}


def following(code: str) -> str:
    """For one key that goes round them all."""
    codes = list(languages())
    return codes[(codes.index(code) + 1) % len(codes)]


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = voice.set(Voice(code, _translations(code)))
    try:
        yield
    finally:
        voice.reset(token)


def switch_to(code: str) -> None:
    """Until the end of the `speaking` block that it is called in, or else of the process."""
    current = voice.get()
    current.language, current.catalog = code, _translations(code)


def empty_catalog(code: str) -> "Catalog":
    from babel.messages import Catalog  # slow to import

    catalog = Catalog(locale=code, fuzzy=False)
    catalog.mime_headers = [("Plural-Forms", languages()[code].plurals)]
    return catalog


def read_catalog(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po  # slow to import

    try:
        with path.open("rb") as file:
            return read_po(file, abort_invalid=True)
    except (PoFileError, UnicodeError) as error:
        raise DataError(f"{path}: {error}") from None


def forms(text: str | Sequence[str] | None) -> list[str]:
    """A message's one form, or its singular and plurals."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def pairs(message: "Message") -> list[tuple[str, str]]:
    """Each form of a translation, after the English that it stands for."""
    english = forms(message.id)
    return [(english[min(at, len(english) - 1)], form) for at, form in enumerate(forms(message.string))]


def placeholders(sentence: str) -> list[str]:
    return _PLACEHOLDER.findall(sentence)


def _fills_in(message: "Message") -> bool:
    """A slip in a placeholder would lose a date or stop the answer, so the English is used instead."""
    return all(set(placeholders(english)) == set(placeholders(form)) for english, form in pairs(message))


@cache
def _translations(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    return GNUTranslations(
        BytesIO(cached(f"catalog-{code}", [DATA, FOLDER, FOLDER / code], lambda: _compiled(code)))
    )


def _compiled(code: str) -> bytes:
    """All of a language's catalogs as one .mo file, which leaves out what is fuzzy or obsolete."""
    from babel.messages import mofile  # slow to import

    whole = empty_catalog(code)
    for path in sorted((FOLDER / code).glob("*.po")):
        for message in read_catalog(path):
            if message.id and _fills_in(message):
                whole[message.id] = message
    compiled = BytesIO()
    mofile.write_mo(compiled, whole)
    return compiled.getvalue()
