"""The web application: its routes, its headers, and what it says when a request fails."""

import logging
import threading
import traceback
from collections.abc import Awaitable, Callable, Mapping
from datetime import date
from http import HTTPStatus
from importlib.resources import files
from typing import TypeAlias

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from grammar.translation import ENGLISH, N_, _
from guide.batch.json_lines import refused
from guide.errors import Refusal
from guide.ui.web import api, downloads, law_pages, letters, pages
from guide.ui.web.address import LANGUAGE, Address, read_address
from guide.ui.web.incoming import Rejected, read_body, read_fields
from guide.ui.web.rendering import render
from knowledge.catalogs import languages, speaking

Page: TypeAlias = Callable[[Address, Mapping[str, str] | None], Response]
Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # The days left change overnight. `no-store` would also make Back forget what was typed.
    "Cache-Control": "private, no-cache",
}
_FORM = "application/x-www-form-urlencoded"
_NO_ROUTE = {404: N_("There is no page at this address."), 405: N_("This address does not take that method.")}
_OUR_FAULT = N_("The guide itself failed on this request. Please ask the office instead.")

_log = logging.getLogger(__name__)
# The question trees and parsers grow in place as they are used, so one request at a time may touch them.
_engine = threading.Lock()


def create_app(today: date | None = None) -> Starlette:
    """Without `today`, each request is answered as of the server's date at that moment."""

    def page(show: Page) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            posted = request.method == "POST"
            form = read_fields(await read_body(request, _FORM)) if posted else None
            query = request.scope["query_string"]
            return await _in_turn(lambda: show(read_address(query, today or date.today()), form))

        return endpoint

    async def ask(request: Request) -> Response:
        body = await read_body(request, api.JSON)
        return await _in_turn(lambda: api.ask(body, today or date.today()))

    async def describe(_request: Request) -> Response:
        return await _in_turn(lambda: JSONResponse(api.description()))

    routes = [
        ("/", page(pages.conversation), ["GET", "POST"]),
        ("/search", page(law_pages.search), ["GET", "POST"]),
        ("/law", page(law_pages.provision), ["GET"]),
        ("/places", page(pages.directory), ["GET"]),
        ("/compare", page(pages.comparison), ["GET"]),
        ("/handout.pdf", page(downloads.handout), ["GET"]),
        ("/bilingual.pdf", page(downloads.bilingual_handout), ["GET"]),
        ("/deadlines.ics", page(downloads.calendar), ["GET"]),
        ("/letter", page(letters.letter), ["GET", "POST"]),
        ("/style.css", _static("style.css", "text/css"), ["GET"]),
        ("/icon.svg", _static("icon.svg", "image/svg+xml"), ["GET"]),
        ("/api/ask", ask, ["POST"]),
        ("/api/openapi.json", describe, ["GET"]),
    ]
    app = Starlette(
        routes=[Route(path, _guarded(endpoint), methods=methods) for path, endpoint, methods in routes],
        exception_handlers={HTTPException: _no_route},
    )
    app.router.redirect_slashes = False
    return app


async def _in_turn(work: Callable[[], Response]) -> Response:
    def locked() -> Response:
        with _engine:
            return work()

    return await run_in_threadpool(locked)


def _static(name: str, media_type: str) -> Endpoint:
    content = (files("guide.ui.web") / "static" / name).read_bytes()

    async def endpoint(_request: Request) -> Response:
        return Response(content, media_type=media_type, headers={"Cache-Control": "max-age=3600"})

    return endpoint


def _guarded(endpoint: Endpoint) -> Endpoint:
    async def guarded(request: Request) -> Response:
        with speaking(_language_of(request)):
            return await answered(request)

    async def answered(request: Request) -> Response:
        try:
            return _secured(await endpoint(request))
        except Rejected as error:
            return _failure(request, error.status, str(error))
        except Refusal as error:
            return _failure(request, HTTPStatus.BAD_REQUEST, str(error))
        except Exception as error:
            # Its message may quote what the person typed, so only its kind and its place are logged.
            frames = "".join(traceback.format_tb(error.__traceback__))
            _log.error("%s in a request. `guide check` tests the files.\n%s", type(error).__name__, frames)
            return _failure(request, HTTPStatus.INTERNAL_SERVER_ERROR, _(_OUR_FAULT))

    return guarded


def _language_of(request: Request) -> str:
    """One that is not known is refused as the address is read."""
    asked = request.query_params.get(LANGUAGE, ENGLISH)
    return asked if asked in languages() else ENGLISH


def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    with speaking(_language_of(request)):
        response = _failure(request, error.status_code, _(_NO_ROUTE.get(error.status_code, error.detail)))
    response.headers.update(error.headers or {})
    return response


def _failure(request: Request, status: int, reason: str) -> Response:
    path: str = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    if path.startswith("/api/"):
        return _secured(api.as_json(refused(reason), status))
    root = "../" * (path.count("/") - 1)
    return _secured(render("error.html", status, code=status, reason=reason, root=root))


def _secured(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
