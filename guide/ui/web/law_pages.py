"""The pages for reading the law: a search, and one provision."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus

from starlette.responses import RedirectResponse, Response

from grammar.translation import _
from guide.answers.search import find, look_up, provisions
from guide.errors import Refusal
from guide.law.citations import Sources
from guide.law.library import open_law
from guide.models import Citation
from guide.present.about import outline
from guide.ui.web.address import Address, link
from guide.ui.web.incoming import Rejected
from guide.ui.web.rendering import REFUSED, page
from knowledge.packs import load_all_layers

MOST_FOUND = 30


def search(address: Address, form: Mapping[str, str] | None) -> Response:
    """What was found has an address, so that Back returns to it. It names provisions, and never the words."""
    state, words = address.state, (form or {}).get("words", "").strip()
    if not state.case.place:
        return RedirectResponse(link(state, "places"), HTTPStatus.SEE_OTHER)
    law = open_law(state.case.place)
    if not words:
        found = [held(state.case.place, name) for name in address.found]
        return page("search.html", state, found=found, sections=() if found else outline(law))
    try:
        result = find(law, words)
    except Refusal as refusal:
        return page("search.html", state, REFUSED, words=words, error=str(refusal))
    if result.lacking or not result.provisions:
        return page("search.html", state, words=words, found=result.provisions, remark=result.remark)
    names = [one.id for one in result.provisions[:MOST_FOUND]]
    return RedirectResponse(link(state, "search", found=names), HTTPStatus.SEE_OTHER)


def provision(address: Address, _form: Mapping[str, str] | None) -> Response:
    place = address.state.case.place
    shown = held(place, address.provision)
    beside: Sequence[Citation] = ()
    if place and shown.heading:
        beside = look_up(open_law(place), shown.id.partition("/")[0])
    return page("provision.html", address.state, shown=shown, beside=beside)


def held(place: str | None, name: str) -> Citation:
    """By its id or its number. State and federal law needs no place."""
    if place:
        law = open_law(place)
        found = [one for one in provisions(law) if one.id == name] or look_up(law, name)
        if found:
            return found[0]
    if name in (sources := load_all_layers().sources):
        return Sources(sources).cite(name)
    raise Rejected(_("I hold no provision called “{name}”.").format(name=name[:40]), HTTPStatus.NOT_FOUND)
