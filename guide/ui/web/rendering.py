"""Fills the templates. Every value is escaped, and a name that a template lacks is an error."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from grammar.translation import _
from grammar.values import spoken
from guide.answers.questions import capitalized
from guide.models import Citation
from guide.present.card import Line, card, provenance, short_label, standing
from guide.present.events import awaited_date
from guide.present.sheet.layout import in_summary
from guide.present.text import printable
from guide.ui.web.address import link, query

_PHONE_NUMBER = re.compile(r"\b(?:1-)?\d{3}-\d{3}-\d{4}\b")


def render(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(printable(_environment().get_template(template).render(context)), status)


def is_web_address(address: str | None) -> bool:
    """Any other scheme in a place's files could run code, so it is never made a link."""
    return (address or "").lower().startswith(("https://", "http://"))


def anchors(line: Line, cited: Sequence[Citation]) -> dict[str, int]:
    """Each source of a line, with its position among the citations on the page."""
    found: dict[str, int] = {}
    for number, citation in enumerate(cited, 1):
        if citation.id in line.cites:
            found.setdefault(short_label(citation), number)
    return found


def unbroken(text: str) -> Markup:
    """A hotline's number must not wrap at its hyphens."""
    return Markup(_PHONE_NUMBER.sub(r'<span class="whole">\g<0></span>', str(escape(text))))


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
    helpers = (anchors, awaited_date, capitalized, card, link, provenance, query, spoken, standing, unbroken)
    environment.filters.update({helper.__name__: helper for helper in helpers})
    environment.tests["web_address"] = is_web_address
    environment.tests["in_summary"] = in_summary
    environment.globals["_"] = _
    return environment
