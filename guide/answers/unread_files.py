"""Warns of the office's own files that an answer had to do without."""

from grammar.translation import _
from guide.law.library import Law
from guide.models import Finding


def unread_file_warnings(law: Law) -> list[Finding]:
    """They name no path, since a visitor to the web pages sees them too."""
    texts = []
    if law.office_unread:
        texts.append(
            _(
                "The office's settings (office.toml) cannot be read, so its phone, hours, fees and closed "
                "days are left out. Confirm any date with the office. Staff: run `guide office` to see why."
            )
        )
    if law.text_unread:
        texts.append(
            _(
                "The office's copy of the ordinance cannot be read, so an amendment in it would go "
                "unnoticed. Ask the office before you act. Staff: run `guide text status` to see why."
            )
        )
    return [Finding(text=text, role="warning", kind="guide") for text in texts]
