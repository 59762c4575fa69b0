import json
import subprocess
import sys

import pypdfium2
import pytest

import guide
from guide.answers.headlines import BADGES
from guide.present.card import card
from guide.present.handout import answer_handout, as_markdown, as_text
from guide.present.pdf import as_pdf
from guide.ui.cli import main

POOL = {"substance": "pool_water", "dechlorinated": "yes", "piped": "yes"}
ASK = ["ask", "--place", "dobbs-ferry", "--topic", "discharge", "--fact", "substance=paint"]


@pytest.fixture
def answer(today):
    return guide.ask(place="dobbs-ferry", topic="discharge", facts=POOL, today=today)


def squeezed(text):
    return "".join(text.split())


def read_back(pdf):
    return squeezed("".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)))


def with_contact(answer, contact):
    return answer_handout(answer.model_copy(update={"contact": contact}))


def run(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return stop.value.code


def test_an_ordinary_answer_fills_one_letter_page_with_all_that_a_visitor_needs(answer):
    pdf = as_pdf(answer_handout(answer))
    assert [page.get_size() for page in pypdfium2.PdfDocument(pdf)] == [(612, 792)]
    deciding = next(citation for citation in answer.citations if citation.deciding)
    wanted = [answer.headline, answer.notice, answer.office, answer.contact, *answer.next_steps]
    wanted += [deciding.label, deciding.summary, "pool water", "Assumed", "Mar 10, 2027", "March 27, 2007"]
    text = read_back(pdf)
    assert [words for words in wanted if squeezed(words) not in text] == []


def test_the_pdf_is_tagged_and_names_its_title_and_language(answer):
    pdf = as_pdf(answer_handout(answer))
    document = pypdfium2.PdfDocument(pdf)
    assert document.is_tagged()
    assert document.get_metadata_value("Title") == "May I drain or dump this? · Dobbs Ferry, NY"
    for mark in (b"/Lang(en-US)", b"pdfuaid:part", b"/S/H1", b"/S/H2", b"/S/LI"):
        assert mark in pdf.replace(b" ", b"")


def test_every_sign_that_we_use_is_drawn(answer):
    signs = "".join(badge.sign for badge in BADGES.values()) + "§×÷·“”’½≤≥"
    assert signs in read_back(as_pdf(with_contact(answer, signs)))


def test_markup_in_a_persons_words_stays_text(answer):
    words = '#panic("x") *bold* $x$ <b>[a](b) @ref \\ `code`'
    assert squeezed(words) in read_back(as_pdf(with_contact(answer, words)))
    assert r"\*bold\* \$x\$ \<b\>\[a\](b) @ref \\ \`code\`" in as_markdown(with_contact(answer, words))
    assert "\x1b" not in as_text(with_contact(answer, "\x1b[2J"))


def test_a_character_that_no_font_has_is_spelled_out(answer):
    assert "desk[U+10FFFD]" in read_back(as_pdf(with_contact(answer, "desk \U0010fffd")))


def test_a_very_long_word_stays_on_the_page(answer):
    page = pypdfium2.PdfDocument(as_pdf(with_contact(answer, "W" * 300)))[0]
    text = page.get_textpage()
    assert text.get_text_range().count("W") >= 300
    assert max(text.get_charbox(at)[2] for at in range(text.count_chars())) < page.get_width() - 50


def test_attached_wording_is_printed(answer):
    quoted = tuple(one.model_copy(update={"wording": "The very\nwords."}) for one in answer.citations)
    handout = answer_handout(answer.model_copy(update={"citations": quoted}))
    assert "Wording:“Theverywords.”" in read_back(as_pdf(handout))


def test_background_is_left_out(answer):
    aside = guide.Finding(text="Only of interest.", role="background")
    answer = answer.model_copy(update={"findings": (*answer.findings, aside)})
    assert any(section.key == "background" for section in card(answer).sections)
    assert "Only of interest." not in as_text(answer_handout(answer))


def test_a_long_checklist_keeps_every_item():
    answer = guide.ask(place="lake-mills", topic="submittals", facts={"permit_kind": "erosion"})
    items = [item.text for checklist in answer.checklists for item in checklist.items]
    text = read_back(as_pdf(answer_handout(answer)))
    assert len(items) > 10
    assert all(squeezed(item) in text for item in items)
    assert as_markdown(answer_handout(answer)).count("- [ ] ") == len(items)


@pytest.mark.parametrize(
    ("name", "start"), [("a.PDF", b"%PDF"), ("a.txt", b"May I drain"), ("a.md", b"# May I"), ("a.json", b"{")]
)
def test_the_suffix_picks_the_form(tmp_path, name, start):
    assert run(*ASK, "--out", tmp_path / name) == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_file_is_replaced_only_when_forced(tmp_path, capsys):
    path = tmp_path / "a.json"
    path.write_bytes(b"mine")
    assert run(*ASK, "--out", path) == 2
    assert "--force" in capsys.readouterr().err
    assert path.read_bytes() == b"mine"
    assert run(*ASK, "--out", path, "--force") == 0
    assert json.loads(path.read_bytes())["verdict"] == "prohibited"


def test_a_wrong_suffix_is_refused_before_any_work(tmp_path, capsys, monkeypatch):
    monkeypatch.delattr("guide.conversation.intake.ask")
    assert run(*ASK, "--out", tmp_path / "a.docx") == 2
    assert "must end in .pdf" in capsys.readouterr().err


def test_nothing_is_written_when_a_fact_cannot_be_read(tmp_path, capsys):
    assert run(*ASK, "--fact", "piped=purple", "--out", tmp_path / "a.pdf") == 2
    assert "was not written" in capsys.readouterr().err
    assert not (tmp_path / "a.pdf").exists()


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [("guide.ui.cli.ask", "guide.present.pdf"), ("guide.answers.sheet.project", "guide.present.pdf")],
)
def test_the_heavy_libraries_load_only_when_a_file_is_written(module, unwanted):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"typst", "icalendar", unwanted} & set(loaded.stdout.split())
