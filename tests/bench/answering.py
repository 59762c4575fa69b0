"""Answers a second against a rules engine, and a turn against the screen update that shows it."""

import asyncio
import gc
import json
import random
import time
import tomllib
from datetime import date
from pathlib import Path
from statistics import median

import guide
from grammar.values import ACRE, quantity, written
from guide.answers.case import Case
from guide.answers.respond import decide, respond
from guide.casework.session import Session
from guide.law.library import open_law
from guide.models import Answer
from guide.ui.screen.app import GuideApp
from tests.bench.timing import Row, in_turns, seconds

TODAY = date(2027, 3, 10)
COLUMNS = ("land_use", "site_area", "disturbed_area", "impervious_area", "connected_imperviousness")
# Elm Grove's permit test for private construction, in square feet. The first row that matches decides.
TABLE = [
    (("'residential'", f"> {5 * ACRE}", "", "", ""), "permit_required", "325-37A"),
    (("'residential'", f"> {3 * ACRE}", "", f">= {1.5 * ACRE}", ""), "permit_required", "325-37B"),
    (("'nonresidential'", f"> {1.5 * ACRE}", "", f">= {0.5 * ACRE}", ""), "permit_required", "325-37C"),
    (("", "", f">= {ACRE}", f"< {ACRE}", "< 10"), "no_permit_required", "325-26A(2)(a)"),
    (("", "", f">= {ACRE}", "", ""), "permit_required", "325-26A(1)"),
    (("", "", "", "", ""), "no_permit_required", "325-26A(1)"),
]


def projects(count):
    chance = random.Random(1)
    for _ in range(count):
        site = chance.randint(5000, 8 * ACRE)
        impervious = chance.randint(0, site)
        yield {
            "land_use": chance.choice(["residential", "nonresidential"]),
            "site_area": site,
            "disturbed_area": chance.randint(1, site),
            "impervious_area": impervious,
            "new_impervious_area": chance.randint(0, impervious),
            "connected_imperviousness": chance.randint(0, 100),
        }


def as_facts(project):
    return {
        name: value if name == "land_use" else quantity(value, "sq ft" if name.endswith("area") else "%")
        for name, value in project.items()
    }


def zen_table():
    import zen

    rules = [
        {
            "_id": str(number),
            **dict(zip(COLUMNS, tests, strict=True)),
            "verdict": repr(verdict),
            "ref": repr(ref),
        }
        for number, (tests, verdict, ref) in enumerate(TABLE)
    ]
    inputs, outputs = (
        [{"id": name, "name": name, "field": name} for name in names]
        for names in (COLUMNS, ("verdict", "ref"))
    )
    table = {"hitPolicy": "first", "inputs": inputs, "outputs": outputs, "rules": rules}
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "table", "name": "table", "type": "decisionTableNode", "content": table},
        {"id": "out", "name": "out", "type": "outputNode"},
    ]
    edges = [
        {"id": "a", "sourceId": "in", "targetId": "table"},
        {"id": "b", "sourceId": "table", "targetId": "out"},
    ]
    return zen.ZenEngine().create_decision(json.dumps({"nodes": nodes, "edges": edges}))


def zen_expression():
    import zen

    source = "null"
    for tests, verdict, _ in reversed(TABLE):
        parts = [
            f"{name} {'== ' * test.startswith(chr(39))}{test}"
            for name, test in zip(COLUMNS, tests, strict=True)
            if test
        ]
        source = f"({' and '.join(parts) or 'true'}) ? {verdict!r} : ({source})"
    return zen.compile_expression(source)


def rate(scratch):
    inputs = list(projects(3000))
    cases = [Case("elm-grove", "permit", as_facts(project), TODAY) for project in inputs]
    requests = [
        guide.Request(
            place=case.place,
            topic=case.topic,
            facts={name: written(one) for name, one in case.facts.items()},
            today=TODAY,
        )
        for case in cases
    ]
    table, expression = zen_table(), zen_expression()
    for project, case in zip(inputs, cases, strict=True):
        assert (
            respond(case, False).verdict
            == table.evaluate(project)["result"]["verdict"]
            == expression.evaluate(project)
        )

    def per_second(answer, every):
        return lambda: len(every) / seconds(lambda: sum(1 for _ in map(answer, every)))

    law = open_law("elm-grove")
    ours, afresh, from_text, theirs, compiled = in_turns(
        per_second(lambda case: respond(case, False), cases),
        per_second(lambda case: Answer(**decide(law, "permit", case, False)), cases[:300]),
        per_second(guide.ask, requests),
        per_second(table.evaluate, inputs),
        per_second(expression.evaluate, inputs),
        rounds=7,
    )
    yield Row("cited answers, against a zen-engine decision table", ours, theirs, "a second", at_least=2)
    yield Row(
        "the same through guide.ask, reading each fact from text", from_text, theirs, "a second", at_least=2
    )
    yield Row("the first answer of each kind, written afresh", afresh, theirs, "a second")
    yield Row("cited answers, against a zen-engine compiled expression", ours, compiled, "a second")


def turn(scratch):
    """Each dialogue is played twice: the first time loads what it needs, the second is timed."""
    dialogues = tomllib.loads(
        (Path(__file__).parents[1] / "cases" / "dialogues.toml").read_text(encoding="utf-8")
    )
    scripts = [[step["say"] for step in steps] for steps in dialogues.values()]
    scripts += [["project sheet", place, *["don't know"] * 20] for place in ("elm grove", "lake mills")]

    async def play(messages):
        gc.collect()  # A real session does not carry the remains of a hundred earlier applications.
        session, times = Session(TODAY), []
        hear = session.hear
        async with GuideApp(session).run_test(size=(120, 36)) as pilot:
            for message in messages:
                start = time.thread_time()
                heard = hear(message)
                thought = time.thread_time()
                pilot.app.screen.show_turn(message, heard)
                await pilot.pause()
                times.append(((thought - start) * 1000, (time.thread_time() - thought) * 1000))
        return times

    timed = [one for messages in scripts for one in [asyncio.run(play(messages)) for _ in range(2)][1]]
    yield Row(
        "the slowest turn, against the screen update that shows it", *max(timed), "ms of CPU", at_most=1
    )
    typical = median(update for _, update in timed)
    yield Row("the same turn, against the median screen update", max(timed)[0], typical, "ms of CPU")
