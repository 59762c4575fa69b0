"""`guide`, with no subcommand: the conversation."""

import os
import sys
from datetime import date

import click

from guide.casework.listings import opened_text
from guide.casework.saved import open_saved
from guide.casework.session import Session
from guide.ui.cli import COMMANDS
from guide.ui.cli.common import lang_option, place_option, say, today_option
from guide.ui.plain import PlainConversation

_LISTED = "\b\nCommands (each takes --help):\n" + "\n".join(
    f"  {name:8} {about}" for name, (_, about) in COMMANDS.items()
)


@click.command(epilog=_LISTED, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("saved", required=False)
@place_option
@lang_option
@click.option("--plain", is_flag=True, help="Line by line, for screen readers and pipes.")
@today_option
@click.version_option(package_name="stormwater-guide", prog_name="Stormwater Guide")
def converse(saved: str | None, place: str | None, lang: str | None, plain: bool, today: date) -> None:
    """Learn whether a discharge is allowed, a permit is needed or a deadline applies.

    SAVED reopens a saved case, by its name or its file.
    """
    reopened = open_saved(saved, today) if saved else None
    case = reopened.case._replace(place=place or reopened.case.place) if reopened else None
    session = Session(today, place, case, reopened.saved if reopened else None, lang)
    preface = opened_text(reopened) if reopened else ""
    # The full screen is drawn on standard error.
    on_terminal = all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    if plain or not on_terminal or os.environ.get("TERM") == "dumb":
        PlainConversation(session, say).run(preface)
    else:
        from guide.ui.screen.app import GuideApp  # Textual is slow to load.

        GuideApp(session, preface).run()
