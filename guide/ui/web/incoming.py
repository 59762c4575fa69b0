"""Reads what a request carries, within limits, or says what is wrong with it."""

from http import HTTPStatus
from urllib.parse import parse_qsl

from starlette.requests import ClientDisconnect, Request

from grammar.translation import _
from guide.batch.json_lines import LONGEST_LINE

LARGEST_BODY = 4 * LONGEST_LINE
MOST_FIELDS = 200


class Rejected(Exception):
    """A request that cannot be served. The message is the reason, fit to show to the person."""

    def __init__(self, reason: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(reason)
        self.status = status


async def read_body(request: Request, media_type: str) -> bytes:
    """Stops at the limit, whether or not the sender declared a length."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != media_type:
        raise Rejected(f"Send this with the content type {media_type}.", HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
    too_large = Rejected(
        _("A request may have {most} bytes at most.").format(most=f"{LARGEST_BODY:,}"), HTTPStatus(413)
    )
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and float(declared) > LARGEST_BODY:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                raise too_large
    except ClientDisconnect:
        raise Rejected(_("The request was cut off.")) from None
    return bytes(body)


def read_fields(encoded: bytes) -> dict[str, str]:
    """The names and values of an address or a form."""
    try:
        pairs = parse_qsl(
            encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=MOST_FIELDS
        )
    except UnicodeError:
        raise Rejected(_("The address or form is not valid UTF-8 text.")) from None
    except ValueError:
        raise Rejected(
            _("The address or form has more than {most} parts.").format(most=MOST_FIELDS)
        ) from None
    fields: dict[str, str] = {}
    for name, value in pairs:
        if name in fields:
            raise Rejected(_("The address or form gives “{name}” twice.").format(name=name[:40]))
        fields[name] = value
    return fields
