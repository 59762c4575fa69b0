"""The mutation run: `python -m tests.bench.mutate [PLACE]`. Exits 1 if too few wrong rules are caught."""

import os
import sys
import tempfile
import time
from collections import Counter

from guide.answers.respond import decide
from guide.authoring.proof.check import check
from guide.conversation.intake import Intake
from guide.law.library import Law
from guide.models import Answer, Request
from knowledge.packs import place_folder, read_pack
from tests.bench.mutants import KINDS, mutants
from tests.judge import CASES, TODAY, miss

GOAL = 0.97
PLACES = sorted({case["place"] for case in CASES})


class Trial:
    """One place's rules, with the labelled cases and the check that guard them."""

    def __init__(self, place):
        self.pack = read_pack(place_folder(place))
        self._cases = [(label, _read(label)) for label in CASES if label["place"] == place]

    def misses(self, law, topics=()):
        for label, case in self._cases:
            if not topics or case.topic in topics:
                answer = Answer(**decide(law, case.topic, case, interview=False))
                if fault := miss(label, answer):
                    yield f"{label['id']}: {fault}"

    def faults_unmutated(self):
        law = Law(self.pack)
        return [*self.misses(law), *(fault.message for fault in check(law).faults)]

    def catcher(self, mutant):
        """What catches the mutant: `cases`, else `check`, else None."""
        law, topics = Law(mutant.applied_to(self.pack)), mutant.topics
        if any(self.misses(law, topics)):
            return "cases"
        return "check" if check(law, topics).faults else None


def _read(label):
    request = Request(place=label["place"], topic=label["topic"], facts=label["facts"], today=TODAY)
    return Intake.of(request).case


def run(places):
    started, made, caught = time.perf_counter(), Counter(), Counter()
    for place in places:
        trial = Trial(place)
        if faults := trial.faults_unmutated():
            sys.exit("\n".join([f"{place} fails as it stands, so no mutant can be judged:", *faults]))
        for mutant in mutants(trial.pack):
            groups = (mutant.kind, place, "all")
            made.update(groups)
            if catcher := trial.catcher(mutant):
                caught.update((*groups, catcher))
            else:
                print(f"survived  {mutant}", flush=True)
    for groups in (KINDS, places, ["all"]):
        print()
        for name in filter(made.get, groups):
            print(f"{name:<12} {caught[name]:>5} of {made[name]:>5}  {caught[name] / made[name]:6.1%}")
    seconds = time.perf_counter() - started
    print(f"The cases caught {caught['cases']} and the check {caught['check']} more, in {seconds:.0f} s.")
    return 0 if caught["all"] / made["all"] >= GOAL else 1


def main(places):
    if not set(places) <= set(PLACES):
        sys.exit(f"The places are {', '.join(PLACES)}.")
    # A text attached on this machine would let the check catch more than it does elsewhere.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GUIDE_HOME"] = folder
        return run(places or PLACES)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
