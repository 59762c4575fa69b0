"""A letter as a Word document, with its blanks highlighted to be typed over."""

import io
from datetime import datetime

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_COLOR_INDEX
from docx.section import Section
from docx.shared import Inches, Pt

from guide.casework.letters.model import (
    DRAFT_MARK,
    REMINDERS_MARK,
    REMINDERS_TITLE,
    Block,
    Letter,
    plain_block,
)

_BOXES = {"ticked": "☒\t", "unticked": "☐\t"}
_INDENT = Inches(0.25)


def letter_docx(letter: Letter) -> bytes:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments, about.language = letter.title[:255], "", "", "en-US"
    about.created = about.modified = datetime.now()
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = "Times New Roman", Pt(11)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(8), 1
    _set_up(document.sections[0], DRAFT_MARK, letter.footnote)
    for at, block in enumerate(letter.blocks):
        _add(document, block, keep_with_next=at == len(letter.blocks) - 2)
    if letter.reminders:
        _set_up(document.add_section(), REMINDERS_MARK)
        _add(document, plain_block("heading", REMINDERS_TITLE))
        for reminder in letter.reminders:
            _add(document, plain_block("bullet", reminder))
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _set_up(section: Section, mark: str, footnote: str = "") -> None:
    section.left_margin = section.right_margin = section.top_margin = Inches(1)
    section.bottom_margin = Inches(0.8)
    section.header.is_linked_to_previous = section.footer.is_linked_to_previous = False
    section.footer.paragraphs[0].add_run(footnote).font.size = Pt(9)
    line = section.header.paragraphs[0]
    line.alignment = WD_ALIGN_PARAGRAPH.CENTER
    line.add_run(mark).bold = True


def _add(document: Document, block: Block, keep_with_next: bool = False) -> None:
    paragraph = document.add_paragraph(
        _BOXES.get(block.style, ""), "List Bullet" if block.style == "bullet" else None
    )
    layout = paragraph.paragraph_format
    layout.keep_with_next = keep_with_next or block.style == "heading"
    if block.style in _BOXES:
        layout.left_indent, layout.first_line_indent, layout.space_after = _INDENT, -_INDENT, Pt(4)
    if block.signed:
        layout.space_before, layout.keep_together = Pt(22), True
    for at, line in enumerate(block.lines):
        if at:
            paragraph.add_run().add_break()
        for run in line:
            added = paragraph.add_run(f"[{run.text}]" if run.blank else run.text)
            added.bold = (block.style == "heading" and not at) or None
            added.font.highlight_color = WD_COLOR_INDEX.YELLOW if run.blank else None
