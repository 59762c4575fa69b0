"""The pages that open and close a review: the names, what was not found, what was not taken, the samples."""

from datetime import date

from guide.authoring.towns import particulars
from guide.authoring.towns.drafts.proposals import Mention
from guide.authoring.towns.review import clauses
from guide.authoring.towns.review.clauses import SKIP, YES
from guide.authoring.towns.review.pointing import label, read
from guide.authoring.towns.review.steps import Dialog, Passage, Reply, Row, Step, pick
from guide.authoring.towns.town import Town
from guide.conversation.intake import ask
from guide.law.wording.recognizing import Span, loose_ends
from guide.law.wording.sentences import Sentence
from knowledge.clauses import Sample, patterns
from knowledge.vocabulary import vocabulary

_NAMES = {
    "name": "Everyday name",
    "government": "Full name",
    "state": "State",
    "chapter": "Chapter",
    "office": "Whom to ask",
    "contact": "Phone or address",
}
_ALL_ABSENT = Reply("yes", "the text has none of these")
_NONE_MATTERS = Reply("yes", "leave them to search")
_FINISH = Reply("yes", "finish the review")
_CHANGE = Reply("change", "go back to a clause")
_ADD = Reply("add", "add a sentence to a clause")


def names(town: Town) -> Dialog[None]:
    while True:
        place = town.law.place
        rows = tuple(Row(Passage(title, getattr(place, key) or "not given")) for key, title in _NAMES.items())
        hint = "Give a number to correct that line."
        reply = yield Step("Names", "Are these right?", (YES, SKIP), (), rows, hint)
        if not reply.isdecimal():
            town.save(town.draft.but(names_confirmed=reply == YES.word))
            return
        key = list(_NAMES)[int(reply) - 1]
        typed = yield Step(_NAMES[key], "What should it be?", takes_text=True, is_aside=True)
        particulars.correct(town.law.pack, particulars.Particulars(**{key: typed}))


def not_found(town: Town) -> Dialog[None]:
    every = patterns().clauses
    while missing := [
        name for name in town.draft.unsettled() if not every[name].item and not town.draft.standing(name)
    ]:
        rows = tuple(Row(Passage(every[name].title)) for name in missing)
        question = "Is it right that the text has none of these?"
        hint = "If it has one, give that number and point to the sentence."
        reply = yield Step("Clauses that were not found", question, (_ALL_ABSENT, SKIP), (), rows, hint)
        if reply == SKIP.word:
            return
        if reply == _ALL_ABSENT.word:
            town.save(town.draft.but(absent=(*town.draft.absent, *missing)))
        else:
            yield from clauses.add(town, missing[int(reply) - 1])


def not_taken(town: Town) -> Dialog[None]:
    while True:
        left = [(one, marks) for one in town.source.sentences if (marks := _unread(town, one))]
        if not left:
            return
        rows = tuple(
            Row(Passage(label(town, town.source.provision[one]), one.words, marks)) for one, marks in left
        )
        question = "No rule was written from these bans, periods and sums. Can they be left so?"
        hint = "If one should change an answer, give its number."
        reply = yield Step("What no pattern took", question, (_NONE_MATTERS,), (), rows, hint)
        if not reply.isdecimal():
            return
        yield from _put_to_use(town, left[int(reply) - 1][0])


def samples(town: Town, today: date) -> Dialog[None]:
    every = patterns().clauses
    while True:
        passages = tuple(_answered(town, sample, today) for sample in patterns().common.sample)
        question = "Are these the answers that your office would give?"
        reply = yield Step("Sample answers", question, (_FINISH, _CHANGE, _ADD), passages)
        if reply == _FINISH.word:
            town.save(town.draft.but(finished=not town.draft.unsettled()))
            return
        titles = [Passage(clause.title) for clause in every.values()]
        name = list(every)[(yield from pick("Sample answers", "Which clause?", titles))]
        adding = reply == _ADD.word and not every[name].item
        yield from clauses.add(town, name) if adding else clauses.ask_about(town, name)


def _unread(town: Town, sentence: Sentence) -> tuple[Span, ...]:
    """A sentence that gave one figure may hold another that nothing took."""
    if any(one.sentence == sentence.words for one in town.draft.mentions):
        return ()
    taken = [one for one in town.draft.standing() if one.sentence == sentence.words]
    read_already = [span for one in taken if one.figure for span in one.marks]
    return tuple(
        (start, end)
        for start, end in loose_ends(sentence, bans=not taken)
        if not any(start < last and first < end for first, last in read_already)
    )


def _put_to_use(town: Town, sentence: Sentence) -> Dialog[None]:
    every, provision = patterns().clauses, town.source.provision[sentence]
    title, passages = "What no pattern took", [Passage(label(town, provision), sentence.words)]
    rows = ["None of these, but point it out on some answers", *(clause.title for clause in every.values())]
    chosen = yield from pick(title, "Which clause is it?", list(map(Passage, rows)), passages)
    if not chosen:
        topics = list(patterns().topics)
        questions = [Passage(vocabulary().topics[topic].title) for topic in topics]
        topic = topics[(yield from pick(title, "On the answers to which question?", questions, passages))]
        mention = Mention(topic=topic, provision=provision, sentence=sentence.words)
        town.save(town.draft.but(mentions=(*town.draft.mentions, mention)))
        return
    name, item = list(every)[chosen - 1], None
    if items := every[name].item:
        labels = [Passage(one.label) for one in items.values()]
        item = list(items)[(yield from pick(every[name].title, "Which one?", labels, passages))]
    proposal = clauses.keep(town, None, (yield from read(town, name, item, sentence)))
    yield from clauses.ask_about(town, name) if item else clauses.confirm(town, proposal)


def _answered(town: Town, sample: Sample, today: date) -> Passage:
    answer = ask(place=town.id, topic=sample.topic, facts=sample.facts, today=today)
    sections = ", ".join(dict.fromkeys(one.label for one in answer.citations if one.deciding))
    text = " ".join(filter(None, (answer.headline, sections)))
    return Passage(sample.question, text, ((0, len(answer.headline or "")),))
