"""The light and the dark look."""

import os

from textual.theme import Theme

from guide.casework.preferences import read_preferences

THEMES = {
    "dark": Theme(
        name="guide-dark",
        dark=True,
        primary="#5fb3d9",
        secondary="#8fa6b5",
        accent="#5fb3d9",
        foreground="#e3e9ed",
        background="#11181d",
        surface="#19232a",
        panel="#22313b",
        success="#6fcf97",
        warning="#f2c14e",
        error="#ff8a80",
        variables={"quiet": "#9db0bc", "rule": "#3a4e5b"},
    ),
    "light": Theme(
        name="guide-light",
        dark=False,
        primary="#0b5f87",
        secondary="#4d6472",
        accent="#0b5f87",
        foreground="#16232b",
        background="#fbfcfd",
        surface="#eef3f6",
        panel="#dde7ed",
        success="#17663a",
        warning="#875400",
        error="#b3261e",
        variables={"quiet": "#4d6472", "rule": "#b4c4ce"},
    ),
}


def starting_look() -> str:
    """The one last chosen; or else light where the terminal says that its background is white."""
    white = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
    return read_preferences().theme or ("light" if white else "dark")
