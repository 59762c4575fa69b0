"""What an answer says of the other cases in the conversation: their clocks, and the questions that wait."""

from collections.abc import Iterator, Sequence

from grammar.translation import _
from guide.answers.case import Case
from guide.answers.notes import precedence
from guide.answers.respond import respond
from guide.models import Answer, Citation, Figure, Finding
from knowledge.vocabulary import vocabulary


def with_agenda(answer: Answer, case: Case, waiting: Sequence[Case], interview: bool) -> Answer:
    """Urgent findings stand in the outer answer, and so does each last day that is not yet on show."""
    unshown = [*[case] * (answer.question is not None), *waiting]
    clocks = [clock for one in unshown if has_a_clock(one) for clock in _clock(one)]
    if not (waiting or clocks):
        return answer
    further = [respond(one, interview) for one in waiting]
    findings = [*answer.findings, *(finding for finding, _cited in clocks)]
    citations = [*answer.citations, *(one for _finding, cited in clocks for one in cited)]
    for other in further:
        if not any(one.role == "urgent" for one in findings):
            urgent = [one for one in other.findings if one.role == "urgent"]
            findings += urgent
            citations += [one for one in other.citations if any(one.id in said.cites for said in urgent)]
    also = (
        other.model_copy(update={"findings": tuple(one for one in other.findings if one.role != "urgent")})
        for other in further
    )
    first = {one.id: one for one in reversed(citations)}
    return answer.model_copy(
        update={
            "also": tuple(also),
            "findings": tuple(sorted(findings, key=precedence)),
            "citations": tuple(first[name] for name in dict.fromkeys(one.id for one in citations)),
        }
    )


def has_a_clock(case: Case) -> bool:
    return bool(case.place) and case.topic == "deadline" and case.facts.get("event") in _adverse()


def _adverse() -> tuple[str, ...]:
    return vocabulary().facts["event"].adverse


def _clock(case: Case) -> Iterator[tuple[Finding, list[Citation]]]:
    """The earliest day that the facts so far allow."""
    answer = respond(case, interview=False)
    figures = [*answer.figures, *(one for branch in answer.branches for one in branch.figures)]
    yours = [
        one for one in figures if one.days_left is not None and vocabulary().values[one.name].duty == "yours"
    ]
    event = vocabulary().facts["event"].shown(case.facts["event"])
    if not yours:
        text = _("You mention {event}. The time to answer one can be only days, so see to that first.")
        yield Finding(text=text.format(event=event), role="warning", kind="guide"), []
        return
    figure: Figure = min(yours, key=lambda one: one.days_left or 0)
    if figure in answer.figures and not answer.assumed and not case.doubted:
        text = _("The clock is running. {label}: {day} ({status}).")
    elif "event_date" in answer.missing:
        text = _(
            "The clock is running. {label}: {day} at the latest, and sooner if the paper is dated earlier."
        )
    else:
        text = _("The clock is running. {label}: {day}, on what I know so far ({status}).")
    status = figure.status if (figure.days_left or 0) >= 0 else _("it may have passed, so act today")
    cited = [one.model_copy(update={"deciding": False}) for one in answer.citations if one.id in figure.cites]
    finding = Finding(
        text=text.format(label=figure.label, day=figure.text, status=status),
        refs=tuple(one.ref for one in cited if one.ref),
        cites=tuple(one.id for one in cited),
        role="warning",
    )
    yield finding, cited
