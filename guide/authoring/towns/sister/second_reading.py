"""Holds a carried rule against what the clause patterns read in this place's own text."""

import tomllib
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from grammar.expressions import Name, Offset, parts_of
from grammar.prose import listed
from grammar.values import Quantity
from guide.authoring.towns.drafts.proposals import Proposal, Source
from guide.authoring.towns.drafts.rule_files import rule_files
from guide.authoring.towns.drafts.tags import figure_of
from guide.law.wording.numbers import Number, numbers_in
from guide.law.wording.recognizing import mentions
from guide.law.wording.statements import Statement
from guide.rules.rulebook import Rulebook
from guide.rules.space import union
from knowledge.clauses import patterns
from knowledge.files import validated
from knowledge.packs import DRAFTED, Pack, TopicRules
from knowledge.rules import Rule, RuleFile
from knowledge.vocabulary import vocabulary

_FORBIDDING = ("prohibited", "permit_required")
_KEPT_USUAL = ("state_permit", "written_approval", "connection_permit", "piped")
_MOST_NAMED = 3


class SecondReading:
    def __init__(self, pack: Pack, text: str) -> None:
        self._pack = pack
        self._source = Source(text, pack.outline)
        self._draft = self._source.propose()

    def unproved(self, statement: Statement) -> Iterator[tuple[Number, list[Number]]]:
        """Each period or sum that no one sentence gives for its event, with those that the text does give."""
        for value, number, _ in _figures(statement):
            stated = self._stated_for(value, statement)
            others = [one for one in stated if one.is_like(number)]
            # What was derived from the other place's words is no excuse where this text gives a figure.
            if number not in stated and (others or not number.is_among(statement.derived)):
                yield number, others

    def objections(self, statement: Statement) -> Iterator[str]:
        yield from self._other_starts(statement)
        rule = statement.source
        if isinstance(rule, Rule) and rule.verdict == "allowed":
            for topic in set(self._pack.files[statement.path].topics) & self._drafted.keys():
                yield from self._forbidden(rule, topic)

    def _stated_for(self, value: str, statement: Statement) -> list[Number]:
        if read := self._read_for(value, statement):
            return list(dict.fromkeys(map(figure_of, read)))
        # A sentence that a pattern read as another clause states that clause's figure, and not this one.
        taken = {one.sentence for one in self._draft.proposals if one.figure}
        event = patterns().common.event.get(value, "")
        return [
            number
            for one, provision in self._source.provision.items()
            if provision in statement.cite and one.words not in taken and mentions(event, one.words)
            for number in numbers_in(one.words)
            if number.kind != "count"
        ]

    def _read_for(self, value: str, statement: Statement) -> list[Proposal]:
        """Those in the cited provisions or, where these have none, in the whole text."""
        topics, clauses = set(self._pack.files[statement.path].topics), patterns().clauses
        giving = [
            name for name, one in clauses.items() if one.gives == value and topics & one.bears_on.keys()
        ]
        read = [one for one in self._draft.proposals if one.clause in giving]
        return [one for one in read if one.provision in statement.cite] or read

    def _other_starts(self, statement: Statement) -> Iterator[str]:
        for value, _, start in _figures(statement):
            read = self._read_for(value, statement)
            if read and not any(one.provision in statement.cite for one in read):
                where = self._pack.outline.provision[read[0].provision].ref or read[0].provision
                yield f"This text sets that figure in {where}, which the rule does not cite."
            for one in self._draft.proposals:
                clause = patterns().clauses[one.clause]
                blank = clause.blank.get("start") if clause.gives == value else None
                for key, earliest in list(blank.choice.items())[:1] if blank else ():
                    if one.choices["start"] == key and start != earliest.means:
                        yield f"This text counts from {earliest.label} ({earliest.means}), not from {start}."

    def _forbidden(self, rule: Rule, topic: str) -> Iterator[str]:
        """Where the rule would allow, on the usual facts, what the text's own clauses forbid."""
        carried = [one.model_copy(update={"reviewed": True}) for one in self._pack.on(topic).rules]
        own = [one for one in self._drafted[topic].rule if one.verdict in _FORBIDDING]
        own = [
            one.model_copy(update={"id": f"own/{one.id}", "overrides": (), "reviewed": True}) for one in own
        ]
        book = Rulebook(topic, TopicRules(rules=[*carried, *own]))
        bans = (one for one in carried if one.verdict in _FORBIDDING)
        shielded = union(book.binds[one.id] for one in bans)
        words, space = vocabulary(), book.space
        subject = words.topics[topic].subject or ""
        for ban in own:
            worlds = book.binds[rule.id] & book.holds[ban.id] & ~shielded
            for fact in _KEPT_USUAL:
                if fact in space.cells:
                    worlds &= space.where(fact, [space.cells[fact].locate(words.usual[fact])])
            if worlds and subject in space.cells:
                cells = enumerate(space.cells[subject].samples)
                hit = [one for cell, group in cells if worlds & space.where(subject, [cell]) for one in group]
                named = listed([words.facts[subject].shown(one) for one in hit[:_MOST_NAMED]])
                where = self._pack.outline.provision[ban.cite[0]].ref or ban.cite[0]
                yield f"It allows {named} where this text does not ({where}): {ban.say}"

    @cached_property
    def _drafted(self) -> dict[str, RuleFile]:
        files = rule_files(self._draft)
        paths = {topic: Path("rules", f"{DRAFTED}{topic}.toml") for topic in patterns().topics}
        return {
            topic: validated(RuleFile, path, tomllib.loads(files[path]), context={})
            for topic, path in paths.items()
        }


def _figures(statement: Statement) -> Iterator[tuple[str, Number, str]]:
    """Each value's periods and fines, with the fact that a period is counted from."""
    read = {clause.gives for clause in patterns().clauses.values()}
    values = statement.source.values if isinstance(statement.source, Rule) else {}
    for value, table in values.items():
        for _, formula in table:
            for part in parts_of(formula):
                if isinstance(part, Offset):
                    start = part.start.name if isinstance(part.start, Name) else ""
                    yield value, Number(part.unit, Fraction(abs(part.count))), start
            if value in read and isinstance(formula, Quantity) and formula.kind == "money":
                yield value, Number(*formula), ""
