"""`guide project`"""

from datetime import date
from pathlib import Path

import click

from guide.answers.sheet.project import project_sheet
from guide.casework.documents import check_target, write_document
from guide.conversation.intake import Intake
from guide.errors import Refusal
from guide.law.office import read_office
from guide.models import Request
from guide.present.handout import as_text, sheet_handout
from guide.ui.cli.ask import force_option, out_option
from guide.ui.cli.common import facts_option, json_option, place_option, proposed_option, say, today_option


@click.command()
@place_option
@facts_option
@proposed_option
@json_option
@out_option
@force_option
@today_option
def project(
    place: str | None,
    facts: tuple[tuple[str, str], ...],
    proposed: tuple[tuple[str, str], ...],
    as_json: bool,
    out: Path | None,
    force: bool,
    today: date,
) -> None:
    """A builder's project sheet: permits, standards, costs, what to submit and a timeline.

    Nothing is asked back. Give at least disturbed_area and planned_start, or run `guide` and pick the
    project sheet to be asked one question at a time.
    """
    if out:
        check_target(out, force)
    if not place and (office := read_office()):
        place = office.place
    intake = Intake.of(Request(place=place, facts=dict(facts), proposed=dict(proposed), today=today))
    if intake.errors:
        raise Refusal("\n".join(f"{name}: {reason}" for name, reason in intake.errors.items()))
    handout = sheet_handout(project_sheet(intake.case))
    if out:
        write_document(handout, out, force)
        say(f"Wrote {out}", err=True, wrap=False)
    if as_json:
        click.echo(handout.answer.model_dump_json())
    elif not out:
        say(as_text(handout).rstrip())
    if missing := handout.answer.missing:
        say(f"To settle more of the sheet, give these with --fact: {', '.join(missing)}", err=True)
