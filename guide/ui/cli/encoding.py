"""`--encoding`, for the commands that read a user's file."""

import click

from grammar.values import Unreadable
from guide.ui.cli.common import Read


def _read_encoding(name: str) -> str:
    try:
        "text".encode(name).decode(name, "replace")
    except (LookupError, ValueError):
        raise Unreadable(f"{name!r} is not an encoding, such as cp1252 or mac-roman.") from None
    return name


encoding_option = click.option(
    "--encoding", type=Read("name", _read_encoding), help="The file's encoding, such as cp1252 or mac-roman."
)
