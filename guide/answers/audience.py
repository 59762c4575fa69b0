"""Addresses an answer to whoever asked: the person concerned, a witness, or the office itself."""

from grammar.translation import _
from guide.answers.case import Case
from guide.models import Answer, Finding
from knowledge.vocabulary import vocabulary


def addressed(answer: Answer, case: Case) -> Answer:
    if case.role == "self":
        return answer
    changes: dict[str, object] = {"role": case.role}
    if answer.verdict and case.role == "staff":
        changes |= _to_the_office(answer)
    elif answer.verdict and case.topic not in ("report", "definition"):
        changes |= _to_a_witness(answer)
    return answer.model_copy(update=changes)


def _to_a_witness(answer: Answer) -> dict[str, object]:
    """What the offender should do is no step for the one who saw it."""
    report = _("To report it, tell the {office} where and when, and what you saw. Don't confront anyone.")
    theirs = Finding(text=_("“You” in this answer is whoever is doing it."), kind="guide")
    kept = (one for one in answer.findings if one.role not in ("instead", "safe_course"))
    return {"next_steps": (report.format(office=answer.office),), "findings": (*kept, theirs)}


def _to_the_office(answer: Answer) -> dict[str, object]:
    own = [
        _("The office's own date, “{label}”, is {day}.").format(label=one.label, day=one.text)
        for one in answer.figures
        if one.days_left is not None and vocabulary().values[one.name].duty == "office"
    ]
    passed_on = [_("Tell them: “{step}”").format(step=step) for step in answer.next_steps]
    theirs = Finding(
        text=_("You are asking for the office. “You” in the rules is the person concerned."), kind="guide"
    )
    return {"next_steps": (*own, *passed_on), "findings": (*answer.findings, theirs)}
