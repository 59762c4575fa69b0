"""`guide compare`"""

import shutil
import sys
from datetime import date

import click

from guide.conversation.intake import Intake
from guide.errors import Refusal
from guide.models import Request
from guide.present import comparison as comparing
from guide.present.text import line_text, printable
from guide.ui.cli.common import facts_option, json_option, say, today_option, topic_option

NARROWEST_COLUMN = 28


@click.command()
@click.argument("text", nargs=-1)
@topic_option
@facts_option
@json_option
@today_option
def compare(
    text: tuple[str, ...], topic: str | None, facts: tuple[tuple[str, str], ...], as_json: bool, today: date
) -> None:
    """Answer the same question in every place, each with its citation."""
    intake = Intake.of(Request(topic=topic, text=" ".join(text), facts=dict(facts), today=today))
    if faults := [f"{name}: {reason}" for name, reason in intake.errors.items() if name != "place"]:
        raise Refusal("\n".join(faults))
    if not intake.topic:
        raise Refusal(intake.note or "Give a topic, or a question in your own words.")
    comparison = comparing.comparison(intake.case)
    if as_json:
        for column in comparison.columns:
            click.echo(column.answer.model_dump_json())
    elif sys.stdout.isatty() and shutil.get_terminal_size().columns >= NARROWEST_COLUMN * len(
        comparison.columns
    ):
        _side_by_side(comparison)
    else:
        say(comparing.comparison_text(comparison))


def _side_by_side(comparison: comparing.SideBySide) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    say(f"{comparison.title}\n{comparison.facts}")
    table = Table(expand=True, show_lines=True)
    for column in comparison.columns:
        table.add_column(Text(printable(column.place)), ratio=1)
    table.add_row(
        *(Text(printable(f"{column.badge.sign} {column.headline}"), "bold") for column in comparison.columns)
    )
    table.add_row(
        *(Text(printable("\n\n".join(map(line_text, column.lines)))) for column in comparison.columns)
    )
    Console().print(table)
