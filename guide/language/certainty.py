"""Whether a reading is sure. Ways to hedge have no end, so it is sure only when no word is left over."""

from collections.abc import Iterable, Sequence, Set
from itertools import chain, pairwise

from grammar.words import BREAKS, STOPS
from guide.language.figures import traits
from guide.language.passage import Passage, Statement
from knowledge.lexicon import IGNORE, REPLIES, SAYS
from knowledge.vocabulary import Fact, vocabulary

STANCES = ("yes", "no", "echo", "ignorance", "hedge", "no_stance")


def left_in_reply(fact: Fact, passage: Passage, agreeing: Iterable[Statement]) -> int:
    """How many words are neither the reply's stance, nor a phrase that agrees with it, nor harmless."""
    stating = {at for one in agreeing for at in one.at}
    return _left_over(fact, passage, stating, passage.covered(*STANCES, "harmless_noun"), fact.question)


def is_plain_figure(fact: Fact, passage: Passage, position: int, told_apart: Set[int]) -> bool:
    """The same for an amount or a date. `told_apart` are the figures known to be something else."""
    own = [one for one in passage.matches("fact", fact.name) if one.meaning.value != IGNORE]
    stating = {position, *(at for one in own for at in one.at)}
    accounted = passage.covered("about_a_date" if fact.kind == "date" else "about_a_figure") | told_apart
    for part in parts(passage):
        if position not in part and not told_apart.isdisjoint(part):
            stating.update(part)
    if told_apart:
        stating |= passage.covered("contrast")
        accounted.update(
            *(one.at for one in passage.found if one.meaning.kind == "fact" and told_apart & {*one.at})
        )
    return not _left_over(fact, passage, stating, accounted, f"{fact.question} {fact.noun} {fact.label}")


def is_asserted(fact: Fact, passage: Passage, agreeing: Sequence[Statement]) -> bool:
    """Whether a message plainly says so in some part, and takes none of it back afterwards."""
    stating = {at for one in agreeing for at in one.at}
    accounted = _side_remarks(fact, passage) | passage.covered("harmless_noun")
    questions = {match.at[0] for match in passage.matches("marker", "opens_question")}
    copulas = questions - passage.covered("permission")
    every = parts(passage)

    def is_plain(part: range) -> bool:
        return not _left_over(fact, passage.within(part), stating, accounted, f"{fact.question} {fact.label}")

    for one in reversed(agreeing):
        own = [part for part in every if not set(part).isdisjoint(one.at)]
        if not own or not all(map(is_plain, own)) or own[0].start in copulas - {one.at[0]}:
            continue
        sentence = _sentence_of(passage, one.at[0])
        asked = any(
            at in questions for at in range(one.at[0] - _since_a_break(passage, one.at[0]), one.at[0])
        )
        if (asked and len(one.at) > 2 and one.value == "yes") or (
            passage.words[sentence[-1]].text == "?" and passage.within(sentence).marked("checking")
        ):
            continue
        later = [part for part in every if part.start > own[-1].start]
        mentions = {at for match in passage.matches("about", fact.name) for at in match.at}
        qualifying = [part for part in later if not mentions.isdisjoint(part)]
        qualifying += [part for part in later[:1] if passage.within(part).marked("qualifier", "hedge")]
        return all(map(is_plain, qualifying))
    return False


def is_unopposed(passage: Passage, statements: Sequence[Statement]) -> bool:
    """Whether it is said outright, with no word for the other answer and no hedge beside it."""
    if len({one.value for one in statements}) > 1:
        return False
    every = parts(passage)
    for one in (one for one in statements if one.rank >= SAYS):
        first = next(index for index, part in enumerate(every) if one.at[0] in part)
        own, following = passage.within(every[first]), passage.within(chain(*every[first : first + 2]))
        if not own.marked("supposed", "hearsay") and not following.marked("hedge", "ignorance"):
            return True
    return False


def is_safe(fact: Fact, value: str) -> bool:
    return value in traits(fact).safe


def parts(passage: Passage) -> list[range]:
    """The stretches between commas and joining words. A verb of sending ends one: "drain | clean water"."""
    positions = sorted(passage.positions)
    starts = {at + 1 for at in positions if passage.words[at].text in BREAKS}
    starts |= {match.at[0] for match in passage.marked("new_part")}
    starts |= {match.at[0] for match in passage.marked("opens_question")}
    starts |= {match.at[-1] + 1 for match in passage.marked("ends_part")}
    edges = sorted(starts | {positions[0], positions[-1] + 1}) if positions else []
    return [range(start, stop) for start, stop in pairwise(edges)]


def _sentence_of(passage: Passage, position: int) -> range:
    stops = [at + 1 for at, one in enumerate(passage.words) if one.text in STOPS]
    start = max((at for at in stops if at <= position), default=0)
    return range(start, min((at for at in stops if at > position), default=len(passage.words)))


def _since_a_break(passage: Passage, position: int) -> int:
    before = [one.text for one in reversed(passage.words[:position])]
    return next((count for count, text in enumerate(before) if text in (*BREAKS, "and", "but")), position)


def _side_remarks(fact: Fact, passage: Passage) -> set[int]:
    """The words that name the thing spoken of, or where it goes. They are read in their own right."""
    naming = (one for one in passage.found if one.meaning.kind == "fact" and one.meaning.rank > REPLIES)
    facts = vocabulary().facts
    return {
        at
        for (_kind, name, value, _rank), words in naming
        if name != fact.name and value in facts[name].choices
        for at in words
    }


def _left_over(
    fact: Fact, passage: Passage, stating: Set[int], accounted: Set[int], question: str = ""
) -> int:
    """A word that names the fact, looks ahead or makes an exception is accounted for only by `stating` it."""
    telling = {at for match in passage.matches("about", fact.name) for at in match.at}
    telling |= passage.covered("reservation", *["not_yet_so"] * bool(fact.options))
    times = (
        {at for at in passage.figures if passage.words[at].text in ("#date", "#days")}
        if fact.options
        else set()
    )
    harmless = stating | accounted | passage.covered("neutral") | times
    return len(telling - stating) + len(passage.unexplained(harmless | telling, question))
