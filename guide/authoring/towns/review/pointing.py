"""How a clerk points to a sentence, and fills a clause's blanks from it."""

import re
from collections.abc import Sequence

from guide.authoring.towns.drafts.proposals import Proposal
from guide.authoring.towns.review.steps import Dialog, Passage, Row, Step, again, pick
from guide.authoring.towns.town import Town
from guide.law.citations import label_of
from guide.law.wording.numbers import Number
from guide.law.wording.recognizing import Match, figure_marks, figures_of_kind, plain, read_as, read_figure
from guide.law.wording.sentences import Sentence
from knowledge.clauses import patterns

_MOST_SHOWN = 8
_EXAMPLES = {"period": "10 days, 3 business days or 24 hours", "years": "3 years", "money": "$500"}
_LONGEST_PERIOD = 999


def label(town: Town, provision: str) -> str:
    pack = town.law.pack
    return label_of(pack.place, pack.outline, provision)


def quoted(town: Town, proposal: Proposal) -> Passage:
    return Passage(label(town, proposal.provision), proposal.sentence, proposal.marks)


def point_to(town: Town, title: str, likely: Sequence[Sentence] = ()) -> Dialog[Sentence]:
    found, remark = list(likely), ""
    while True:
        shown = found[:_MOST_SHOWN]
        rows = tuple(Row(Passage(label(town, town.source.provision[one]), one.words)) for one in shown)
        question = "Which sentence says it?"
        hint = "Give its number from the list, or search" if rows else "Search"
        hint += " by section number or by a few of its words."
        step = Step(title, question, rows=rows, hint=hint, takes_text=True, is_aside=True, remark=remark)
        typed = yield step
        if typed.isdecimal() and 0 < int(typed) <= len(shown):
            return shown[int(typed) - 1]
        found = _search(town, typed)
        remark = "" if found else "No sentence has those words, and no section has that number."
        if len(found) > _MOST_SHOWN:
            remark = f"These are the first {_MOST_SHOWN} of {len(found)}. Add a word to narrow them."


def read(town: Town, name: str, item: str | None, sentence: Sentence) -> Dialog[Proposal]:
    """The pattern reads the blanks where it can. Otherwise they are asked."""
    if match := read_as(name, item, sentence):
        return town.source.proposal(match)
    clause = patterns().clauses[name]
    choices = {key: next(iter(blank.choice)) for key, blank in clause.blank.items()}
    figure = None
    if clause.figure:
        passage = Passage(label(town, town.source.provision[sentence]), sentence.words)
        figure = yield from _ask_figure(name, passage)
    marks = figure_marks(sentence.words, figure) if figure else ()
    proposal = town.source.proposal(Match(name, item, sentence, figure, choices, marks))
    return (yield from _ask_choices(town, proposal))


def fill_in(town: Town, proposal: Proposal) -> Dialog[Proposal]:
    if proposal.figure:
        figure = yield from _ask_figure(proposal.clause, quoted(town, proposal))
        marks = figure_marks(proposal.sentence, figure)
        proposal = proposal.model_copy(update={"figure": str(figure), "marks": marks})
    return (yield from _ask_choices(town, proposal.model_copy(update={"state": "proposed"})))


def _ask_choices(town: Town, proposal: Proposal) -> Dialog[Proposal]:
    clause, choices = patterns().clauses[proposal.clause], {}
    title = clause.item[proposal.item].label.capitalize() if proposal.item else clause.title
    for name, blank in clause.blank.items():
        rows = [Passage(choice.label) for choice in blank.choice.values()]
        chosen = yield from pick(title, blank.question, rows, [quoted(town, proposal)])
        choices[name] = list(blank.choice)[chosen]
    return proposal.model_copy(update={"choices": choices})


def _ask_figure(name: str, passage: Passage) -> Dialog[Number]:
    """A figure must be the sentence's own, unless the sentence has none that can be read."""
    clause = patterns().clauses[name]
    kind = clause.figure or ""
    hint = f"Type it with its unit, such as {_EXAMPLES[kind]}."
    step = Step(clause.title, "What figure does it give?", (), (passage,), (), hint, True, is_aside=True)
    stated = figures_of_kind(passage.text, kind)
    while True:
        figure = read_figure((yield step), kind)
        if not figure or (kind != "money" and figure.amount > _LONGEST_PERIOD):
            step = again(step, "That is not one figure with its unit.")
        elif stated and figure not in stated:
            step = again(step, f"This sentence says {' and '.join(map(str, stated))}, not {figure}.")
        else:
            return figure


def _search(town: Town, typed: str) -> list[Sentence]:
    def path(ref: str) -> list[str]:
        return re.findall(r"\d+|[a-z]+", re.sub(r"^\W*(sec(tion)?\b)?", "", ref.casefold()))

    provisions, wanted = town.law.pack.outline.provision, path(typed)
    numbered = [
        one
        for one, name in town.source.provision.items()
        if wanted and path(provisions[name].ref or "")[: len(wanted)] == wanted
    ]
    words = plain(typed).split()
    return numbered or [
        one for one in town.source.sentences if all(word in plain(one.words) for word in words)
    ]
