"""Holds an answer against a labelled case, for the tests and for the mutation run."""

import json
from pathlib import Path

CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parent / "cases").glob("rulings*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
TODAY = "2027-03-10"


def miss(case, answer):
    """What is wrong with the answer, or None."""
    if answer.verdict not in case["verdict"]:
        return f"the verdict is {answer.verdict} {answer.errors or ''}"
    for name, expected in case["values"].items():
        got = answer.values.get(name)
        if got != expected and not (isinstance(got, float) and abs(got - expected) < 1e-9):
            return f"{name} is {got!r}"
    if extra := answer.values.keys() - case["values"].keys():
        return f"it also gives {', '.join(sorted(extra))}"
    spans = [citation.lines for citation in answer.citations if citation.deciding]
    if case["lines"] and answer.verdict != "not_covered" and not _covers(spans, case["lines"]):
        return f"it cites lines {spans}"
    if wrong := [line for line in case.get("not_lines", ()) if _covers(spans, [line])]:
        return f"line {wrong[0]} decides, though it does not govern these facts"
    mentioned = [citation.lines for citation in answer.citations if citation.lines]
    if "also_lines" in case and not _covers(mentioned, case["also_lines"]):
        return f"it cites none of lines {case['also_lines']}"
    if absent := [words for words in case.get("shows", ()) if words not in answer.model_dump_json()]:
        return f"it does not show {absent}"
    return None


def _covers(spans, lines):
    return any(first <= line <= last for first, last in spans for line in lines)
