"""A case or an answer as a file's bytes. The PDF and calendar libraries load only when they are used."""

from collections.abc import Callable
from pathlib import Path

from grammar.translation import ENGLISH, language
from guide.answers.case import Case
from guide.answers.respond import respond
from guide.answers.sheet.project import project_sheet
from guide.present.events import handout_events
from guide.present.handout import Handout, answer_handout, as_markdown, as_text, sheet_handout
from guide.storage import check_ending, write_atomically
from knowledge.catalogs import others, speaking


def case_pdf(case: Case) -> bytes:
    return pdf_of(case_handout(case))


def bilingual_pdf(case: Case) -> bytes:
    """The translation, and then the English. Asked for in English, it has every language."""
    from guide.present.pdf import as_pdf

    handouts = []
    for code in (*(others(ENGLISH) if language() == ENGLISH else [language()]), ENGLISH):
        with speaking(code):
            handouts.append(case_handout(case))
    return as_pdf(*handouts)


def case_calendar(case: Case) -> bytes:
    return calendar_of(case_handout(case))


def case_handout(case: Case) -> Handout:
    """The answer that the conversation shows or, while a question is open, the one that `guide ask` gives."""
    if case.sheet:
        return sheet_handout(project_sheet(case))
    answer = respond(case, interview=True)
    return answer_handout(respond(case, interview=False) if answer.question else answer)


def check_target(path: Path, force: bool) -> None:
    check_ending(path, list(_FORMS), force)


def write_document(handout: Handout, path: Path, force: bool) -> None:
    check_target(path, force)
    write_atomically(path, _FORMS[path.suffix.lower()](handout), overwrite=force)


def pdf_of(handout: Handout) -> bytes:
    from guide.present.pdf import as_pdf

    return as_pdf(handout)


def calendar_of(handout: Handout) -> bytes:
    from guide.present.calendar_file import as_calendar

    return as_calendar(handout_events(handout))


_FORMS: dict[str, Callable[[Handout], bytes]] = {
    ".pdf": pdf_of,
    ".txt": lambda handout: as_text(handout).encode(),
    ".md": lambda handout: as_markdown(handout).encode(),
    ".json": lambda handout: f"{handout.answer.model_dump_json(indent=1)}\n".encode(),
    ".ics": calendar_of,
}
