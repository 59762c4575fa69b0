"""Fills the templates. Every value is escaped, and a name that a template lacks is an error."""

import re
from collections.abc import Sequence
from functools import cache
from http import HTTPStatus
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse

from grammar.prose import capitalized
from grammar.translation import _, language
from grammar.values import spoken, written
from guide.conversation.state import State
from guide.law.library import places
from guide.models import Citation
from guide.present.card import Line, card, legend, marked_heading, marked_label, provenance, standing
from guide.present.events import awaited_date
from guide.present.glance import glance
from guide.present.sheet.layout import in_summary
from guide.present.text import printable
from guide.ui.web.address import blank, in_language, link, provision_link, query
from knowledge.catalogs import others

REFUSED = HTTPStatus.UNPROCESSABLE_ENTITY

_PHONE_NUMBER = re.compile(
    r"(?<![\w$.,/-])(?<!§ )((?:1[-. ])?(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-. ]\d{4}|911)(?![\w%]|[.,-]\d)"
)


def page(template: str, state: State, status: int = 200, **context: Any) -> HTMLResponse:
    """A page that knows the conversation, and links back into it."""
    case = state.case
    return render(
        template,
        status,
        state=state,
        settled=state._replace(changing=None, among=(), likely=()),
        blank=blank(state),
        place=places()[case.place] if case.place else None,
        changing=lambda name: state._replace(changing=name, among=()),
        typed=" ".join(map(written, case.facts.values())),
        **context,
    )


def render(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(printable(_environment().get_template(template).render(context)), status)


def is_web_address(address: str | None) -> bool:
    """Any other scheme in a place's files could run code, so it is never made a link."""
    return (address or "").lower().startswith(("https://", "http://"))


def sources_of(line: Line, cited: Sequence[Citation]) -> dict[str, Citation]:
    """Each source of a line, under its label. Where several share a label, the first stands for them."""
    citations = {citation.id: citation for citation in cited}
    found: dict[str, Citation] = {}
    for citation in filter(None, map(citations.get, line.cites)):
        found.setdefault(marked_label(citation), citation)
    return found


def dialable(text: str, typed: str = "") -> Markup:
    """Phone numbers as links. One that the person typed stays text, or an address could plant a number."""
    own = set(_PHONE_NUMBER.findall(typed))
    dialed = Markup('<a class="whole" href="tel:{}">{}</a>')
    return Markup().join(
        dialed.format(re.sub(r"\D", "", piece), piece) if at % 2 and piece not in own else piece
        for at, piece in enumerate(_PHONE_NUMBER.split(text))
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("guide.ui.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers = (
        *(card, glance, legend, marked_heading, marked_label, provenance, standing),
        *(awaited_date, capitalized, dialable, in_language, link, provision_link, query, sources_of, spoken),
    )
    environment.filters.update({helper.__name__: helper for helper in helpers})
    environment.filters["translated"] = _
    environment.tests["web_address"] = is_web_address
    environment.tests["in_summary"] = in_summary
    environment.globals.update(_=_, language=language, other_languages=lambda: others(language()))
    return environment
