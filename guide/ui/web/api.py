"""The JSON API: the answers that `guide batch` gives, and their OpenAPI description."""

from datetime import date
from functools import cache
from typing import Any

from pydantic.json_schema import models_json_schema
from starlette.responses import Response

from guide.batch.json_lines import answer_json
from guide.models import Answer, Request
from guide.ui.web.incoming import LARGEST_BODY

JSON = "application/json"

_STATUSES = {
    200: "The next question, a verdict, or a note on why there is neither.",
    400: "The request as a whole cannot be read. `errors.request` says why.",
    413: f"The body has more than {LARGEST_BODY:,} bytes.",
    415: f"The content type is not {JSON}.",
    422: "The place, the topic or a fact is missing or cannot be read. `errors` says which, and why.",
}


def ask(body: bytes, today: date) -> Response:
    answer = answer_json(body, {"today": today})
    return as_json(answer, 400 if "request" in answer.errors else 422 if answer.errors else 200)


def as_json(answer: Answer, status: int) -> Response:
    return Response(answer.model_dump_json(), status, media_type=JSON)


@cache
def description() -> dict[str, Any]:
    refs, schemas = models_json_schema(
        [(Request, "validation"), (Answer, "serialization")], ref_template="#/components/schemas/{model}"
    )
    operation = {
        "operationId": "ask",
        "summary": "Answer one case",
        "requestBody": {"required": True, "content": {JSON: {"schema": refs[Request, "validation"]}}},
        "responses": {
            str(status): {"description": text, "content": {JSON: {"schema": refs[Answer, "serialization"]}}}
            for status, text in _STATUSES.items()
        },
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Stormwater Guide", "version": str(Answer().format)},
        "servers": [{"url": ".."}],
        "paths": {"/api/ask": {"post": operation}},
        "components": {"schemas": schemas["$defs"]},
    }
