"""`guide read`"""

from datetime import date

import click

from guide.language.explaining import explain
from guide.ui.cli.common import say, today_option


@click.command()
@click.argument("text", nargs=-1, required=True)
@today_option
def read(text: tuple[str, ...], today: date) -> None:
    """Show why a message is read as it is: its clauses, their chances, the phrases found and the result."""
    say("\n".join(explain(" ".join(text), today)))
