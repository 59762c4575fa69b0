"""Brings a language's catalogs into step with the English, and says what is wrong with a translation."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from guide.authoring.translating.sources import Sentence
from knowledge.catalogs import empty_catalog, forms, pairs, placeholders, read_catalog

_MOST_ORIGINS = 3
# A figure with all that clings to it, so that 220-6A(1), $1,000, 80% and 800-457-7362 are each one.
_FIGURE = re.compile(r"https?://\S*[\w/]|§|\$?\d+(?:[.,:/-]\d+)*(?:[A-Z]\b)?(?:\(\w{1,4}\))*%?")


def messages(path: Path) -> list[Message]:
    return [message for message in read_catalog(path) if message.id] if path.exists() else []


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def update(folder: Path, wanted: Mapping[str, Sequence[Sentence]], names: Iterable[str]) -> None:
    """A translation follows its sentence from any catalog. It is dropped once its English has changed."""
    known = {one.id: one for path in folder.glob("*.po") for one in messages(path) if any(forms(one.string))}
    for name in names:
        catalog = empty_catalog(folder.name)
        for english, origin in wanted[name]:
            message = catalog.get(english) or catalog.add(english)
            if origin not in message.auto_comments and len(message.auto_comments) < _MOST_ORIGINS:
                message.auto_comments.append(origin)
            message.flags.clear()  # Babel takes "80% of" for a format
            if old := known.get(english):
                message.string, message.user_comments = old.string, old.user_comments
                message.flags |= old.flags & {"fuzzy"}
        (folder / f"{name}.po").write_bytes(_as_file(catalog))


def _as_file(catalog: Catalog) -> bytes:
    """Babel's own header has dates and blanks for names, which would change at every run."""
    header = {
        "Project-Id-Version": "stormwater-guide",
        "Language": catalog.locale_identifier,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": catalog.plural_forms,
    }
    lines = ['msgid ""', 'msgstr ""', *(f'"{key}: {value}\\n"' for key, value in header.items())]
    body = BytesIO()
    write_po(body, catalog, width=0, omit_header=True)
    return "\n".join([*lines, "", body.getvalue().decode().rstrip(), ""]).encode()


def faults(message: Message) -> Iterator[str]:
    """An example of a reply states no law, so each language may choose its own figures for one."""
    kept: dict[str, Callable[[str], list[str]]] = {"placeholders": placeholders, "numbers": _FIGURE.findall}
    if message.auto_comments and all(origin.endswith(": example") for origin in message.auto_comments):
        del kept["numbers"]
    for source, translation in pairs(message):
        for kind, found_in in kept.items():
            theirs, ours = Counter(found_in(source)), Counter(found_in(translation))
            if translation and theirs != ours:
                lacks, adds = list(theirs - ours), list(ours - theirs)
                yield f"the {kind} differ (lacks {lacks}, adds {adds}): {source}"


def out_of_step(held: Iterable[Message], wanted: Iterable[Sentence]) -> set[str | tuple[str, ...]]:
    ids = {one.id if isinstance(one.id, str) else tuple(one.id) for one in held}
    return ids ^ {one.english for one in wanted}
