"""`guide office`"""

from datetime import date
from fractions import Fraction

import click

from grammar.values import quantity, spoken
from guide.errors import Refusal
from guide.law.library import forget, open_law
from guide.law.office import Office, load_office, office_path, starter_settings
from guide.storage import write_atomically
from guide.ui.cli.common import place_option, say, today_option


@click.command()
@click.option("--init", is_flag=True, help="Write a settings file to fill in. Needs --place.")
@place_option
@today_option
def office(init: bool, place: str | None, today: date) -> None:
    """Show this office's settings: its place, phone, hours, closed days and current fees."""
    path = office_path()
    if init:
        if not place:
            raise Refusal("Say which place this office serves, with --place. `guide places` lists them.")
        if path.exists():
            raise Refusal(f"{path} exists already. Edit it, or remove it to start again.")
        write_atomically(path, starter_settings(place, today.year).encode(), overwrite=False)
        forget()
        say(f"Wrote {path}\nOpen it in a text editor to add your phone, hours, closed days and fees.")
    elif place:
        raise Refusal(f"--place goes with --init. To change the office's place, edit {path}")
    elif settings := load_office():
        say(f"{_described(settings)}\nTo change them, edit {path}")
    else:
        say(f"This office has no settings yet. `guide office --init --place PLACE` writes them to {path}")


def _described(settings: Office) -> str:
    fees = [f"{name} {spoken(quantity(Fraction(fee), '$'))}" for name, fee in settings.fees.items()]
    rows = {
        "Place": open_law(settings.place).place.title,
        "Phone": settings.phone,
        "Hours": settings.hours,
        "Closed": "; ".join(map(spoken, sorted(set(settings.closed_days)))),
        "Fees": "; ".join(fees),
    }
    return "\n".join(f"{label}: {value or 'not set'}" for label, value in rows.items())
