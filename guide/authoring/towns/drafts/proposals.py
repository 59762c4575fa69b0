"""What the patterns propose for a town, and what its clerk has said of each proposal."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Literal, Self

from pydantic import model_validator

from guide.errors import Refusal
from guide.law.wording.normal_form import digest
from guide.law.wording.outlining import outline, unfolded
from guide.law.wording.recognizing import Match, Span, mentions, recognize
from guide.law.wording.sentences import Sentence, sentences_of
from knowledge.clauses import patterns
from knowledge.files import Record
from knowledge.schema import Outline

FILE = "clauses.json"
MOST_PROPOSALS = 80
"""For one clause."""
State = Literal["proposed", "confirmed", "rejected"]


class Proposal(Record):
    """One sentence of the text, read as one clause."""

    clause: str
    item: str | None = None
    provision: str
    sentence: str
    lead_ins: tuple[str, ...] = ()
    marks: tuple[Span, ...] = ()
    figure: str | None = None
    choices: dict[str, str] = {}
    state: State = "proposed"

    @property
    def key(self) -> tuple[object, ...]:
        return self.clause, self.item, self.sentence, self.lead_ins

    @model_validator(mode="after")
    def _fits_its_pattern(self) -> Self:
        clause = patterns().clauses.get(self.clause)
        if not (
            clause
            and self.item in (clause.item or [None])
            and bool(clause.figure) == bool(self.figure)
            and all(self.choices.get(name) in blank.choice for name, blank in clause.blank.items())
        ):
            raise ValueError(f"this is not a clause {self.clause!r} as the guide knows it")
        return self


class Mention(Record):
    """A sentence that no pattern reads, to be pointed out on the answers of a topic."""

    topic: str
    provision: str
    sentence: str


class Draft(Record):
    """clauses.json"""

    format: Literal[1] = 1
    text: str
    """A hash of the text that it was drafted from."""
    proposals: tuple[Proposal, ...]
    absent: tuple[str, ...] = ()
    """The clauses that a clerk says the text does not have."""
    mentions: tuple[Mention, ...] = ()
    names_confirmed: bool = False
    finished: bool = False

    def standing(self, clause: str | None = None) -> list[Proposal]:
        return [one for one in self.proposals if one.state != "rejected" and clause in (None, one.clause)]

    def is_settled(self, clause: str) -> bool:
        states = {one.state for one in self.standing(clause)}
        return states == {"confirmed"} or (not states and clause in self.absent)

    def unsettled(self) -> list[str]:
        return [name for name in patterns().clauses if not self.is_settled(name)]

    def but(self, **changes: object) -> "Draft":
        return self.model_copy(update=changes)

    def replacing(self, old: Proposal | None, new: Proposal) -> "Draft":
        kept = [new if one == old else one for one in self.proposals if one == old or one != new]
        absent = tuple(name for name in self.absent if name != new.clause or new.state == "rejected")
        return self.but(proposals=(*kept, *([] if old else [new])), absent=absent)


class Source:
    """A town's text, as sentences that each lie in a provision of its outline."""

    def __init__(self, text: str, provisions: Outline) -> None:
        self.digest = digest(text)
        text = unfolded(text)
        line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        on_line = {
            line: name
            for name, one in provisions.provision.items()
            for line in range(one.lines[0], min(one.lines[1], len(line_starts)) + 1)
        }
        self.provision = {
            one: name
            for one in sentences_of(text, outline(text))
            if (name := on_line.get(bisect_right(line_starts, one.start)))
        }
        self.sentences = list(self.provision)

    def propose(self) -> Draft:
        return Draft(text=self.digest, proposals=tuple(map(self.proposal, _chosen(self.sentences))))

    def proposal(self, match: Match) -> Proposal:
        return Proposal(
            clause=match.clause,
            item=match.item,
            provision=self.provision[match.sentence],
            sentence=match.sentence.words,
            lead_ins=match.sentence.setting[1:],
            marks=match.marks,
            figure=str(match.figure) if match.figure else None,
            choices=match.choices,
        )

    def propose_again(self, earlier: Draft) -> Draft:
        """For an amended text. A decision stands where every sentence of its clause is unchanged."""
        now = {(one.words, one.setting[1:]): name for one, name in self.provision.items()}
        reopened = {one.clause for one in earlier.standing() if (one.sentence, one.lead_ins) not in now}
        kept = [
            one.model_copy(update={"provision": now[one.sentence, one.lead_ins]})
            for one in earlier.proposals
            if (one.sentence, one.lead_ins) in now
        ]
        kept = [
            one.model_copy(update={"state": "proposed"})
            if one.clause in reopened and one.state == "confirmed"
            else one
            for one in kept
        ]
        known = {one.key for one in kept}
        new = [one for one in self.propose().proposals if one.key not in known]
        anywhere = {one.words: name for one, name in self.provision.items()}
        return earlier.but(
            text=self.digest,
            proposals=(*kept, *new),
            absent=tuple(name for name in earlier.absent if name not in {one.clause for one in new}),
            mentions=tuple(
                one.model_copy(update={"provision": anywhere[one.sentence]})
                for one in earlier.mentions
                if one.sentence in anywhere
            ),
            finished=False,
        )


def _chosen(sentences: list[Sentence]) -> Iterator[Match]:
    """Every figure is kept. Of sentences that say the same with none, the first is enough.

    An operative sentence comes before a definition.
    """
    found = list(recognize(sentences))
    # A chapter's other articles have appeals and fines of their own.
    article = next((one.sentence.division for one in found if one.clause == found[0].clause), None)
    for name, group in groupby(found, key=lambda match: match.clause):
        matches = sorted(group, key=lambda one: mentions("<glossary>", one.sentence.setting[0]))
        near = {one.item for one in matches if one.sentence.division == article}
        seen = set()
        for one in matches:
            reading = (one.item, one.figure, *one.choices.values(), one.figure and one.sentence.words)
            if reading not in seen and (one.item not in near or one.sentence.division == article):
                seen.add(reading)
                yield one
        if len(seen) > MOST_PROPOSALS:
            title = patterns().clauses[name].title.lower()
            raise Refusal(
                f"The text has more than {MOST_PROPOSALS} different sentences on one clause ({title}). "
                "Use the stormwater chapter alone."
            )
