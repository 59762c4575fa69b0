"""Writes the ordinary rule files that a draft's proposals yield."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grammar.expressions import ALWAYS, Condition
from grammar.values import Value
from guide.authoring.towns.drafts.conditions import NEVER, as_text, simplified
from guide.authoring.towns.drafts.proposals import Draft
from guide.authoring.towns.drafts.tags import TAG, Tags, clause_of, figure_of
from guide.authoring.towns.writing import file_text
from guide.law.wording.numbers import numbers_in
from guide.rules.rulebook import Rulebook
from knowledge.clauses import Template, patterns
from knowledge.files import validated
from knowledge.packs import DRAFTED, TopicRules
from knowledge.rules import RuleFile
from knowledge.vocabulary import vocabulary

_REMARK = "The review writes this file afresh at each decision. Put rules of your own in another file."
_NOT_IN_SO_MANY_WORDS = "as the cited sentence is read"
_NOT_TURNED_ON = "None of the clauses that were read turns on it."
_Entry = dict[str, Any]


def rule_files(draft: Draft) -> dict[Path, str]:
    """Each one's path within the place's folder, and its content."""
    tags, read, words = Tags(draft), patterns().topics, vocabulary()
    files = {topic: _Writer(topic, draft, tags, {}).content() for topic in read}
    ruled = (name for name, topic in words.topics.items() if topic.answered_from == "rules")
    unread = [name for name in ruled if name not in (*read, *words.added_topics)]
    files["other"] = {"format": 1, "topics": unread, "rule": [patterns().common.unread]}
    files["scope"] = patterns().common.scope
    return {
        Path("rules", f"{DRAFTED}{name}.toml"): file_text(content, "../schemas/rules.json", _REMARK)
        for name, content in files.items()
    }


class _Writer:
    """A rule is `reviewed` once every clause that it consults has been confirmed, or confirmed absent."""

    def __init__(self, topic: str, draft: Draft, tags: Tags, idle: dict[str, Value]) -> None:
        """`idle` are facts that decide nothing in this town, each with a value to take for it."""
        self._topic = topic
        self._file = file = patterns().topics[topic]
        self._idle = idle
        self._draft = draft
        self._tags = tags
        self._constants: dict[str, Condition] = {}
        self._terms: dict[str, str] = {}
        self._consulted: dict[str, set[str]] = {}
        for name, text in file.terms.items():
            self._consulted[name] = self._clauses_in(text)
            condition = simplified(tags.filled(text), self._constants, idle)
            if condition in (ALWAYS, NEVER):
                self._constants[name] = condition
            else:
                self._terms[name] = as_text(condition)

    def content(self) -> dict[str, Any]:
        rules = [entry for template in self._file.rule for entry in self._entries(template)]
        findings = [entry for template in self._file.finding for entry in self._entries(template)]
        rules = self._with_the_undecided(rules)
        book = self._compiled(rules)
        if idle := _an_idle_fact(book):
            return _Writer(self._topic, self._draft, self._tags, self._idle | idle).content()
        rules = _that_speak(rules, book)
        findings += self._mentions()
        head = {"format": 1, "topics": [self._topic], "terms": self._used_terms([*rules, *findings])}
        return head | _ignored(book) | {"rule": rules, "finding": findings}

    def _entries(self, template: Template) -> Iterator[_Entry]:
        if not template.each:
            yield from self._entry(template, self._tags, template.id)
            return
        proposals = self._tags.proposals(template.each)
        items = [one.item for one in proposals]
        for count, one in enumerate(proposals, 1):
            suffix = one.item if one.item and items.count(one.item) == 1 else count
            yield from self._entry(template, self._tags.only(one), f"{template.id}-{suffix}")

    def _entry(self, template: Template, tags: Tags, name: str) -> Iterator[_Entry]:
        written = template.written
        idle = self._idle if template in self._file.rule else {}
        when = simplified(tags.filled(written.pop("when", "always")), self._constants, idle)
        sources = [one for tag in template.cite for one in tags.proposals(tag)]
        wanted = all(tag in tags for tag in template.found) and not any(
            tag in tags for tag in template.lacking
        )
        if not wanted or when == NEVER or (template.cite and not sources):
            return
        cite = list(dict.fromkeys(one.provision for one in sources))
        also = dict.fromkeys(one.provision for tag in template.also for one in tags.proposals(tag))
        values = {key: tags.filled(formula) for key, formula in written.pop("values", {}).items()}
        entry = {"id": name, "when": as_text(when), **written, "values": values, "cite": cite}
        entry["also"] = [one for one in also if one not in cite]
        worked = " ; ".join([entry["when"], *values.values()])
        stated = [number for one in sources for number in numbers_in(one.sentence)]
        figures = [figure_of(one) for one in sources if one.figure]
        unstated = (one for one in (*figures, *numbers_in(worked)) if not one.is_among(stated))
        entry["derived"] = dict.fromkeys(map(str, unstated), _NOT_IN_SO_MANY_WORDS)
        entry = {key: value for key, value in entry.items() if value}
        yield entry if self._is_confirmed(template) else entry | {"reviewed": False}

    def _is_confirmed(self, template: Template) -> bool:
        named = (*template.found, *template.lacking, *template.cite, *filter(None, [template.each]))
        worked = f"{template.written.get('when', '')} {template.written.get('values', '')}"
        return all(map(self._draft.is_settled, {*map(clause_of, named), *self._clauses_in(worked)}))

    def _clauses_in(self, text: str) -> set[str]:
        through_terms = (self._consulted.get(word, ()) for word in re.findall(r"\w+", TAG.sub("", text)))
        return {clause_of(tag) for _, tag in TAG.findall(text)}.union(*through_terms)

    def _with_the_undecided(self, rules: list[_Entry]) -> list[_Entry]:
        undecided = dict(patterns().common.undecided)
        if not all(map(self._draft.is_settled, self._file.clause)):
            undecided["gap"] = "missing"
        deciding = (rule | {"overrides": [undecided["id"]]} if "verdict" in rule else rule for rule in rules)
        return [*deciding, undecided]

    def _compiled(self, rules: list[_Entry]) -> Rulebook:
        """As they will be once they are all confirmed."""
        confirmed = [rule | {"reviewed": True} for rule in rules]
        content = {"format": 1, "terms": self._used_terms(rules), "rule": confirmed}
        file = validated(RuleFile, Path(self._topic), content, context={})
        return Rulebook(self._topic, TopicRules(rules=list(file.rule)))

    def _mentions(self) -> Iterator[_Entry]:
        provisions = dict.fromkeys(one.provision for one in self._draft.mentions if one.topic == self._topic)
        for count, provision in enumerate(provisions, 1):
            yield {"id": f"also-read-{count}", "cite": [provision], **patterns().common.mention}

    def _used_terms(self, entries: list[_Entry]) -> dict[str, str]:
        """A term may use only those above it, so one pass upward finds them all."""
        used = {word for entry in entries for word in re.findall(r"\w+", entry.get("when", ""))}
        for name, text in reversed(self._terms.items()):
            if name in used:
                used.update(re.findall(r"\w+", text))
        return {name: text for name, text in self._terms.items() if name in used}


def _that_speak(rules: list[_Entry], book: Rulebook) -> list[_Entry]:
    speaking = {rule.id for rule in book.rules if book.speaks(rule)}
    unneeded = () if patterns().common.undecided["id"] in speaking else ("overrides",)
    kept = (rule for rule in rules if rule["id"] in speaking)
    return [{key: value for key, value in rule.items() if key not in unneeded} for rule in kept]


def _ignored(book: Rulebook) -> dict[str, dict[str, str]]:
    scope = patterns().common.scope
    limits = re.findall(r"\w+", scope["scope"][0]["when"]) if book.topic in scope["topics"] else []
    unread = [name for name in vocabulary().topics[book.topic].facts if name not in (*book.order, *limits)]
    return {"ignores": dict.fromkeys(unread, _NOT_TURNED_ON)}


def _an_idle_fact(book: Rulebook) -> dict[str, Value]:
    """A pattern's rules may tell cases apart that this town's clauses treat alike."""
    every, subject = book.space.possible, vocabulary().topics[book.topic].subject
    for fact in book.space.cells:
        changes_words = fact == subject and book.cuts_across(fact, every, list(map(book.speaks, book.rules)))
        if not (changes_words or book.matters(fact, every) or book.changes_citation(fact, every)):
            return {fact: book.space.example(every)[fact]}
    return {}
