"""The `guide` command. Each subcommand is imported only when it is called, to keep start-up short."""

import io
import sys
from importlib import import_module
from typing import NoReturn

import click

from grammar.translation import ENGLISH
from grammar.values import Unreadable
from guide.errors import Refusal, cause_of
from guide.present.text import printable
from knowledge.catalogs import speaking
from knowledge.files import DataError

COMMANDS = {
    "ask": ("ask", "answer one question, without a conversation"),
    "compare": ("compare", "the same facts in every place"),
    "project": ("project", "a builder's project sheet and timeline"),
    "batch": ("batch", "answer a file of cases"),
    "saved": ("cases", "list or search the saved cases"),
    "case": ("cases", "a saved case: its notes, events and dates"),
    "due": ("cases", "what falls due on the open cases"),
    "letter": ("letter", "draft an appeal, a notice or another letter"),
    "tally": ("cases", "a year's counts, for the storm sewer report"),
    "office": ("office", "show or start the office's settings"),
    "places": ("look_up", "the places held, and what each can answer"),
    "topics": ("look_up", "the topics, and the facts that each can use"),
    "show": ("look_up", "a provision, by number or id"),
    "search": ("look_up", "find provisions by everyday words"),
    "read": ("read", "why a message is read as it is"),
    "tree": ("proof", "a topic's questions, with their citations"),
    "check": ("proof", "prove the rules sound"),
    "text": ("text", "attach an ordinance's official wording"),
    "place": ("place", "add a place of your own, and review its rules"),
    "serve": ("serve", "the same guide as web pages"),
}


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    name, arguments = _subcommand(sys.argv[1:] if arguments is None else arguments)
    module = import_module(f"guide.ui.cli.{COMMANDS[name][0] if name else 'converse'}")
    command: click.Command = getattr(module, name or "converse")
    try:
        with speaking(ENGLISH):
            command.main(arguments, prog_name=f"guide {name}".strip(), windows_expand_args=False)
    except (Refusal, Unreadable, DataError) as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename or 'The command stopped'}: {cause_of(error)}.")


def _fail(cause: str) -> NoReturn:
    click.echo(f"Error: {printable(cause)}", err=True)
    sys.exit(2)


def _subcommand(arguments: list[str]) -> tuple[str, list[str]]:
    """`--today`, `--place` and `--lang` may stand before the subcommand as well as after it."""
    at = 0
    while at < len(arguments) and arguments[at].partition("=")[0] in ("--today", "--place", "--lang"):
        at += 1 if "=" in arguments[at] else 2
    if at < len(arguments) and arguments[at] in COMMANDS:
        return arguments[at], arguments[at + 1 :] + arguments[:at]
    return "", arguments
