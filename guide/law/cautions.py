"""What an answer must say of the law that it rests on: a draft, a new section, a state that is not held."""

from collections.abc import Collection, Mapping

from grammar.expressions import truth
from grammar.translation import N_, _
from grammar.values import Value
from guide.law.citations import Citations
from guide.models import Finding
from knowledge.schema import Place
from knowledge.vocabulary import vocabulary

_DRAFT = N_("This is a draft. Nobody has confirmed it against the ordinance, so do not act on it.")
_NEW_SECTION = N_(
    "{section} is new in the attached text, and may change this answer. "
    "Read it, or ask the office, before you act."
)
_NO_STATE_LAW = N_("This guide does not hold the law of this state ({state}), which may ask more of you.")
_SET_ASIDE = N_("A file of added facts was left out, because it cannot be used: {cause}")


class Cautions:
    def __init__(self, place: Place, citations: Citations, drafted_topics: Collection[str]) -> None:
        self._citations = citations
        self._drafted_topics = drafted_topics
        self._missing_state = None if place.state.lower() in place.layers else place.state

    def marked(self, topic: str, headline: str) -> str:
        return _("Draft: {headline}").format(headline=headline) if topic in self._drafted_topics else headline

    def on(self, topic: str, facts: Mapping[str, Value]) -> list[Finding]:
        said = [
            Finding(text=_(_SET_ASIDE).format(cause=cause), kind="guide") for cause in vocabulary().set_aside
        ]
        if topic in self._drafted_topics:
            said.append(Finding(text=_(_DRAFT), role="warning", kind="guide"))
        if official := self._citations.official:
            touching = (
                one.section
                for one in official.bearings
                if one.topic == topic and truth(one.when, vocabulary().usual | dict(facts)) is not False
            )
            said += map(self._new_section, dict.fromkeys(touching))
        if self._missing_state:
            said.append(Finding(text=_(_NO_STATE_LAW).format(state=self._missing_state), kind="guide"))
        return said

    def _new_section(self, name: str) -> Finding:
        text = _(_NEW_SECTION).format(section=self._citations.cite(name).label)
        return self._citations.finding(text, [name], "warning").model_copy(update={"kind": "guide"})
