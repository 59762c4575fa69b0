"""What a clerk reads on drafting a town, and on asking what is left."""

from collections.abc import Iterator

from guide.authoring.towns.drafts.proposals import Draft
from guide.authoring.towns.particulars import summary
from guide.authoring.towns.town import read_draft
from guide.errors import Refusal
from guide.law.wording.statements import statements
from knowledge.clauses import patterns
from knowledge.packs import Pack


def start_report(pack: Pack) -> Iterator[str]:
    draft, place, clauses = read_draft(pack), pack.place, patterns().clauses
    found = [name for name in clauses if draft.standing(name)]
    yield f"Started {pack.id} in {pack.folder}"
    yield f"{summary(place)}."
    yield f"Outlined {len(pack.outline.provision)} provisions. Found {len(found)} of {len(clauses)} clauses:"
    yield from (f"  {_line(pack, draft, name)}" for name in found)
    if (first := next(iter(clauses))) not in found:
        yield f"\nNot found: {clauses[first].title.lower()}. Check that this is the right chapter."
    if place.state.lower() not in place.layers:
        yield f"\nThe guide holds no state law for {place.state}. Answers give federal law, and say so."
    yield f"\nNothing gives a verdict until you confirm it. Next: guide place review {pack.id}"


def waiting_report(pack: Pack, topic: str | None) -> Iterator[str]:
    draft = read_draft(pack)
    waiting = [name for name in draft.unsettled() if not topic or name in clauses_on(topic)]
    own = [one.key for one in statements(pack) if not one.source.reviewed and not one.is_generated]
    yield from (f"{name}: {_line(pack, draft, name)}" for name in waiting)
    yield from own
    yield f"{len(waiting) + len(own)} to review in {pack.id}."


def clauses_on(topic: str) -> list[str]:
    if names := [name for name, clause in patterns().clauses.items() if topic in clause.bears_on]:
        return names
    raise Refusal(f"No clause is drafted for the topic {topic}.")


def _line(pack: Pack, draft: Draft, name: str) -> str:
    clause, found = patterns().clauses[name], draft.standing(name)
    figures = " or ".join(dict.fromkeys(filter(None, (one.figure for one in found))))
    refs = list(dict.fromkeys(filter(None, (pack.outline.provision[one.provision].ref for one in found))))
    count = f"{len(found)} ticked" if clause.item else ""
    details = (figures, count, f"§ {refs[0]}" if refs else "") if found else ("not found",)
    return ", ".join(filter(None, (clause.title, *details)))
