"""`guide saved`"""

import click

from guide.casework.saved import Stored, cases_folder, saved_cases
from guide.ui.cli.common import say


@click.command()
def saved() -> None:
    """List the saved cases, the newest first. Reopen one with `guide NAME`."""
    cases = list(saved_cases())
    for path, case in cases:
        if isinstance(case, Stored):
            say(f"{path.stem}\n  {case.headline or 'Not finished.'}")
        else:
            say(str(case), err=True)
    say(
        f"They are kept in {cases_folder()}" if cases else "No case is saved. Say “save” in a conversation.",
        err=True,
    )
