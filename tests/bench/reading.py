"""How long a whole story takes, and how that grows with its length."""

import json
import time
from datetime import date
from pathlib import Path

import guide
from guide.language.limits import LONGEST_MESSAGE
from tests.bench.starting import LIBRARIES, ROUNDS, milliseconds
from tests.bench.timing import Row, in_turns

LINES = (Path(__file__).parents[1] / "cases" / "stories-set-0.jsonl").read_text(encoding="utf-8").splitlines()
STORY = json.loads(LINES[0])


def story(_scratch):
    asking = milliseconds("-m", "guide", "ask", "--place", STORY["place"], STORY["text"])
    times = in_turns(asking, milliseconds("-c", LIBRARIES), rounds=ROUNDS)
    yield Row("guide ask on a story, against importing its libraries", *times, "ms", at_most=1.3)

    def reading(length):
        text = (f"{STORY['text']} " * 20)[:length]

        def once():
            start = time.process_time()
            guide.ask(place=STORY["place"], text=text, today=date(2027, 3, 10))
            return (time.process_time() - start) * 1000

        return once

    times = in_turns(reading(LONGEST_MESSAGE), reading(LONGEST_MESSAGE // 10), rounds=ROUNDS)
    yield Row("the longest message, against a tenth of it", *times, "ms", at_most=12)
