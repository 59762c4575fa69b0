"""What a clerk reads on starting a place, and on reviewing a rule."""

from collections.abc import Iterator

from guide.authoring.towns.particulars import summary
from guide.authoring.towns.sister.carrying import UNMATCHED
from guide.authoring.towns.sister.comparing import Comparison
from guide.authoring.towns.sister.reviewing import as_written
from guide.law.wording.statements import Statement


def start_report(comparison: Comparison) -> Iterator[str]:
    pack, place, waiting = comparison.law.pack, comparison.law.place, comparison.waiting()
    rules = [one for one in waiting if one.kind == "rule"]
    yield f"Started {pack.id} in {pack.folder}"
    yield f"{summary(place)}. `guide place set` corrects these."
    yield (
        f"Outlined {len(comparison.text.wording)} provisions. Carried {len(rules)} rules, and "
        f"{len(waiting) - len(rules)} notes and checklists. Nothing in this text matches "
        f"{sum(UNMATCHED in one.cite for one in rules)} of the rules."
    )
    if differing := [f"  {one.key}: {line}" for one in waiting for line in comparison.differing_numbers(one)]:
        yield "\nNumbers that differ:"
        yield from differing
    yield f"\nNo rule gives a verdict until it is reviewed. Next: guide place review {pack.id}"


def rule_report(comparison: Comparison, statement: Statement) -> Iterator[str]:
    """The rule, the wording that bears on it, and what does not fit."""
    text = comparison.text
    yield statement.key
    yield _indented(as_written(statement))
    for name in dict.fromkeys((*statement.cite, *statement.also, *text.doubted.get(statement.key, ()))):
        if name != UNMATCHED:
            citation = comparison.law.citations.cite(name)
            news = " has changed, and now reads" if name in text.changed else " is new" * (name in text.extra)
            yield f"\n{citation.label} [{name}]{news}:"
            yield _indented(citation.wording or citation.summary)
    yield ""
    yield from (f"! {obstacle}" for obstacle in comparison.obstacles(statement))
    yield from (f"- {remark}" for remark in comparison.remarks(statement))


def _indented(text: str) -> str:
    return "  " + text.replace("\n", "\n  ")
