from io import BytesIO

import docx
import pypdfium2
import pytest

from guide.authoring.texts.file_kinds import LARGEST_FILE, LONGEST_TEXT, read_document
from guide.errors import Refusal
from tests.guide.authoring.texts import copies

LINE = "§ 4-1 The clerk’s fee is $5."


def blank_pdf():
    document, content = pypdfium2.PdfDocument.new(), BytesIO()
    document.new_page(600, 800)
    document.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_reads_text_as_windows_saves_it(saved, encoding):
    assert read_document(saved(f"{LINE}\r\nNext.".encode(encoding))).text == f"{LINE}\nNext."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", blank_pdf, "picture of the pages"),
        ("scan.png", lambda: b"\x89PNG\r\n", "picture of the pages"),
        ("cut.pdf", lambda: blank_pdf()[:90], "damaged"),
        ("cut.docx", lambda: copies.word(LINE)[:900], "damaged"),
        ("old.doc", lambda: b"\xd0\xcf\x11\xe0", "save it as a .docx"),
        ("noise.txt", lambda: bytes(range(256)), "damaged"),
        ("mixed.txt", lambda: LINE.encode() + b" \x96 or less.", "mixed or unclear.*--encoding"),
        ("deep.html", lambda: b"<div>" * 60_000, "tags open at once"),
        ("empty.txt", lambda: b" \n", "holds no text"),
        ("long.txt", lambda: b"a" * (LONGEST_TEXT + 1), "more than 1,000,000 characters"),
    ],
)
def test_refuses_with_the_cause(saved, name, content, cause):
    with pytest.raises(Refusal, match=cause):
        read_document(saved(content(), name))


def test_a_guessed_encoding_is_said_and_a_named_one_is_used(saved):
    path = saved("Peña’s fee".encode("mac_roman"))
    assert read_document(path, "mac-roman") == ("Peña’s fee", ())
    (caution,) = read_document(saved(LINE.encode("cp1252"))).cautions
    assert "read as cp1252" in caution


def test_a_pdf_always_says_that_strikes_cannot_be_seen(saved):
    (caution,) = read_document(saved(copies.pdf(f"{LINE} {LINE}"), "a.pdf")).cautions
    assert "cannot see struck-out words" in caution


def test_refuses_an_oversized_file_without_reading_it(saved, monkeypatch):
    path = saved(b"")
    with path.open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    monkeypatch.setattr(type(path), "read_bytes", lambda _: pytest.fail("it was read"))
    with pytest.raises(Refusal, match="larger than 20 MB"):
        read_document(path)


def test_refuses_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(Refusal, match="Cannot read"):
        read_document(tmp_path / "none.txt")
    with pytest.raises(Refusal, match="not a file"):
        read_document(tmp_path)


def test_word_lists_are_numbered_and_struck_words_left_out(saved):
    document = docx.Document()
    document.add_paragraph("Oil.", style="List Number")
    paragraph = document.add_paragraph("Within ", style="List Number")
    paragraph.add_run("ten ").font.strike = True
    paragraph.add_run("six days.")
    for cell, words in zip(document.add_table(1, 2).rows[0].cells, ("Lake", "50"), strict=True):
        cell.text = words
    assert (
        read_document(saved(copies.saved(document), "a.docx")).text
        == "1. Oil.\n2. Within six days.\nLake\t50"
    )


def test_a_web_page_gives_its_text_alone(saved):
    page = '<nav>Home</nav><script>x</script><ol type="A"><li>Oil &amp;\n gas.<li>Salt.</ol>'
    page += "<table><tr><td>Lake<td>50"
    assert read_document(saved(page, "a.html")).text.strip() == "A. Oil & gas.\n\nB. Salt.\n\nLake\t50"


def test_page_headers_and_numbers_are_removed(saved):
    pages = [f"TOWN CODE § 4-{n}\n({n})\n{words}\n\n{n}" for n, words in enumerate(("Oil", "Gas", "Tar"), 1)]
    assert read_document(saved("\f".join(pages))).text == "(1)\nOil\n(2)\nGas\n(3)\nTar"
