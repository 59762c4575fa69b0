"""`guide batch`"""

import json
import sys

import click

from guide import ask


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True)
def batch(file: str, as_json: bool) -> None:
    """Answer JSON Lines from standard input."""
    for line in sys.stdin:
        click.echo(ask(json.loads(line)).model_dump_json())
