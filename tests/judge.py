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
    spans = [citation.lines for citation in answer.citations if citation.deciding]
    cited = any(first <= line <= last for first, last in spans for line in case["lines"])
    if case["lines"] and answer.verdict != "not_covered" and not cited:
        return f"it cites lines {spans}"
    return None
