"""Attaches a text to a place, takes it off again, sets a number by hand, and retakes fingerprints."""

import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from guide.authoring.texts.file_kinds import read_document
from guide.errors import Refusal
from guide.law import library
from guide.law.wording.fingerprints import FILE, read_fingerprints, take_fingerprints
from guide.law.wording.matching import share_held
from guide.law.wording.normal_form import Stream
from guide.law.wording.official import Official
from guide.law.wording.overlay import lay_over
from guide.law.wording.store import attachment_path, read_attachment
from guide.storage import write_atomically
from knowledge.files import DataError
from knowledge.packs import Pack

LEAST_SHARE = 0.5
"""Of our copy, word for word. Towns that began from one model ordinance share less."""

_NUMBER = re.compile(r"(?=.*\d)[0-9A-Za-z][0-9A-Za-z.:()\[\]-]{0,39}")


class Change(NamedTuple):
    before: Official
    after: Official


def attach(pack: Pack, text: str, file: Path, today: date) -> Change:
    """`text` is what was read from `file`."""
    place = pack.place
    prints, stream = read_fingerprints(pack.folder), Stream(text)
    share = share_held(stream, prints.provision)
    unnamed = prints.names_place and not stream.mentions(place.name)
    if unnamed or share < LEAST_SHARE:
        raise Refusal(
            f"{file} does not look like {place.name}'s {place.chapter}. "
            + f"It never names {place.name}. " * unnamed
            + f"It holds {share:.0%} of our copy word for word. Nothing was changed.\n"
            "If it is only a part of the chapter, attach the whole. If it is another town's, or a full "
            f"rewrite, start a place from it: guide place new ID --like {pack.id} --text FILE"
        )
    earlier = read_attachment(pack.id)
    attachment = earlier.with_text(text, file, today)
    change = Change(lay_over(pack, earlier), lay_over(pack, attachment))
    library.keep_attachment(pack.id, attachment)
    return change


def detach(place: str) -> str:
    """Says what was done."""
    try:
        earlier = read_attachment(place)
    except DataError:
        aside = attachment_path(place).with_suffix(".unreadable")
        try:
            attachment_path(place).replace(aside)
        except OSError as error:
            raise Refusal(f"Cannot move {attachment_path(place)}: {error.strerror}.") from None
        library.forget()
        return f"The stored text could not be read. It is now {aside}."
    if not earlier.text:
        raise Refusal(f"No text is attached to {place}.")
    library.keep_attachment(place, earlier.model_copy(update={"text": "", "source": None, "attached": None}))
    return "The text is removed, and with it the section numbers and warnings that came from it."


def set_number(pack: Pack, which: str, number: str | None) -> Change:
    """`which` is a section's or a provision's id, or its present number. With no `number`, ours returns."""
    earlier = read_attachment(pack.id)
    before = lay_over(pack, earlier)
    present = [(name, one.number) for name, one in before.outline.section.items()]
    present += [(name, one.ref) for name, one in before.outline.provision.items()]
    name = next((name for name, ref in present if _bare(which) in (name, ref)), None)
    if name is None:
        raise Refusal(f"{pack.place.name} has no section {which!r}. `guide show {pack.id}` lists them.")
    numbers = {key: value for key, value in earlier.numbers.items() if key != name}
    if number is not None:
        if not _NUMBER.fullmatch(_bare(number)):
            raise Refusal(f"{number!r} is not a section number such as 12-3 or 12.03(1).")
        numbers[name] = _bare(number)
    attachment = earlier.model_copy(update={"numbers": numbers})
    library.keep_attachment(pack.id, attachment)
    return Change(before, lay_over(pack, attachment))


def retake_fingerprints(pack: Pack, file: Path) -> Path:
    """`file` is the copy whose lines the outline counts. Another text's prints would misplace every quote."""
    text, path = read_document(file).text, pack.folder / FILE
    if path.exists() and share_held(Stream(text), read_fingerprints(pack.folder).provision) < LEAST_SHARE:
        raise Refusal(
            f"{file} is not the text that {pack.id} was outlined from. Nothing was changed.\n"
            f"If the outline has been rewritten for this text, delete {path} first."
        )
    write_atomically(path, take_fingerprints(text, pack.outline, pack.place.name).as_file())
    library.forget()
    return path


def _bare(number: str) -> str:
    return number.strip("§ ").replace("–", "-")
