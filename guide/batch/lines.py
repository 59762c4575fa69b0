"""Answers requests written as JSON, one a line."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from guide.batch.encodings import MARK_BAD_BYTES
from guide.conversation.intake import ask
from guide.errors import Refusal
from guide.models import Answer
from knowledge.files import unicode_encoding

LONGEST_LINE = 100_000
LARGEST_NUMBER = 10**20

_SURROGATE = re.compile("[\ud800-\udfff]")
_EXAMPLE = 'Write each request as one object on one line, such as {"topic": "permit"}.'


def answer_json(text: str | bytes, defaults: Mapping[str, Any] | None = None) -> Answer:
    """The answer to one JSON request. Whatever is wrong with it comes back in `errors`.

    `defaults` holds a place, topic or today for a request that gives none. Bytes must be UTF-8.
    """
    if isinstance(text, bytes):
        text = text[: 4 * LONGEST_LINE + 4].decode("utf-8", MARK_BAD_BYTES)
    if len(text) > LONGEST_LINE:
        return refused(f"A request may be {LONGEST_LINE:,} characters long at most.")
    if _SURROGATE.search(text):
        return refused("This is not valid UTF-8 text. Save the file as UTF-8.")
    parser = _Parser()
    try:
        request = parser.parse(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").lower()
        return refused(f"This is not JSON: {cause} at character {error.pos + 1}. {_EXAMPLE}")
    except RecursionError:
        return refused("This is nested too deeply to be a request.")
    if not isinstance(request, dict):
        return refused(f"This is not a JSON object. {_EXAMPLE}")
    if parser.faults:
        return refused(parser.faults[0], request.get("id"))
    return answer_request(request, defaults or {})


def answer_request(request: Mapping[str, Any], defaults: Mapping[str, Any]) -> Answer:
    lacking = {key: value for key, value in defaults.items() if request.get(key) in (None, "")}
    try:
        return ask({**request, **lacking})
    except Exception as error:  # A fault of ours in one case must not cost the other cases their answers.
        return refused(f"The guide itself failed on this case: {error!r:.300}", request.get("id"))


def refused(cause: str, name: object = None) -> Answer:
    usable = type(name) is int or (isinstance(name, str) and not _SURROGATE.search(name))
    return Answer.model_validate({"id": name if usable else None, "errors": {"request": cause}})


def read_lines(file: io.BufferedReader, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number, as soon as it arrives. An overlong one is cut short."""
    stream = io.TextIOWrapper(file, encoding or unicode_encoding(file.peek(4)[:4]), MARK_BAD_BYTES)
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
        raise Refusal(f"The input is not {stream.encoding} text. Try it without --encoding.") from None
    finally:
        if not file.closed:
            stream.detach()


class _Parser:
    """Parses JSON, and notes what Python's parser lets through but a request may not hold."""

    def __init__(self) -> None:
        self.faults: list[str] = []

    def parse(self, text: str) -> object:
        parsed = json.loads(
            text,
            object_pairs_hook=self._object,
            parse_constant=lambda name: self.faults.append(f"{name} is not a number that JSON allows."),
            parse_float=lambda digits: self._number(digits, float),
            parse_int=lambda digits: self._number(digits, int),
        )
        if "\\u" in text and _SURROGATE.search(json.dumps(parsed, ensure_ascii=False)):
            self.faults.insert(0, "A \\u escape gives only half of a character (a lone surrogate).")
        return parsed

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                self.faults.append(f"The key {key!r:.60} is given twice.")
            found[key] = value
        return found

    def _number(self, digits: str, kind: type[int] | type[float]) -> float | None:
        if abs(float(digits)) < LARGEST_NUMBER:
            return kind(digits)
        self.faults.append(f"The number that starts {digits[:12]} is too large.")
        return None
