"""Asks about one clause: each of its sentences in turn, or its checklist."""

from guide.authoring.towns.drafts.proposals import Proposal, State
from guide.authoring.towns.review.pointing import fill_in, label, point_to, quoted, read
from guide.authoring.towns.review.steps import Dialog, Passage, Reply, Row, Step, pick
from guide.authoring.towns.town import Town
from knowledge.clauses import patterns

YES = Reply("yes", "that is right")
SKIP = Reply("skip", "decide later")
_NO = Reply("no", "this sentence is not that clause")
_CHANGE = Reply("change", "right sentence, wrong details")
_OTHER = Reply("other", "point to another sentence instead")
_TERMS = Reply("change", "the terms of a ticked one")
_MOST_QUOTED = 3


def ask_about(town: Town, name: str) -> Dialog[None]:
    if patterns().clauses[name].item:
        yield from _checklist(town, name)
        return
    every = [one for one in town.draft.proposals if one.clause == name]
    if not every:
        yield from add(town, name)
    for proposal in [one for one in every if one.state == "proposed"] or every:
        yield from confirm(town, proposal)


def add(town: Town, name: str) -> Dialog[None]:
    sentence = yield from point_to(town, patterns().clauses[name].title)
    yield from confirm(town, keep(town, None, (yield from read(town, name, None, sentence))))


def confirm(town: Town, proposal: Proposal) -> Dialog[None]:
    clause = patterns().clauses[proposal.clause]
    replies = (YES, _NO, *[_CHANGE] * bool(clause.figure or clause.blank), _OTHER, SKIP)
    while True:
        labels = {key: clause.blank[key].choice[choice].label for key, choice in proposal.choices.items()}
        question = clause.question.format(figure=proposal.figure, **labels)
        reply = yield Step(clause.title, question, replies, (*_lead_in(proposal), quoted(town, proposal)))
        if reply == _CHANGE.word:
            proposal = keep(town, proposal, (yield from fill_in(town, proposal)))
        elif reply == _OTHER.word:
            sentence = yield from point_to(town, clause.title)
            proposal = keep(town, proposal, (yield from read(town, proposal.clause, None, sentence)))
        else:
            if reply != SKIP.word:
                keep(town, proposal, _as(proposal, "confirmed" if reply == YES.word else "rejected"))
            return


def keep(town: Town, old: Proposal | None, new: Proposal) -> Proposal:
    town.save(town.draft.replacing(old, new))
    return new


def _checklist(town: Town, name: str) -> Dialog[None]:
    clause = patterns().clauses[name]
    while True:
        ticked = town.draft.standing(name)
        passages = _quotations(town, ticked)
        rows = tuple(_row(town, name, item, with_words=not passages) for item in clause.item)
        replies = (YES, *[_TERMS] * bool(clause.blank and ticked), SKIP)
        hint = f"Give a number, from 1 to {len(rows)}, to tick or untick that line."
        question = clause.question if ticked else "The guide found none of these. Is that right?"
        reply = yield Step(clause.title, question, replies, passages, rows, hint)
        if reply.isdecimal():
            yield from _toggle(town, name, list(clause.item)[int(reply) - 1])
        elif reply == _TERMS.word:
            labels = [Passage(clause.item[one.item or ""].label) for one in ticked]
            chosen = ticked[(yield from pick(clause.title, "Which one?", labels))]
            keep(town, chosen, (yield from fill_in(town, chosen)))
        else:
            if reply == YES.word:
                settled = tuple(
                    _as(one, "confirmed") if one in ticked else one for one in town.draft.proposals
                )
                absent = town.draft.absent if ticked else (*town.draft.absent, name)
                town.save(town.draft.but(proposals=settled, absent=absent))
            return


def _toggle(town: Town, name: str, item: str) -> Dialog[None]:
    known = [one for one in town.draft.proposals if (one.clause, one.item) == (name, item)]
    ticked = [one for one in known if one.state != "rejected"]
    for one in ticked or known:
        keep(town, one, _as(one, "rejected" if ticked else "proposed"))
    if not known:
        listing = {one.sentence for one in town.draft.standing(name)}
        likely = [one for one in town.source.sentences if one.words in listing]
        title = patterns().clauses[name].item[item].label.capitalize()
        sentence = yield from point_to(town, title, likely if len(likely) <= _MOST_QUOTED else ())
        keep(town, None, (yield from read(town, name, item, sentence)))


def _quotations(town: Town, ticked: list[Proposal]) -> tuple[Passage, ...]:
    """The list's own sentences, where they are few. Otherwise each line quotes a few words."""
    passages: dict[str, Passage] = {}
    for one in ticked:
        earlier = passages.get(one.sentence, Passage(""))
        passages[one.sentence] = quoted(town, one)._replace(marks=earlier.marks + one.marks)
    return (*_lead_in(ticked[0]), *passages.values()) if 0 < len(passages) <= _MOST_QUOTED else ()


def _row(town: Town, name: str, item: str, with_words: bool) -> Row:
    clause = patterns().clauses[name]
    ticked = [one for one in town.draft.standing(name) if one.item == item]
    if not ticked:
        return Row(Passage(clause.item[item].label), False)
    chosen = (clause.blank[key].choice[choice] for one in ticked for key, choice in one.choices.items())
    title = ", ".join([clause.item[item].label, *(choice.label for choice in chosen if choice.find)])
    if not with_words:
        return Row(Passage(title), True)
    where = f"{title}. {label(town, ticked[0].provision)}"
    return Row(quoted(town, ticked[0]).excerpt()._replace(label=where), True)


def _lead_in(proposal: Proposal) -> list[Passage]:
    return [Passage("Under", lead) for lead in proposal.lead_ins[-1:] if lead.endswith((":", " means"))]


def _as(proposal: Proposal, state: State) -> Proposal:
    return proposal.model_copy(update={"state": state})
