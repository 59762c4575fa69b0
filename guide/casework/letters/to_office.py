"""The grounds of the two letters that go to the office: an appeal, and the written notice of a spill."""

from collections.abc import Mapping
from datetime import date

from grammar.translation import _
from grammar.values import Value, spoken
from guide.answers.respond import respond
from guide.casework.history import SPILL, Clock, Step, clocks_of
from guide.casework.letters.grounds import LetterCase, NoGround, reasons, warnings
from guide.casework.letters.model import Grounds, letter_date
from guide.models import Answer
from guide.rules.formulas import day_part
from knowledge.casework import casework
from knowledge.letters import AppealRoute, place_letters
from knowledge.vocabulary import vocabulary

APPEAL_BY = "appeal_by"
WRITTEN_NOTICE_BY = "written_notice_by"


def appeal(source: LetterCase) -> Grounds:
    """Against the latest action of the office that the ordinance lets a person appeal."""
    actions = casework().event["appeal_filed"].follows
    answered = [
        (step, respond(step.case, interview=False))
        for step in reversed(source.steps)
        if step.case and step.event in actions
    ]
    if not answered:
        raise NoGround(_("This case has no notice, order or refusal to appeal."))
    for step, answer in answered:
        if route := _route(source, step, answer):
            return _appeal(source, step, answer, route)
    refusal = _("The text that we hold gives no appeal from this, so I will not draft one.")
    raise NoGround(" ".join([refusal, reasons(answered[0][1]), *answered[0][1].next_steps]))


def _route(source: LetterCase, step: Step, answer: Answer) -> AppealRoute | None:
    """A place that names no route has the one that its rules give with the last day."""
    for route in place_letters(source.law.pack).appeal:
        if step.event in route.events and route.facts.items() <= (source.stored.facts | answer.facts).items():
            return route
    cites = _cites(answer, APPEAL_BY)
    return AppealRoute(events=(step.event,), to=answer.office or "", cite=cites) if cites else None


def _appeal(source: LetterCase, step: Step, answer: Answer, route: AppealRoute) -> Grounds:
    clock = _clock(answer, APPEAL_BY)
    in_time = clock and day_part(clock.when) >= source.today
    fields = {
        "to": route.to,
        "action": vocabulary().facts["event"].choices[step.event],
        "last_day": letter_date(clock.when) if clock and in_time else "",
        **({"section": source.sections(route.cite)} if route.cite else {}),
        **_dates(step, {"action_date": "event_date", "served_date": "served_date"}),
    }
    reminders = [*warnings(answer), _timing(clock, source.today), reasons(answer), *answer.next_steps]
    return Grounds(fields, [*reminders, *route.remind, *source.amended(route.cite), *_contact(answer)])


def spill_notice(source: LetterCase) -> Grounds:
    # The duty to write is plainest for a spill that is not hazardous.
    duty = source.ask(SPILL, hazardous="no", event_date=source.today)
    if not (cites := _cites(duty, WRITTEN_NOTICE_BY)):
        refusal = _("The text that we hold asks for no written notice of a spill, so I will not draft one.")
        raise NoGround(" ".join([refusal, reasons(duty), *duty.next_steps]))
    step = next((step for step in source.steps if step.event == SPILL), None)
    if not (step and step.case):
        raise NoGround(_("This case is not about a spill that must be reported."))
    answer = respond(step.case, interview=False)
    hazardous = answer.facts.get("hazardous", "")
    fields = {
        "to": duty.office or "",
        "section": source.sections(cites),
        **({"hazardous": hazardous} if hazardous in ("yes", "no") else {}),
        **_dates(step, {"learned_date": "event_date", "reported_date": "notified_date"}),
    }
    reminders = [
        *warnings(answer),
        _("This letter confirms a report. It does not replace the call or the visit, which comes first."),
        _timing(_clock(answer, WRITTEN_NOTICE_BY), source.today),
        reasons(answer),
        *(one.text for one in answer.findings if one.role == "note" and set(one.cites) & set(cites)),
    ]
    return Grounds(fields, [*reminders, *source.amended(cites), *_contact(answer)])


def _cites(answer: Answer, value: str) -> tuple[str, ...]:
    figures = (*answer.figures, *(figure for branch in answer.branches for figure in branch.figures))
    return next((figure.cites for figure in figures if figure.name == value), ())


def _clock(answer: Answer, value: str) -> Clock | None:
    return next((clock for clock in clocks_of(answer) if clock.value == value), None)


def _dates(step: Step, facts_by_field: Mapping[str, str]) -> dict[str, str]:
    """Only those that were stated. An assumed date is never put over someone's signature."""
    stated: Mapping[str, Value] = step.case.facts if step.case else {}
    days = {field: stated.get(fact) for field, fact in facts_by_field.items()}
    return {field: letter_date(day) for field, day in days.items() if isinstance(day, date)}


def _timing(clock: Clock | None, today: date) -> str:
    if not clock:
        return _("No last day can be counted from what is known. Send it today.")
    if day_part(clock.when) >= today:
        sentence = _("Take {day} as the last day for this letter ({section}).")
    elif clock.doubt:
        sentence = _("The last day may have been {day} ({section}). Send it today, and ask if it is in time.")
    else:
        sentence = _(
            "The last day was {day} ({section}). Send it today, and ask if it can still be accepted."
        )
    return sentence.format(day=spoken(clock.when), section=clock.section)


def _contact(answer: Answer) -> list[str]:
    whom = _("Whom to ask: the {office}.").format(office=answer.office)
    return [f"{whom} {answer.contact or ''}".strip(), answer.notice or ""]
