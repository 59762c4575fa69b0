"""How long it takes to list what is due across a large folder of saved cases."""

import json
import random
from datetime import date, timedelta

from guide.answers.case import Case
from guide.casework.records import stamp
from guide.casework.saved import answered
from knowledge.packs import place_ids
from tests.bench.starting import ASKS, milliseconds
from tests.bench.timing import Row, in_turns

CASES = 5000
ROUNDS = 7
TODAY = date(2027, 3, 10)
LIFE = ("discharge_found", "violation_notice", "served", "appeal_filed", "hearing_held", "appeal_decided")


def fill(home):
    """All are open, in five places. Each began in the last year, and has one to six events."""
    (home / "cases").mkdir(parents=True)
    facts = {"substance": "paint_or_solvent", "destination": "storm_system"}
    answers = [answered(Case(place, "discharge", facts, TODAY)) for place in place_ids()]
    chance = random.Random(1)
    for number in range(CASES):
        opened = day = TODAY - timedelta(chance.randrange(365))
        events = []
        for event in LIFE[: chance.randint(1, len(LIFE))]:
            day += timedelta(chance.randrange(4))
            events.append({"event": event, "on": day.isoformat()})
        notes = [{"on": opened.isoformat(), "text": "Called the owner, and left a message."}]
        own = {"label": f"{number} Elm St", "events": events, "notes": notes}
        content = json.dumps(chance.choice(answers) | stamp(opened) | own, indent=1)
        (home / "cases" / f"{opened}-{number}-elm-st.json").write_text(content, encoding="utf-8")


def due(scratch):
    fill(home := scratch / "office")
    listing = milliseconds("-m", "guide", "due", "--today", TODAY, home=home)
    times = in_turns(listing, milliseconds(*ASKS["in words"], home=home), rounds=ROUNDS)
    yield Row(f"guide due over {CASES:,} open cases, against guide ask", *times, "ms", at_most=4)
