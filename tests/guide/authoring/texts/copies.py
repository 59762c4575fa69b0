"""One text, in the forms in which a clerk may have it."""

import html
import re
import textwrap
from io import BytesIO

import docx
import typst

_PAGES = """
#set page(paper: "us-letter", header: context [§ 9-#counter(page).display() MUNICIPAL CODE],
  footer: context align(center)[9:#counter(page).display()])
#set text(hyphenate: true, lang: "en")
#set par(justify: true)
#for line in sys.inputs.text.split("\\n") [#line #parbreak()]
"""


def plain(text):
    return text.encode()


def windows(text):
    return text.replace("\n", "\r\n").encode("cp1252")


def rewrapped(text, width=47):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n")).encode()


def printed(text):
    """Labels beside their paragraphs, curly quotes, hyphens at line ends, and headers with no page breaks."""
    text = re.sub(r"(?m)^(\(\w{1,3}\)|\[\w\]|[A-Z]\.)\s*\n", r"\1  ", text)
    text = re.sub(r'"(\w)', r"“\1", text).replace('"', "”").replace("'", "’").replace(". ", ".  ")
    lines = rewrapped(text, 70).decode().split("\n")
    lines = "\n".join(re.sub(r"( [a-z]{4})([a-z]{4,})$", "\\1-\n\\2", line) for line in lines).split("\n")
    pages = ["\n".join(lines[start : start + 50]) for start in range(0, len(lines), 50)]
    return "\n".join(
        f"Municipal Code, printed 1/2/2027\n\n{page}\n\nPage {number} of {len(pages)}"
        for number, page in enumerate(pages, 1)
    ).encode()


def web_page(text):
    body = "".join(f"<p>{html.escape(line)}</p>" for line in text.split("\n"))
    head = "<head><title>Code</title><script>go()</script></head>"
    return f"<html>{head}<nav>Home. Help.</nav>{body}</html>".encode()


def pdf(text):
    return typst.compile(
        _PAGES.encode(), sys_inputs={"text": text.replace("\t", " ")}, ignore_system_fonts=True
    )


def word(text):
    document = docx.Document()
    for line in filter(None, text.split("\n")):
        document.add_paragraph(line)
    return saved(document)


def saved(document):
    content = BytesIO()
    document.save(content)
    return content.getvalue()


FORMS = {
    "plain.txt": plain,
    "windows.txt": windows,
    "rewrapped.txt": rewrapped,
    "printed.txt": printed,
    "page.html": web_page,
    "code.pdf": pdf,
    "code.docx": word,
}
