"""The grounds of the office's two letters: a notice of violation, and a list of what is missing."""

from collections.abc import Collection, Iterator

from guide.answers.respond import respond
from guide.casework.history import DEADLINE, SPILL, about_enforcement, clocks_of
from guide.casework.letters.filling import runs
from guide.casework.letters.grounds import LetterCase, NoGround, reasons, warnings
from guide.casework.letters.model import Block, Grounds, Run, letter_date, plain_block
from guide.casework.letters.to_office import APPEAL_BY
from guide.errors import Refusal
from guide.models import Answer, Checklist
from guide.present.card import fact_rows
from knowledge.letters import NoticeRules, place_letters
from knowledge.vocabulary import STRICTNESS, vocabulary

NOTICE = "violation_notice"
_FORBIDDING = ("prohibited", "permit_required")
_UNREAD_RULES = NoticeRules(
    remind=("What this place's ordinance requires in a notice is not recorded. Check that before signing.",)
)


def violation_notice(source: LetterCase) -> Grounds:
    rules = _notice_rules(source)
    answer = respond(source.stored.as_case(source.stored.today), interview=False)
    _check_ground(source, rules, answer)
    issued = next((step for step in reversed(source.steps) if step.event == NOTICE and step.on), None)
    correction = next((step.on for step in reversed(source.steps) if step.event == "correction_due"), None)
    day = issued.on if issued and issued.on else source.today
    stated = issued.case.facts if issued and issued.case else {}
    timing = source.ask(DEADLINE, **{"event": NOTICE, "event_date": day, **stated})
    fields: dict[str, str | list[Block]] = {
        "date": letter_date(day),
        "delivery": rules.delivery,
        "statements": list(_statements(source, rules)),
        "last_day": _last_day(timing),
        **_violation(source, answer),
        **({"section": source.sections(rules.cite)} if rules.cite else {}),
        **({"office": rules.signer} if rules.signer else {}),
        **({"correct_by": letter_date(correction)} if correction else {}),
    }
    cited = [*rules.cite, *(name for statement in rules.statements for name in statement.cite)]
    reminders = [*warnings(answer), *rules.remind, *_doubts(answer), *source.amended(cited)]
    if not issued:
        reminders.append(
            "Its dates count from today. If it goes out on another day, draft it again. "
            "Once it is issued, record violation_notice on the case, so that the time to appeal is watched."
        )
    return Grounds(fields, reminders, rules.needs)


def _notice_rules(source: LetterCase) -> NoticeRules:
    if rules := place_letters(source.law.pack).violation_notice:
        return rules
    answers = (source.ask("enforcement", measure="notice"), source.ask(DEADLINE, event=NOTICE))
    if all(answer.verdict == "not_covered" for answer in answers):
        raise NoGround("The text that we hold does not provide for a notice of violation.")
    return _UNREAD_RULES


def _check_ground(source: LetterCase, rules: NoticeRules, answer: Answer) -> None:
    for bar in rules.barred:
        if answer.topic in bar.topics or bar.facts.items() & source.stored.facts.items():
            raise NoGround(f"There is no ground for a notice of violation here. {bar.say}")
    lenient = [
        verdict for verdict, strictness in STRICTNESS.items() if strictness <= STRICTNESS["not_covered"]
    ]
    if _judges_conduct(source) and answer.verdict in lenient:
        raise NoGround(
            "On the facts of this case, the text that we hold shows no violation to give notice of. "
            f"{(answer.headline or '').removesuffix('.')}. {reasons(answer)}"
        )


def _judges_conduct(source: LetterCase) -> bool:
    """A complaint, or a question about a notice or a fine, says nothing on whether the act was lawful."""
    silent = source.stored.topic in ("report", SPILL) or about_enforcement(source.stored.topic)
    # What an inspector found outranks what was first told.
    return not silent and all(step.event != "discharge_found" for step in source.steps)


def _violation(source: LetterCase, answer: Answer) -> dict[str, str | list[Block]]:
    if answer.verdict not in _FORBIDDING:
        return {"facts": ""}
    facts = "; ".join(row.clause for row in fact_rows(answer) if not row.assumed)
    deciding = [citation for citation in answer.citations if citation.deciding]
    named = "; ".join(f"{source.sections([one.id])} ({one.title})" for one in deciding)
    quoted = (f"{source.sections([one.id])} reads: “{one.wording}”" for one in deciding if one.wording)
    provisions = [
        plain_block("text", " ".join(text.split())) for text in (f"The law at issue: {named}.", *quoted)
    ]
    return {"facts": facts, "provisions": provisions}


def _doubts(answer: Answer) -> Iterator[str]:
    if answer.verdict not in _FORBIDDING:
        yield "The saved facts do not settle which section was violated. Name it from what was found."
    elif assumed := "; ".join(row.clause for row in fact_rows(answer) if row.assumed):
        yield f"The finding of a violation assumes this, so confirm it: {assumed}."


def _statements(source: LetterCase, rules: NoticeRules) -> Iterator[Block]:
    fines = {figure.name: figure.text for figure in source.ask("penalty").figures}
    for statement in rules.statements:
        yield Block("bullet", ((*runs(statement.say, fines), Run(f" ({source.sections(statement.cite)})")),))
    if not rules.statements:
        wanted = "The penalties, how to appeal, and all else that the ordinance requires"
        yield Block("text", ((Run(wanted, blank=True, room=2),),))


def _last_day(timing: Answer) -> str:
    clock = next((clock for clock in clocks_of(timing) if clock.value == APPEAL_BY), None)
    if not clock:
        return ""
    later = " if this notice is served on its date, and later if it is served later"
    return letter_date(clock.when) + (later if clock.doubt else "")


def _checklists(source: LetterCase) -> list[Checklist]:
    """Those of each permit that the case may be about."""
    stored, kinds = source.stored, vocabulary().facts["permit_kind"].choices
    if stored.is_complaint:
        raise NoGround("This case is a complaint, and has no application.")
    own = respond(stored.as_case(stored.today), interview=False)
    if own.verdict in ("no_permit_required", "allowed", "prohibited"):
        raise NoGround(f"This case calls for no application. {own.headline}")
    wanted = [kind for kind in kinds if own.values.get(f"{kind}_permit") != "not_required"]
    if stored.topic in ("discharge", "connection"):
        wanted = ["connection"]
    if (stated := stored.facts.get("permit_kind")) in kinds:
        wanted = [stated]
    answers = [source.ask("submittals", permit_kind=kind) for kind in wanted]
    if not (found := [checklist for answer in answers for checklist in answer.checklists]):
        why = reasons(answers[0]) if answers else ""
        raise NoGround(f"The text that we hold lists nothing that this application must contain. {why}")
    return found


def checklist_items(source: LetterCase) -> list[tuple[str, str]]:
    """Each item's checklist and words. The first is number 1."""
    return [(checklist.title, item.text) for checklist in _checklists(source) for item in checklist.items]


def missing_items(source: LetterCase, ticked: Collection[int] = ()) -> Grounds:
    """With nothing ticked, the whole checklist is printed, to be ticked by hand."""
    items = [(checklist.title, item) for checklist in _checklists(source) for item in checklist.items]
    if strange := [number for number in ticked if not 1 <= number <= len(items)]:
        raise Refusal(f"There is no item {strange[0]}. The checklist goes from 1 to {len(items)}.")
    chosen = [one for number, one in enumerate(items, 1) if number in ticked or not ticked]
    blocks: list[Block] = []
    for title in dict.fromkeys(title for title, _ in chosen):
        texts = [f"{item.text} ({source.sections(item.cites)})" for its, item in chosen if its == title]
        blocks.append(plain_block("heading", title))
        blocks += [plain_block("ticked" if ticked else "unticked", text) for text in texts]
    reminders = [] if ticked else ["No item is marked yet. Tick each one that is missing."]
    reminders += source.amended(name for _, item in chosen for name in item.cites)
    return Grounds({"items": blocks, "office": source.law.place.office}, reminders)
