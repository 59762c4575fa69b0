"""What the router learns from: marked messages, and the labelled sets of tests/cases."""

import json
import re
from datetime import date
from difflib import SequenceMatcher
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from guide.language.story import read_story
from knowledge.lexicon import lexicon
from knowledge.router import Vector
from knowledge.vocabulary import vocabulary

HERE = Path(__file__).parent
CASES = HERE.parent / "cases"
TODAY = date(2027, 3, 10)
MARK = re.compile(r"\{([\w+=]+): ?([^{}]*)\}")
FLAGS = ("danger", "notice")
SUBJECTS = {name: topic.subject for name, topic in vocabulary().topics.items()}
SUBJECTS |= {"permit": "project", "report": "hazardous", "notice": "event", "definition": None}
UNSTATED = "unknown"


class Example(NamedTuple):
    model: str
    vector: Vector
    label: str


def lines(folder, pattern):
    return [
        line
        for path in sorted(folder.glob(pattern))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


def from_marks():
    for line in lines(HERE / "marked", "*.tsv"):
        role, _, marked = line.partition("\t")
        marked = marked.replace("\\n", "\n")
        story = read_story(MARK.sub(r"\2", marked), TODAY)
        yield from _examples(story, _marks_by_clause(story, marked), role)


def from_openings():
    """A short message has one question, which its last asking clause stands for."""
    probes = [
        one for one in map(json.loads, lines(CASES, "probes.jsonl")) if "topics" in one and "after" not in one
    ]
    for case in [*map(json.loads, lines(CASES, "openings-set-*.jsonl")), *probes]:
        story = read_story(case["text"], TODAY)
        topics = case.get("topics") or (case["topic"] if isinstance(case["topic"], list) else [case["topic"]])
        topic = topics[0] or "outside"
        asking = [index for index, clause in enumerate(story.clauses) if clause.standing == "asked"]
        index = asking[-1] if asking else len(story.clauses) - 1
        yield Example("asks", story.features.clause(index), "yes")
        yield Example("scope", story.features.story, "outside" if topic == "outside" else "within")
        yield from _of_a_question(story, index, topic, case.get("facts", {}).get(SUBJECTS.get(topic)))
        if topic not in ("spill", "report"):
            yield Example("danger", story.features.in_context(index), "no")
            yield Example("emergency", story.features.story, "no")
        if topic not in ("deadline", "penalty", "enforcement"):
            yield Example("notice", story.features.in_context(index), "no")


def from_later_turns():
    """A correction or an added fact asks nothing, however like a question's its words are."""
    for case in map(json.loads, lines(CASES, "probes.jsonl")):
        if "after" in case and len(case.get("topics", ())) == 1:
            story, (topic,) = read_story(case["text"], TODAY), case["topics"]
            yield Example("asks", story.features.clause(0), "yes" if topic else "no")
            yield from _of_a_question(story, 0, topic, None) if topic else ()


def from_replies():
    """A bare date, size or yes raises no alarm."""
    for case in map(json.loads, lines(CASES, "replies.jsonl") + lines(CASES, "replies-set-1*.jsonl")):
        story = read_story(case["text"], TODAY)
        if story.clauses and case["fact"] not in ("hazardous", "substance", "polluted"):
            yield Example("danger", story.features.in_context(0), "no")
            yield Example("emergency", story.features.story, "no")


def from_terms():
    """To ask what a word means is no question on the word's own topic."""
    forms = cycle(
        ("what does {} mean", "define {}", "what is the meaning of {}", "what does the term {} mean?")
    )
    for term in (*lexicon().classes["trade_word"], *vocabulary().glossary):
        story = read_story(next(forms).format(term), TODAY)
        yield Example("topic", story.features.for_its_topic(0), "definition")


def from_stories(chances):
    """These label whole stories, so each question goes to the clause that `chances` likes best."""
    for case in map(json.loads, lines(CASES, "stories-set-*.jsonl")):
        story = read_story(case["text"], TODAY)
        scores = [chances(story, index) for index in range(len(story.clauses))]
        if case.get("urgent") is not None:
            yield Example("emergency", story.features.story, "yes" if case["urgent"] else "no")
        yield Example("role", story.features.story, case["role"])
        yield Example("scope", story.features.story, "within" if case["asks"] else "outside")
        for ask in case["asks"] or [{"topic": ["outside"], "facts": {}}]:
            pairs = (
                (score[topic], index, topic) for index, score in enumerate(scores) for topic in ask["topic"]
            )
            _, index, topic = max(pairs)
            subject = ask["facts"].get(SUBJECTS.get(topic))
            if topic != "deadline" or len(case["asks"]) == 1:
                yield from _of_a_question(story, index, topic, subject)
        if case.get("urgent") is False:
            yield from (Example("danger", story.features.in_context(at), "no") for at in range(len(scores)))


def _examples(story, marks, role):
    features, everywhere = story.features, {name for own in marks for name in own}
    yield Example("emergency", features.story, "yes" if "danger" in everywhere else "no")
    yield Example("role", features.story, role)
    yield Example("scope", features.story, "outside" if everywhere == {"outside"} else "within")
    for index, own in enumerate(marks):
        yield Example("asks", features.clause(index), "yes" if own.keys() - FLAGS else "no")
        for name, subject in own.items():
            yield from _of_a_question(story, index, name, subject)
        for flag in FLAGS:
            # The other clauses of such a story often show it too, unmarked.
            if flag in own or flag not in everywhere:
                yield Example(flag, features.in_context(index), "yes" if flag in own else "no")


def _of_a_question(story, index, topic, subject):
    vector = story.features.in_context(index)
    if topic not in FLAGS:
        yield Example("topic", story.features.for_its_topic(index), topic)
    if fact := SUBJECTS.get(topic):
        known = subject in vocabulary().facts[fact].options
        yield Example("subject", vector, f"{fact}={subject if known else UNSTATED}")


def _marks_by_clause(story, marked):
    """A clause takes a mark that covers most of it, or most of which it covers."""
    texts = [one.text for one in story.passage.words]
    marks = [{} for _ in story.clauses]
    for names, words in MARK.findall(marked):
        own = [one.text for one in read_story(words, TODAY).passage.words]
        block = SequenceMatcher(None, texts, own, autojunk=False).find_longest_match()
        covered = set(range(block.a - block.b, block.a - block.b + len(own)))
        for clause, held in zip(story.clauses, marks, strict=True):
            if 2 * len(covered.intersection(clause.span)) >= min(len(covered), len(clause.span)):
                held.update(name.partition("=")[::2] for name in names.split("+"))
    return marks
