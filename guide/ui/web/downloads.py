"""An answer as a file to keep: the PDF handout, and the calendar."""

from collections.abc import Callable, Mapping

from starlette.responses import Response

from guide.answers.case import Case
from guide.casework.documents import case_calendar, case_pdf
from guide.conversation.state import State, view
from guide.ui.web.address import Address
from guide.ui.web.incoming import Rejected


def handout(address: Address, _form: Mapping[str, str] | None) -> Response:
    return _file(address.state.case, case_pdf, "pdf", "application/pdf")


def calendar(address: Address, _form: Mapping[str, str] | None) -> Response:
    return _file(address.state.case, case_calendar, "ics", "text/calendar")


def _file(case: Case, make: Callable[[Case], bytes], suffix: str, media_type: str) -> Response:
    if view(State(case)).question:
        raise Rejected("There is no answer yet. Finish the questions first.")
    name = f"{case.file_stem}.{suffix}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(make(case), media_type=media_type, headers=headers)
