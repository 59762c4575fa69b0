"""Puts the numbers to call at the head of an answer when the story shows danger, whatever was asked."""

from grammar.translation import _
from guide.answers.case import Case
from guide.answers.notes import precedence
from guide.law.citations import Sources
from guide.law.library import places
from guide.models import Answer, Citation, Finding
from guide.rules.findings import Findings
from knowledge.packs import load_all_layers
from knowledge.script import script


def with_urgency(answer: Answer, case: Case) -> Answer:
    if not (case.danger or case.calm):
        return answer
    own = [one for one in answer.findings if one.role == "urgent"]
    rest = [one for one in answer.findings if one.role != "urgent"]
    if not case.danger:
        # The story tells of nothing loose now, so the numbers are kept at hand without raising an alarm.
        kept = _("If this is happening now: {advice}")
        calmed = [
            one.model_copy(update={"role": "note", "text": kept.format(advice=one.text)}) for one in own
        ]
        return answer.model_copy(update={"findings": tuple(sorted([*calmed, *rest], key=precedence))})
    hotlines, citations = ([], []) if own or case.danger == "help" else _hotlines(case)
    if case.danger != "release" or not any(one.kind == "advice" for one in own):
        first = Finding(text=_(script().dangers[case.danger]), role="urgent", kind="advice")
        own = [first, *(one for one in own if one.kind != "advice")]
    cited = {one.id: one for one in (*answer.citations, *citations)}
    return answer.model_copy(
        update={"findings": (*own, *hotlines, *rest), "citations": tuple(cited.values())}
    )


def _hotlines(case: Case) -> tuple[list[Finding], list[Citation]]:
    """From the layers alone, so that a fault in a place's own files cannot hold them back."""
    layers = load_all_layers()
    place = places().get(case.place or "")
    files = (
        file
        for path, file in layers.files.items()
        if "report" in file.topics and (not place or path.parents[1].name in place.layers)
    )
    relevant = Findings(one for file in files for one in file.finding).relevant({}, frozenset())
    sources = Sources(layers.sources)
    found = [
        sources.finding(_(text), one.cite, "urgent")
        for one, text in relevant
        if one.role == "urgent" and one.cite
    ]
    return found, [sources.cite(name) for one in found for name in one.cites]
