"""`guide check` and `guide tree`"""

import sys

import click

from guide.authoring.proof import check as proof
from guide.authoring.proof.faults import Fault
from guide.errors import Refusal
from guide.law.library import open_law
from guide.present.trees import Drawing
from guide.ui.cli.common import PLACE, TOPIC, say
from knowledge.files import DataError
from knowledge.packs import place_ids
from knowledge.vocabulary import vocabulary


@click.command()
@click.argument("place", type=PLACE, required=False)
@click.option("--topic", "topics", type=TOPIC, multiple=True, help="Prove only this topic. May be repeated.")
def check(place: str | None, topics: tuple[str, ...]) -> None:
    """Prove that a place's rules, or every place's, have no gap, no clash and no provision left out."""
    results = [_check(one, topics) for one in ([place] if place else place_ids())]
    sys.exit(0 if all(results) else 1)


def _check(place: str, topics: tuple[str, ...]) -> bool:
    try:
        report = proof.check(open_law(place), topics)
    except DataError as error:
        say(f"{place}: cannot be loaded\n{error}", wrap=False)
        return False
    cited, definitions, idle, unaccounted = map(len, report.coverage)
    faults = len(report.faults)
    standing = f"{faults} fault" + "s" * (faults > 1) if faults else "sound"
    say(f"{place}: {standing}" + (", with cautions" if report.cautions else ""))
    walked = f"{report.paths:,} paths walked with {report.cases:,} cases"
    say(f"  {report.rules} rules; {walked}; {report.longest} questions at most")
    accounted = cited + definitions + idle
    provisions = open_law(place).pack.outline.provision
    unruled = sum(provisions[name].idle == "search-only" for name in report.coverage.idle)
    say(
        f"  {accounted} of {accounted + unaccounted} provisions accounted for: "
        f"{cited} cited, {definitions} definitions, {idle - unruled} that decide nothing"
        + f", {unruled} left to search"
        * bool(unruled)
    )
    if report.numbers is None:
        say(f"  numbers not checked against the wording; `guide text add {place} FILE` attaches it")
    else:
        say(f"  {report.numbers} numbers checked against the attached wording")
    if report.unreviewed:
        say(f"  {report.unreviewed} rules await review, and give no verdict until then")
    _list(report.faults, place)
    if report.cautions:
        say(
            "  Hold these against the ordinance. They fail the check only with `strict = true` in place.toml:"
        )
        _list(report.cautions, place)
    return not faults


def _list(faults: list[Fault], place: str) -> None:
    for fault in faults:
        say(f"  {fault.kind}{f' in {fault.topic}' if fault.topic else ''}: {fault.message}")
        if command := fault.replay(place):
            say(f"    {command}", wrap=False)


@click.command()
@click.argument("place", type=PLACE)
@click.argument("topic", type=TOPIC)
@click.option("--mermaid", is_flag=True, help="Print a Mermaid flowchart.")
def tree(place: str, topic: str, mermaid: bool) -> None:
    """Print the questions that the guide asks on a topic, and the provision at the end of each path."""
    if vocabulary().topics[topic].answered_from != "rules":
        raise Refusal("Definitions have no question tree. `guide show PLACE` lists the outline.")
    drawing = Drawing(open_law(place), topic)
    say(drawing.mermaid() if mermaid else drawing.text(), wrap=False)
