"""Recognizes the words that steer the conversation rather than describe the case."""

import re

from grammar.translation import _
from grammar.words import spelled, split
from guide.language.languages import foreign_language, in_english
from guide.models import Question
from knowledge.script import script
from knowledge.vocabulary import vocabulary


def plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold())))


def _opens(words: str, phrase: str) -> bool:
    return f"{words} ".startswith(f"{phrase} ")


def read_command(text: str, question: Question | None = None) -> tuple[str, str] | None:
    """The command, and the words after it where it takes some. A reply to the question is never one."""
    return _command("help" if text.strip() == "?" else text, question) or _foreign_command(text, question)


def _foreign_command(text: str, question: Question | None) -> tuple[str, str] | None:
    if not foreign_language(split(text)):
        return None
    return _command(" ".join(one.text for one in in_english(text).words), question)


def _command(text: str, question: Question | None) -> tuple[str, str] | None:
    words = plain(text).removeprefix("please ").removesuffix(" please")
    if question and words in question.choices:
        return None
    for name, move in script().move.items():
        for phrase in sorted(move.phrases, key=len, reverse=True):
            if words == phrase or (move.takes and _opens(words, phrase)):
                return name, words.removeprefix(phrase).strip()
    return None


def as_typed(words: str, text: str) -> str:
    """A command's words with their signs, which a section's number needs."""
    start = re.search(rf"[§“\"\[]*\s*\b{re.escape(words.split()[0])}\b", text, re.IGNORECASE)
    return text[start.start() :].strip() if start else words


def named_fact(words: str, among: list[str]) -> str | None:
    """The one of these facts, or the place or topic, that the words name."""
    wanted = set(plain(words).split()) - {"the", "my", "a"}
    facts = vocabulary().facts
    names = {"place": ["place", "town", "village", "city"], "topic": ["topic", "subject", "question"]}
    names |= {
        name: [name, facts[name].label, "" if facts[name].options else facts[name].noun] for name in among
    }
    spellings = [(name, set(plain(one).split()) - {"the"}) for name, every in names.items() for one in every]
    found = {name for name, one in spellings if wanted == one} or {
        name for name, one in spellings if wanted <= one
    }
    return found.pop() if wanted and len(found) == 1 else None


def labelled_fact(text: str, among: list[str]) -> str | None:
    """The one of these facts whose label, in the language that it is shown in, follows the command."""
    typed = spelled(text).partition(" ")[2]
    return next((name for name in among if spelled(_(vocabulary().facts[name].label)) == typed), None)


def help_rows() -> list[tuple[str, str]]:
    return [(_(move.phrases[0]), move.help) for move in script().move.values() if move.help]
