"""`guide ask`"""

import sys
from datetime import date

import click

from guide import intake
from guide.cli.common import facts_option, json_option, place_option, say, today_option, topic_option
from guide.models import Request
from guide.present.text import answer_text


@click.command()
@click.argument("text", nargs=-1)
@place_option
@topic_option
@facts_option
@json_option
@today_option
def ask(
    text: tuple[str, ...],
    place: str | None,
    topic: str | None,
    facts: tuple[tuple[str, str], ...],
    as_json: bool,
    today: date,
) -> None:
    """Answer one question. Nothing is asked back: facts left out take their usual value, or are unknown."""
    answer = intake.ask(
        Request(place=place, topic=topic, text=" ".join(text), facts=dict(facts), today=today)
    )
    if as_json:
        click.echo(answer.model_dump_json())
    elif shown := answer_text(answer):
        say(shown)
    for name, reason in answer.errors.items():
        say(f"Error: {name}: {reason}", err=True)
    sys.exit(2 if answer.errors else 0)
