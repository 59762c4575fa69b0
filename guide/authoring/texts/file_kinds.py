"""Takes the text out of a text, HTML, PDF or Word file, or says why it cannot."""

import re
from pathlib import Path

from guide.authoring.texts.extract import Extract
from guide.authoring.texts.running_heads import without_furniture
from guide.authoring.texts.webpage import read_page
from guide.authoring.texts.word.body import read_word_file
from guide.errors import Refusal
from knowledge.encodings import encoding_of

LARGEST_FILE = 20_000_000
LONGEST_TEXT = 1_000_000
MOST_LINES = 50_000
MOST_PAGES = 500

_SCAN = (
    "It is a picture of the pages, with no text to read. Ask the code's publisher for a Word or text copy, "
    "or run it through text recognition and proofread the result."
)
_STRIKE_UNSEEN = (
    "The guide cannot see struck-out words in a PDF, and reads them as still in force. "
    "If this copy has any, use a clean copy or the Word file instead."
)
_TOO_LONG = "Save the stormwater chapter alone, and attach that."
_SAVE_AS = "Open it in Word and save it as a .docx file."
_REFUSED = {
    (b"\x89PNG", b"\xff\xd8\xff", b"II*\x00", b"MM\x00*", b"GIF8"): _SCAN,
    (b"\xd0\xcf\x11\xe0",): f"It is an old or password-protected Office file. {_SAVE_AS}",
    (b"{\\rtf",): f"It is Rich Text. {_SAVE_AS}",
}
_CONTROLS = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_HTML = re.compile(r"<(!doctype html|html|body|p|div|h[1-6]|br)[\s>/]", re.IGNORECASE)


def read_document(path: Path, encoding: str | None = None) -> Extract:
    """The document's lines, without page headers and footers."""
    try:
        text, cautions = _extracted(path, encoding)
        text = _tidied(text)
        if len(text) > LONGEST_TEXT or text.count("\n") > MOST_LINES:
            raise Refusal(
                f"It has more than {LONGEST_TEXT:,} characters or {MOST_LINES:,} lines. {_TOO_LONG}"
            )
        if not re.search(r"[^\W\d_]", text):
            raise Refusal("It holds no text.")
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except Refusal as cause:
        raise Refusal(f"Cannot use {path}. {cause}") from None
    return Extract(without_furniture(text), cautions)


def _extracted(path: Path, encoding: str | None) -> Extract:
    if path.stat().st_size > LARGEST_FILE:
        raise Refusal(f"It is larger than {LARGEST_FILE // 1_000_000} MB. {_TOO_LONG}")
    if not path.is_file():
        raise Refusal("It is not a file.")
    content, suffix = path.read_bytes(), path.suffix.lower()
    for signatures, cause in _REFUSED.items():
        if content.startswith(signatures):
            raise Refusal(cause)
    if b"%PDF-" in content[:1024] or suffix == ".pdf":
        return Extract(_pdf_text(content), (_STRIKE_UNSEEN,))
    if content.startswith(b"PK\x03\x04") or suffix == ".docx":
        if (found := read_word_file(content)).text:
            return found
        raise Refusal(_SCAN)
    text, guessed = _decoded(content, encoding)
    if suffix in (".html", ".htm") or _HTML.search(text[:2000]):
        page = read_page(text)
        return Extract(page.text, guessed + page.cautions)
    return Extract(text, guessed)


def _decoded(content: bytes, encoding: str | None) -> Extract:
    try:
        chosen = encoding or encoding_of(content)
        text = content.decode(chosen)
    except UnicodeError as error:
        cause = f"It is not sound {encoding} text." if encoding else error
        raise Refusal(f"{cause} Save it as UTF-8, or name its encoding with --encoding.") from None
    if len(_CONTROLS.findall(text[:10_000])) > len(text[:10_000]) / 20 + 2 or "\x00" in text:
        raise Refusal("It is damaged, or is not a text, HTML, PDF or Word file.")
    if encoding or chosen.startswith("utf"):
        return Extract(text)
    return Extract(text, (f"It is not UTF-8, so it was read as {chosen}. --encoding names another.",))


def _pdf_text(content: bytes) -> str:
    import pypdfium2  # type: ignore[import-untyped,unused-ignore]

    try:
        with pypdfium2.PdfDocument(content) as document:
            if len(document) > MOST_PAGES:
                raise Refusal(f"It has more than {MOST_PAGES} pages. {_TOO_LONG}")
            pages: list[str] = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower()
        raise Refusal("It needs a password." if locked else "It is damaged, or is not a PDF file.") from None
    # A scan may still carry a stamp or a page number as text.
    if sum(len(page.split()) < 10 for page in pages) * 2 > len(pages):
        raise Refusal(_SCAN)
    return re.sub("[\ufffe\x02]", "-\n", "\f".join(pages))


def _tidied(text: str) -> str:
    text = re.sub("\r\r?\n?|[\x0b\x85\u2028\u2029]", "\n", text)
    text = re.sub("\u00ad(?=\n)", "-", text).replace("\u00ad", "")
    return re.sub(r"[^\S\n\t\f]", " ", _CONTROLS.sub("", text))
