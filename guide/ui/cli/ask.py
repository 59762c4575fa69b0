"""`guide ask`. What only --out, --save or a comparison needs is slow to load, so it is imported on use."""

import sys
from datetime import date
from pathlib import Path

import click

from grammar.translation import ENGLISH
from guide.conversation import intake
from guide.errors import Refusal
from guide.language.commands import read_command
from guide.models import Request
from guide.present.text import answer_text
from guide.ui.cli.common import (
    facts_option,
    json_option,
    lang_option,
    place_option,
    proposed_option,
    say,
    today_option,
    topic_option,
)
from knowledge.catalogs import switch_to

out_option = click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write it to a .pdf, .txt, .md or .json file, or its dates to an .ics calendar file.",
)
force_option = click.option("--force", is_flag=True, help="Replace the --out file if it exists.")


@click.command()
@click.argument("text", nargs=-1)
@place_option
@topic_option
@facts_option
@proposed_option
@click.option("--draft", is_flag=True, help="Answer from a new town's unconfirmed proposals too.")
@lang_option
@json_option
@out_option
@force_option
@click.option(
    "--save", "label", metavar="LABEL", help="Keep it as a case, under an address or a file number."
)
@today_option
def ask(
    text: tuple[str, ...],
    place: str | None,
    topic: str | None,
    facts: tuple[tuple[str, str], ...],
    proposed: tuple[tuple[str, str], ...],
    draft: bool,
    lang: str | None,
    as_json: bool,
    out: Path | None,
    force: bool,
    label: str | None,
    today: date,
) -> None:
    """Answer one question. Nothing is asked back: facts left out take their usual value, or are unknown."""
    command = text and read_command(" ".join(text))
    if command and command[0] == "compare" and not (out or label or proposed or draft):
        from guide.ui.cli.compare import compare

        click.get_current_context().invoke(
            compare, text=text, topic=topic, facts=facts, as_json=as_json, today=today
        )
        return
    if out:
        from guide.casework.documents import check_target, write_document
        from guide.present.handout import answer_handout

        check_target(out, force)
    request = Request(
        place=place,
        topic=topic,
        text=" ".join(text),
        facts=dict(facts),
        proposed=dict(proposed),
        draft=draft,
        today=today,
        lang=lang,
    )
    answer = intake.ask(request)
    switch_to(answer.lang)
    # On paper, nobody would see that a fact could not be read.
    written = out and answer.verdict and not answer.errors
    if out and written:
        write_document(answer_handout(answer), out, force)
        say(f"Wrote {out}", err=True, wrap=False)
    if as_json:
        click.echo(answer.model_dump_json())
    elif not written and (shown := answer_text(answer)):
        say(shown)
    for name, reason in answer.errors.items():
        say(f"Error: {name}: {reason}", err=True)
    if label is not None:
        from guide.casework.saved import save_answer

        in_english = intake.ask(request.model_copy(update={"lang": ENGLISH}))
        say(f"Saved as {save_answer(in_english, dict(proposed), label).name}", err=True, wrap=False)
    if out and not written:
        raise Refusal(f"{out} was not written, because the question has no whole answer yet.")
    sys.exit(2 if answer.errors else 0)
