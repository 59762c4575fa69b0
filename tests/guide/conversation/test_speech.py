import json
import re

import pypdfium2
import pytest

from grammar.translation import language
from guide import ask
from guide.casework.documents import bilingual_pdf, case_calendar, case_pdf
from guide.casework.letters.drafting import draft_letter
from guide.casework.records import unsaved
from guide.casework.session import Session
from guide.present.card import short_label
from knowledge.catalogs import FOLDER, speaking
from knowledge.packs import place_ids
from knowledge.schema import Place
from knowledge.vocabulary import vocabulary
from tests.judge import CASES, TODAY

NOTICE = "I got a violation notice yesterday in Suamico. When must I appeal?"
SPANISH = "¿Puedo tirar la pintura en el drenaje de la calle en Suamico?"
GOVERNS = "Rige la ordenanza en inglés."


def substance(answer):
    branches = [(one.verdict, one.values) for one in answer.branches]
    cited = [(one.id, one.ref, one.deciding) for one in answer.citations]
    days = [(one.name, one.days_left) for one in answer.figures]
    kept = answer.model_dump(include={"verdict", "gap", "values", "facts", "assumed", "missing"})
    return kept, branches, cited, days, list(answer.errors)


@pytest.mark.parametrize("place", place_ids())
def test_every_ruling_is_the_same_in_both_languages(place):
    for case in (case for case in CASES if case["place"] == place):
        request = {key: case[key] for key in ("place", "topic", "facts")} | {
            "today": case.get("today", TODAY)
        }
        english, spanish = ask(request), ask(request, lang="es")
        assert substance(spanish) == substance(english), case["id"]
        assert spanish.notice.endswith(GOVERNS)
        assert GOVERNS not in english.notice


@pytest.mark.parametrize(
    ("request_", "lang"),
    [
        ({"text": NOTICE}, "en"),
        ({"text": SPANISH}, "es"),
        ({"text": SPANISH, "then": ["no"]}, "es"),
        ({"text": SPANISH, "then": ["What is the fine if I do it?"]}, "en"),
        ({"text": SPANISH, "lang": "en"}, "en"),
        ({"text": NOTICE, "lang": "es"}, "es"),
        ({"text": NOTICE, "then": ["Español", "What is the fine if I do it?"]}, "es"),
    ],
)
def test_the_language_is_the_one_chosen_or_else_the_one_last_written(request_, lang):
    assert ask(request_).lang == lang
    assert language() == "en"


def test_an_unknown_language_is_refused():
    assert "en, es" in ask(text=NOTICE, lang="fr").errors["request"]


def test_what_is_not_translated_is_said_to_be_in_english():
    answer = ask(place="elm-grove", topic="peak_flow", lang="es")
    assert any("está en inglés" in one.text for one in answer.findings)


@pytest.fixture
def session(today):
    session = Session(today)
    session.hear(NOTICE)
    while session.view.question:
        session.hear("don't know")
    return session


def test_switching_keeps_the_case(session):
    state, english = session.state, session.view.answer
    session.hear("español")
    assert (session.state, session.view.answer.lang) == (state, "es")
    assert GOVERNS in session.view.card.legend
    session.hear("english")
    assert session.view.answer == english


def test_what_the_office_keeps_or_receives_is_in_english(session, today, home):
    letter = draft_letter(unsaved(session.state), "appeal", today)
    session.hear("español")
    session.do("save")
    (saved,) = (home / "cases").glob("*.json")
    assert json.loads(saved.read_text(encoding="utf-8"))["lang"] == "en"
    assert draft_letter(unsaved(session.state), "appeal", today) == letter


def test_files_declare_their_language_and_a_handout_can_have_both(session):
    case = session.state.case
    with speaking("es"):
        assert b"/Lang(es-US)" in case_pdf(case).replace(b"/Lang (", b"/Lang(")
        assert b"SUMMARY;LANGUAGE=es:" in case_calendar(case)
        first, *_, last = (
            one.get_textpage().get_text_range() for one in pypdfium2.PdfDocument(bilingual_pdf(case))
        )
    assert GOVERNS in " ".join(first.split())
    assert "Answered" in last


def test_plain_offers_the_other_language_and_switches(run):
    _code, out, _err = run("--plain", stdin="español\n")
    assert out.index("escriba “español”") < out.index("¿Qué quiere saber?")
    assert "say “english”" in out


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ({"event_date": "2027-03-08"}, "a más tardar el jueves 11 de marzo de 2027"),
        ({}, "a más tardar 3 días calendario después de la fecha del hecho"),
    ],
)
def test_a_last_day_reads_well_as_a_date_and_as_a_count(facts, said):
    facts = {"event": "violation_notice", **facts}
    answer = ask(place="grand-chute", topic="deadline", facts=facts, today="2027-03-09", lang="es")
    assert said in answer.model_dump_json()


def test_no_translation_gives_a_rules_date_an_article_of_its_own():
    doubled = re.compile(rf"\b(el|del|al) \{{({'|'.join(vocabulary().values)})\}}")
    for path in (FOLDER / "es").glob("*.po"):
        assert not doubled.findall(path.read_text(encoding="utf-8")), path.name


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize(
    ("place", "spanish", "english"),
    [
        ("dobbs-ferry", "descarga ilícita", "illicit discharge"),
        ("grand-chute", "conexiones ilicitas", "illicit connection"),
        ("elm-grove", "capa filtrante", "filtering layer"),
        ("lake-mills", "escorrentía", "runoff"),
    ],
)
def test_a_term_is_found_by_its_spanish_name(place, spanish, english, lang):
    expected = ask(place=place, topic="definition", facts={"term": english})
    stated = ask(place=place, topic="definition", facts={"term": spanish}, lang=lang)
    asked = ask(place=place, text=f"¿Qué significa {spanish}?", lang=lang)
    for answer in (stated, asked):
        assert (answer.verdict, answer.facts["term"]) == ("applies", spanish)
        assert [one.id for one in answer.citations] == [one.id for one in expected.citations]


def test_an_unnumbered_provision_is_cited_by_its_english_title():
    answer = ask(place="grand-chute", topic="definition", facts={"term": "illicit discharge"}, lang="es")
    with speaking("es"):
        assert short_label(answer.citations[0]) == "“Illicit discharge”, sin número"


@pytest.mark.parametrize(
    ("chapter", "said"), [("Chapter 16.38", "Capítulo 16.38"), ("ARTICLE IV", "Artículo IV")]
)
def test_a_new_towns_chapter_is_named_in_spanish(chapter, said):
    place = Place(
        format=1,
        name="Example",
        government="Town of Example",
        state="WI",
        chapter=chapter,
        covers="",
        office="",
    )
    assert place.spoken_chapter == chapter
    with speaking("es"):
        assert place.spoken_chapter == said
