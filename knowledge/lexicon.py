"""Everyday words for facts and topics: the schema of knowledge/lexicon/*.toml, and its loader."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import BeforeValidator

from grammar.amounts import AMOUNT_WORDS
from grammar.cache import cached
from grammar.dates import DATE_WORDS
from grammar.phrases import Phrases
from grammar.spelling import Speller
from grammar.values import NONE, UNKNOWN
from grammar.words import spelled
from grammar.yes_no import Negation
from knowledge.files import DATA, DataError, Record, load
from knowledge.vocabulary import Fact, vocabulary, vocabulary_sources

FOLDER = DATA / "lexicon"

IGNORE = "ignore"
"""In place of a value: words that only look as if they stated the fact."""
DOUBT = "doubt"
"""In place of a value: words that fit more than one."""
STATED = "stated"
"""In place of a value: the amount or date inside the phrase."""
ASIDE = "aside"
"""In place of a value: the amount or date inside the phrase is something else, such as a due date."""

SETTLES, SAYS, SUGGESTS, REPLIES = 3, 2, 1, 0


def _listed(text: object) -> object:
    if not isinstance(text, str):
        return text
    return tuple(one.strip() for one in text.replace("\n", ",").split(",") if one.strip())


Listed: TypeAlias = Annotated[tuple[str, ...], BeforeValidator(_listed)]
"""Written as one string, with commas or line ends between the items."""


class FactWords(Record):
    """Phrases by value, in four ranks. A higher rank wins; two values in one rank are a doubt."""

    settles: dict[str, Listed] = {}
    says: dict[str, Listed] = {}
    suggests: dict[str, Listed] = {}
    replies: dict[str, Listed] = {}
    """Words that count only in a reply to this fact's own question."""
    mildest: Listed = ()
    """The choices that the law goes easy on, the mildest first. One never hides a stricter one beside it."""
    besides: dict[str, Listed] = {}
    """Words that state nothing alone, but put a milder choice in doubt: "widen" beside "repave"."""
    safe: Listed = ()
    """The answers to a yes/no fact that never ease a ruling. Any other needs all its words accounted for."""
    lifts_bans: bool = False
    """Whether a message must account for them too, and not only a reply."""
    about: Listed = ()
    """Words that speak of the fact and state nothing. Their clause, too, must be accounted for."""
    local: bool = False
    """Whether only the clauses around the question state it, since its words are common in background."""
    stops_clocks: bool = False
    """Whether it can take a deadline away, so that only a phrase that settles it counts beside one."""
    like: str | None = None
    """A fact whose words serve for this one too, in a reply."""
    doubt: str = ""
    """What to say when the words fit more than one value."""
    doubtful: Listed = ()
    """The choices to offer then."""
    unit: Literal["days", "gallons", "ordinal"] | None = None
    """What a count counts, where people say it with a unit."""
    presupposed: bool = False
    """Whether a denied verb leaves it standing, as the pool in "didn't test the pool"."""
    past: bool = False
    """Whether a date has nearly always gone by."""
    upcoming: bool = False
    """Whether a reply with no year means the next such day."""


class TopicWords(Record):
    follow_ups: Listed = ()
    """Words too short to open a conversation, which are enough in a later turn: "by when?"."""
    after: dict[str, Listed] = {}
    """Follow-ups that count only after the topic or the event named: "how much?" after a permit."""
    also_reads: Listed = ()
    """Facts worth recording beyond those that the topic asks."""


class Dating(Record):
    """Which of a story's dates are these events'."""

    events: Listed
    things: Listed = ()
    acts: dict[str, Listed]
    """For each date, the acts that give it, the surest first."""
    asks: Listed = ()
    """How people ask for the deadline that runs from it."""
    unsure: Listed = ()
    guess: bool = True
    follows: Listed = ()
    ahead: bool = False
    """Whether people ask before the event, and not after it."""


class LexiconFile(Record):
    classes: dict[str, Listed] = {}
    markers: dict[str, Listed] = {}
    spellings: dict[str, Listed] = {}
    real_words: str = ""
    fact: dict[str, FactWords] = {}
    topic: dict[str, TopicWords] = {}
    outside: dict[str, Listed] = {}
    proposed: dict[str, Listed] = {}
    acts: dict[str, Listed] = {}
    things: dict[str, Listed] = {}
    dating: tuple[Dating, ...] = ()


class Cue(NamedTuple):
    """What a phrase means."""

    kind: Literal[
        "fact", "besides", "about", "follow_up", "outside", "proposed", "marker", "act", "thing", "asks"
    ]
    name: str
    value: str = ""
    """A fact's value, or the topic that a follow-up must come after."""
    rank: int = 0


class FactTraits(NamedTuple):
    like: str | None = None
    doubt: str = ""
    unit: str | None = None
    past: bool = False
    safe: tuple[str, ...] = ()
    about: tuple[str, ...] = ()
    doubtful: tuple[str, ...] = ()
    lifts_bans: bool = False
    stops_clocks: bool = False
    local: bool = False
    presupposed: bool = False
    upcoming: bool = False
    mildest: tuple[str, ...] = ()


class Lexicon(NamedTuple):
    phrases: Phrases[Cue]
    speller: Speller
    negation: Negation
    classes: dict[str, tuple[str, ...]]
    facts: dict[str, FactTraits]
    reads: dict[str, frozenset[str]]
    """For each topic, the facts worth recording."""
    date_phrases: Phrases[Cue]
    """The acts and things, which are looked for only where there is a date or a notice."""
    dating: dict[str, Dating]


@cache
def lexicon() -> Lexicon:
    sources = [*vocabulary_sources(), FOLDER]
    return cached("lexicon", sources, lambda: read_lexicon(FOLDER))


def read_lexicon(folder: Path) -> Lexicon:
    files = {path: load(LexiconFile, path) for path in sorted(folder.glob("*.toml"))}
    faults = [f"{path}: {fault}" for path, file in files.items() for fault in _faults(file)]
    if faults := [*faults, *_repeats(files)]:
        raise DataError("\n".join(faults))
    classes = {name: words for file in files.values() for name, words in file.classes.items()}
    entries = [entry for file in files.values() for entry in _entries(file)]
    entries += [entry for fact in vocabulary().facts.values() for entry in _own_words(fact)]
    try:
        phrases = Phrases(entries, classes)
        date_phrases = Phrases((one for file in files.values() for one in _date_entries(file)), classes)
    except ValueError as error:
        raise DataError(f"{folder}: {error}") from None
    usual = {
        slip: right for file in files.values() for right, slips in file.spellings.items() for slip in slips
    }
    plain = {part for words in classes.values() for one in words for part in one.split()}
    real = [one for file in files.values() for one in file.real_words.split()]
    topics = {name: words for file in files.values() for name, words in file.topic.items()}
    return Lexicon(
        phrases,
        Speller(phrases.words | date_phrases.words | plain | AMOUNT_WORDS | DATE_WORDS, real, usual),
        Negation(*(frozenset(classes[name]) for name in ("not", "barrier", "light"))),
        classes,
        {name: _traits(words) for file in files.values() for name, words in file.fact.items()},
        {
            name: frozenset((*topic.facts, *topics.get(name, TopicWords()).also_reads))
            for name, topic in vocabulary().topics.items()
        },
        date_phrases,
        {event: table for file in files.values() for table in file.dating for event in table.events},
    )


def _traits(words: FactWords) -> FactTraits:
    return FactTraits(*(getattr(words, name) for name in FactTraits._fields))


def _repeats(files: dict[Path, LexiconFile]) -> Iterator[str]:
    first: dict[tuple[str, str], Path] = {}
    for path, file in files.items():
        for table in ("classes", "fact", "topic"):
            for name in getattr(file, table):
                if first.setdefault((table, name), path) != path:
                    yield f"{path}: {table} {name}: it is also in {first[table, name].name}"


def _ranks(words: FactWords) -> dict[int, dict[str, tuple[str, ...]]]:
    return {SETTLES: words.settles, SAYS: words.says, SUGGESTS: words.suggests, REPLIES: words.replies}


def _entries(file: LexiconFile) -> Iterator[tuple[str, Cue]]:
    lists = [
        *((phrases, Cue("marker", name)) for name, phrases in file.markers.items()),
        *((words.about, Cue("about", name)) for name, words in file.fact.items()),
        *(
            (phrases, Cue("besides", name, value))
            for name, words in file.fact.items()
            for value, phrases in words.besides.items()
        ),
        *(
            (phrases, Cue("follow_up", name, before))
            for name, words in file.topic.items()
            for before, phrases in {"": words.follow_ups, **words.after}.items()
        ),
        *((phrases, Cue("outside", name)) for name, phrases in file.outside.items()),
        *((phrases, Cue("proposed", name)) for name, phrases in file.proposed.items()),
        *(
            (phrases, Cue("fact", name, value, rank))
            for name, words in file.fact.items()
            for rank, values in _ranks(words).items()
            for value, phrases in values.items()
        ),
    ]
    return ((phrase, cue) for phrases, cue in lists for phrase in phrases)


def _date_entries(file: LexiconFile) -> Iterator[tuple[str, Cue]]:
    yield from ((phrase, Cue("act", name)) for name, phrases in file.acts.items() for phrase in phrases)
    yield from ((phrase, Cue("thing", name)) for name, phrases in file.things.items() for phrase in phrases)
    for table in file.dating:
        yield from ((phrase, Cue("asks", event)) for event in table.events for phrase in table.asks)


def _own_words(fact: Fact) -> Iterator[tuple[str, Cue]]:
    """A choice's name and label always serve as a reply. A lone letter is too like a word."""
    if fact.kind == "yes_no":
        yield from ((spelled(fact.stated(one)), Cue("fact", fact.name, one, REPLIES)) for one in fact.options)
    for name, label in fact.choices.items():
        for words in {spelled(name.replace("_", " ")), spelled(label)}:
            if len(words) > 1:
                yield words, Cue("fact", fact.name, name, REPLIES)


def _faults(file: LexiconFile) -> Iterator[str]:
    facts, topics = vocabulary().facts, vocabulary().topics
    for name, words in file.fact.items():
        if name not in facts or (words.like and words.like not in facts):
            yield f"fact {name}: there is no such fact"
            continue
        allowed = {IGNORE, DOUBT, UNKNOWN, *(facts[name].options or (STATED, ASIDE, NONE, *facts))}
        used = {*words.mildest, *words.safe, *words.doubtful, *words.besides}.union(*_ranks(words).values())
        for value in used - allowed:
            if facts[name].options or not value[0].isdigit():
                yield f"fact {name}: it has no value {value!r}"
    for table in file.dating:
        acts = {act for order in table.acts.values() for equals in order for act in equals.split("|")}
        for unknown in (acts - file.acts.keys()) | ({*table.things} - file.things.keys()):
            yield f"dating {table.events[0]}: there is no act or thing {unknown!r}"
    for name, topic in file.topic.items():
        for unknown in {name, *topic.after} - topics.keys() - facts["event"].choices.keys():
            yield f"topic {unknown}: there is no such topic"
        for unknown in set(topic.also_reads) - facts.keys():
            yield f"topic {name}: there is no fact {unknown!r}"
