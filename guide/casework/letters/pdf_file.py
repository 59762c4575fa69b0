"""A letter as a tagged PDF, with room to fill its blanks by hand."""

from importlib.resources import files

from guide.casework.letters.model import DRAFT_MARK, REMINDERS_MARK, REMINDERS_TITLE, Letter
from guide.present.pdf import typeset


def letter_pdf(letter: Letter) -> bytes:
    blocks = [
        {
            "style": block.style,
            "signed": block.signed,
            "lines": [[run._asdict() for run in line] for line in block.lines],
        }
        for block in letter.blocks
    ]
    words = {
        "title": letter.title,
        "blocks": blocks,
        "footnote": letter.footnote,
        "reminders": letter.reminders,
        "draft_mark": DRAFT_MARK,
        "reminders_title": REMINDERS_TITLE,
        "reminders_mark": REMINDERS_MARK,
    }
    return typeset(files(__package__).joinpath("letter.typ").read_bytes(), words)
