"""The tags by which the patterns' rules name what was found. knowledge/clauses/words.toml explains them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from fractions import Fraction

from guide.authoring.towns.drafts.proposals import Draft, Proposal
from guide.law.wording.numbers import Number, numbers_in
from knowledge.clauses import patterns

TAG = re.compile(r"<(\??)([a-z][a-z.=_-]*)>")
_HOURS = {"hour": Fraction(1), "day": Fraction(24), "business day": Fraction(24 * 7, 5)}


def clause_of(tag: str) -> str:
    return tag.partition(".")[0]


def figure_of(proposal: Proposal) -> Number:
    return numbers_in(proposal.figure or "")[0]


class Tags:
    def __init__(self, draft: Draft) -> None:
        self._found: dict[str, list[Proposal]] = {}
        for name in patterns().clauses:
            in_order = draft.standing(name)
            has_figure = patterns().clauses[name].figure
            self._found |= _tagged(name, sorted(in_order, key=_strictness) if has_figure else in_order)
            if name in draft.absent:
                self._found[f"{name}.absent"] = []
            if draft.is_settled(name) or len(draft.standing(name)) >= patterns().clauses[name].enough:
                self._found[f"{name}.whole"] = []

    def __contains__(self, tag: str) -> bool:
        return tag in self._found

    def proposals(self, tag: str) -> list[Proposal]:
        """In the order of citing: the strictest figure first, or else as in the text."""
        return self._found.get(tag, [])

    def only(self, proposal: Proposal) -> "Tags":
        """As if its clause had no other proposal."""
        narrowed = copy(self)
        narrowed._found = {
            tag: found
            for tag, found in self._found.items()
            if clause_of(tag) != proposal.clause or proposal in found
        }
        narrowed._found |= {tag: [proposal] for tag, found in narrowed._found.items() if proposal in found}
        return narrowed

    def filled(self, text: str) -> str:
        return TAG.sub(lambda tag: self._whether(tag[2]) if tag[1] else self._meaning(tag[2]), text)

    def _whether(self, tag: str) -> str:
        return "always" if tag in self else "never"

    def _meaning(self, tag: str) -> str:
        name, _, rest = tag.partition(".")
        clause, blank = patterns().clauses[name], clause_of(rest)
        found = sorted(self.proposals(tag if rest in clause.item else name), key=_strictness)
        if not found:
            return "never"
        if clause.figure and blank not in clause.blank:
            return str(figure_of(found[0]).amount if rest == "count" else figure_of(found[0]))
        if blank in clause.blank:
            chosen = found if rest.endswith(".any_of") else found[:1]
            means = [clause.blank[blank].choice[one.choices[blank]].means for one in chosen]
        else:
            means = [clause.item[one.item].means if one.item else clause.means for one in found]
        either = " or ".join(dict.fromkeys(means))
        return f"({either})" if re.search(r" (and|or) ", either) else either


def _tagged(name: str, proposals: list[Proposal]) -> dict[str, list[Proposal]]:
    found: defaultdict[str, list[Proposal]] = defaultdict(list)
    for one in proposals:
        for tag in _tags(one):
            found[tag].append(one)
        if any(_conflict(one, other) for other in proposals):
            found[f"{name}.conflict"].append(one)
    return dict(found)


def _tags(proposal: Proposal) -> Iterator[str]:
    for stem in (proposal.clause, *([f"{proposal.clause}.{proposal.item}"] if proposal.item else [])):
        yield stem
        yield from (f"{stem}.{blank}={choice}" for blank, choice in proposal.choices.items())


def _conflict(one: Proposal, other: Proposal) -> bool:
    """Two sums for different offenses do not conflict."""
    is_money = patterns().clauses[one.clause].figure == "money"
    return one.figure != other.figure and (not is_money or one.choices == other.choices)


def _strictness(proposal: Proposal) -> tuple[Fraction, list[int]]:
    """A shorter period or a larger amount comes first, and then the choices in their own order."""
    size = Fraction()
    if proposal.figure:
        kind, amount = figure_of(proposal)
        size = amount * _HOURS[kind] if kind in _HOURS else -amount
    blanks = patterns().clauses[proposal.clause].blank
    return size, [list(blank.choice).index(proposal.choices[name]) for name, blank in blanks.items()]
