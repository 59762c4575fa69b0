"""How long it takes to draft a town from its text."""

import re
from itertools import count

from tests.bench.starting import ASKS, milliseconds
from tests.bench.timing import Row, in_turns, process
from tests.guide.authoring.towns.ordinances import TEXAS

ROUNDS = 7
USUAL_LENGTH = 33_000
"""Characters. Few such ordinances are longer."""


def draft(scratch):
    runs = count()

    def drafting(length):
        copies = (
            re.sub(r"Sec\. 9-", f"Sec. {number}-", TEXAS) for number in range(1, length // len(TEXAS) + 2)
        )
        file = scratch / f"ordinance-{length}.txt"
        file.write_text("\n".join(copies), encoding="utf-8")
        command = ("-m", "guide", "place", "new", "town", "--text", file, "--state", "TX")
        return lambda: process(*command, home=scratch / f"drafts-{next(runs)}").seconds * 1000

    usual, asked = in_turns(drafting(USUAL_LENGTH), milliseconds(*ASKS["in words"]), rounds=ROUNDS)
    yield Row("drafting a town, against guide ask", usual, asked, "ms", at_most=5)
    times = in_turns(drafting(4 * USUAL_LENGTH), drafting(USUAL_LENGTH), rounds=3)
    yield Row("drafting from a text 4 times as long", *times, "ms", at_most=4)
