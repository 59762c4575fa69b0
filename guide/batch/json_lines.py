"""Answers requests written as JSON, one a line."""

import io
import json
from collections.abc import Iterator, Mapping
from typing import Any

import jiter

from guide.conversation.intake import ask
from guide.errors import Refusal
from guide.models import Answer

LONGEST_LINE = 100_000

_EXAMPLE = 'Write each request as one object on one line, such as {"topic": "permit"}.'


def answer_json(text: str | bytes, defaults: Mapping[str, Any] | None = None) -> Answer:
    """The answer to one JSON request. Whatever is wrong with it comes back in `errors`.

    `defaults` holds a place, topic or today for a request that gives none. Bytes must be UTF-8.
    """
    if isinstance(text, bytes):
        text = text.decode("utf-8", "surrogateescape")
    if len(text) > LONGEST_LINE:
        return refused(f"A request may be {LONGEST_LINE:,} characters long at most.")
    try:
        content = text.removeprefix("\ufeff").encode()
    except UnicodeError:
        return refused("This is not valid UTF-8 text. Save the file as UTF-8.")
    try:
        request = jiter.from_json(content, allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError as error:
        return refused(f"This is not JSON that can be used: {error!s:.200}. {_EXAMPLE}", _id_in(content))
    if not isinstance(request, dict):
        return refused(f"This is not a JSON object. {_EXAMPLE}")
    return answer_request(request, defaults or {})


def answer_request(request: Mapping[str, Any], defaults: Mapping[str, Any]) -> Answer:
    lacking = {key: value for key, value in defaults.items() if request.get(key) in (None, "")}
    try:
        return ask({**request, **lacking})
    except Exception as error:  # A fault of ours in one case must not cost the other cases their answers.
        return refused(f"The guide itself failed on this case: {error!r:.300}", request.get("id"))


def refused(cause: str, name: object = None) -> Answer:
    usable = type(name) in (int, str)
    return Answer.model_validate({"id": name if usable else None, "errors": {"request": cause}})


def read_lines(file: io.BufferedReader, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number, as soon as it arrives. An overlong one is cut short."""
    stream = io.TextIOWrapper(file, encoding or json.detect_encoding(file.peek(4)[:4]), "surrogateescape")
    number = 0
    try:
        while line := stream.readline(LONGEST_LINE + 2):
            number += 1
            rest = line
            while len(line) > LONGEST_LINE and rest and not rest.endswith("\n"):
                rest = stream.readline(LONGEST_LINE)
            if rest is not line or line.strip("\ufeff\x1a \t\n"):
                yield number, line.removesuffix("\n")
    except UnicodeError:
        raise Refusal(f"The input is not {stream.encoding} text. Check --encoding.") from None
    finally:
        if not file.closed:
            stream.detach()


def _id_in(content: bytes) -> object:
    """So that a program can tell which of its requests was refused."""
    try:
        return jiter.from_json(content, partial_mode=True).get("id")
    except (ValueError, AttributeError):
        return None
