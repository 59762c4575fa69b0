"""A resident's letter: a form for its blanks, and the file. What is typed goes into the file alone."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.responses import Response

from grammar.translation import N_, _
from guide.casework.history import SPILL
from guide.casework.letters.drafting import draft_letter, letter_file, reminders_for, residents_letter
from guide.casework.letters.grounds import NoGround
from guide.casework.letters.model import BLANKS, LONG_BLANKS
from guide.casework.records import Stored, unsaved
from guide.conversation.state import State, view
from guide.errors import Refusal
from guide.law.library import places
from guide.ui.web.address import Address, blank
from guide.ui.web.incoming import Rejected
from guide.ui.web.rendering import render

_MEDIA_TYPES = {
    ".pdf": "application/pdf",
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}
_AUTOCOMPLETE = {"sender": "name", "sender_address": "street-address"}
_OFFERS = {"appeal": N_("Write my appeal"), "spill-notice": N_("Write the notice of the spill")}


def letter_offer(state: State) -> str:
    """The words of the link to this case's letter, or nothing where it has none."""
    kind = residents_letter(state)
    return _(_OFFERS[kind]) if kind else ""


def letter(address: Address, form: Mapping[str, str] | None) -> Response:
    state, stored, today = address.state, unsaved(address.state), address.state.case.today
    likely = residents_letter(state) or ("spill-notice" if state.case.topic == SPILL else "appeal")
    try:
        empty = draft_letter(stored, likely, today)
    except NoGround as refusal:
        raise Rejected(str(refusal), HTTPStatus.UNPROCESSABLE_ENTITY) from None
    given, error = {name: text for name, text in (form or {}).items() if name in empty.blanks}, ""
    if form is not None:
        try:
            return _download(stored, likely, given, form.get("ending", ""))
        except Refusal as refusal:
            error = str(refusal)
    fields = [
        {
            "name": name,
            "label": _(BLANKS[name]),
            "value": given.get(name, ""),
            "long": name in LONG_BLANKS,
            "autocomplete": _AUTOCOMPLETE.get(name, "off"),
        }
        for name in empty.blanks
    ]
    return render(
        "letter.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if error else HTTPStatus.OK,
        state=state,
        blank=blank(state),
        place=places()[stored.place or ""],
        seen=view(state),
        heading=_(_OFFERS[likely]),
        fields=fields,
        reminders=reminders_for(stored, likely, today),
        error=error,
    )


def _download(stored: Stored, kind: str, given: Mapping[str, str], ending: str) -> Response:
    if ending not in _MEDIA_TYPES:
        raise Refusal(_("Choose the PDF or the Word file."))
    headers = {
        "Content-Disposition": f'attachment; filename="{stored.today}-{kind}{ending}"',
        "Cache-Control": "no-store",
    }
    content = letter_file(draft_letter(stored, kind, stored.today, given), ending)
    return Response(content, media_type=_MEDIA_TYPES[ending], headers=headers)
