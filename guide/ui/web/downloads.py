"""An answer as a file to keep: the PDF handout, and the calendar."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.responses import RedirectResponse, Response

from grammar.translation import _
from guide.answers.case import Case
from guide.casework.documents import bilingual_pdf, case_calendar, case_pdf
from guide.conversation.state import State, view
from guide.models import Answer
from guide.present.events import awaited_date
from guide.ui.web.address import Address, link
from guide.ui.web.incoming import Rejected


def handout(address: Address, _form: Mapping[str, str] | None) -> Response:
    case = address.state.case
    _answered(case)
    return _file(case, case_pdf(case), "pdf", "application/pdf")


def bilingual_handout(address: Address, _form: Mapping[str, str] | None) -> Response:
    case = address.state.case
    _answered(case)
    return _file(case, bilingual_pdf(case), "pdf", "application/pdf")


def calendar(address: Address, _form: Mapping[str, str] | None) -> Response:
    case = address.state.case
    if wanted := awaited_date(case, _answered(case)):
        return RedirectResponse(link(State(case, changing=wanted)), HTTPStatus.SEE_OTHER)
    return _file(case, case_calendar(case), "ics", "text/calendar")


def _answered(case: Case) -> Answer:
    answer = view(State(case)).answer
    if answer.question:
        raise Rejected(_("There is no answer yet. Finish the questions first."))
    return answer


def _file(case: Case, content: bytes, suffix: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{case.file_stem}.{suffix}"'}
    return Response(content, media_type=media_type, headers=headers)
