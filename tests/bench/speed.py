"""The speed benchmark: `python -m tests.bench.speed [PART]...`. Exits 1 if a goal is missed."""

import compileall
import os
import sys
import tempfile
from pathlib import Path

from tests.bench import answering, counter, drafting, reading, starting, volume

PARTS = {
    part.__name__: part
    for part in (
        starting.ask,
        reading.story,
        starting.paint,
        starting.places,
        drafting.draft,
        answering.rate,
        answering.turn,
        counter.due,
        volume.batch,
        volume.web,
    )
}


def main(names):
    if not set(names) <= PARTS.keys():
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    for package in ("grammar", "guide", "knowledge"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    met = True
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ.update(GUIDE_HOME=str(scratch / "home"), GUIDE_CACHE=str(scratch / "cache"))
        for name in names or PARTS:
            for row in PARTS[name](scratch):
                print(row, flush=True)
                met &= row.met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
