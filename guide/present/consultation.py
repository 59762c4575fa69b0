"""What a case shows when questions may be asked: the next question, an answer, or the project sheet."""

from guide.answers.case import Case
from guide.answers.respond import respond
from guide.models import Answer
from guide.present.card import Card, card


def consultation(case: Case) -> tuple[Answer, Card]:
    if not case.sheet:
        answer = respond(case, interview=True)
        return answer, card(answer)
    # The sheet is slow to import, and most answers do without it.
    from guide.answers.sheet.project import next_for_sheet
    from guide.present.sheet.layout import sheet_card

    outcome = next_for_sheet(case)
    return (outcome, card(outcome)) if isinstance(outcome, Answer) else (outcome.answer, sheet_card(outcome))
