"""Reads the name of a place."""

from grammar.prose import listed
from grammar.translation import _
from grammar.values import Unreadable
from guide.language.limits import check_length
from guide.law.library import places
from knowledge.packs import place_folder


def read_place(text: str) -> str:
    """An installed place's id, from its id, its name, an alias or a slip for one."""
    check_length(text)
    if place_folder(text.strip()):
        return text.strip()
    from guide.language.gazetteer import could_be_a_name, find_places
    from guide.language.languages import in_english

    found = find_places(in_english(text).words, whole=True)
    if len(found.held) == 1 and not found.foreign:
        return found.held[0]
    titles = {name: one.title for name, one in places().items()}
    if len(found.held) > 1:
        raise Unreadable(
            _("That could be {places}. Which is it?").format(
                places=listed([titles[name] for name in found.held], "or")
            )
        )
    held = (
        "; ".join(titles.values())
        if len(titles) <= 10
        else _("{count} other places").format(count=len(titles))
    )
    if not found.foreign and not found.nearby and not could_be_a_name(text):
        raise Unreadable(_("I don't see the name of a place in that. I have {held}.").format(held=held))
    raise Unreadable(_("I don't hold the ordinance for that place. I have {held}.").format(held=held))
