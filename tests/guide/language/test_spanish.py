import json
import tomllib
from datetime import date
from pathlib import Path

import pytest

from grammar.translation import _
from grammar.values import Unreadable
from grammar.words import split
from guide.language.commands import read_command
from guide.language.languages import foreign_language, in_english
from guide.language.messages import read_message
from guide.language.replies import read_reply
from knowledge.catalogs import speaking
from knowledge.files import load
from knowledge.glossaries import GlossFile, glossary
from knowledge.lexicon import FOLDER
from knowledge.script import script
from knowledge.signs import signs
from knowledge.vocabulary import vocabulary

pytestmark = pytest.mark.usefixtures("reads_only")

TESTS = Path(__file__).parents[2]
TODAY = date(2027, 3, 10)
REPLIES = tomllib.loads((TESTS / "cases" / "spanish-replies.toml").read_text(encoding="utf-8"))
WORD_LIST = Path("/usr/share/dict/american-english")
ASKED = "asked"


def outcome(fact, text):
    try:
        return read_reply(vocabulary().facts[fact], text, TODAY)
    except Unreadable:
        return ASKED


@pytest.mark.parametrize(("fact", "label"), [(fact, label) for fact in REPLIES for label in REPLIES[fact]])
def test_replies_and_traps(fact, label):
    english = label.removeprefix("not ")
    value = ASKED if label == ASKED else outcome(fact, english)
    assert label == ASKED or value != ASKED
    texts = REPLIES[fact][label]
    assert [text for text in texts if outcome(fact, text) == value] == (texts if label == english else [])
    assert not any(map(read_command, texts))


def test_a_choice_may_be_typed_as_it_is_shown():
    with speaking("es"):
        shown = [
            (fact.name, name, _(label))
            for fact in vocabulary().facts.values()
            for name, label in fact.choices.items()
        ]
        assert [one for one in shown if outcome(one[0], one[2]) != one[1]] == []


def english_texts():
    for path in (TESTS / "cases").glob("*.jsonl"):
        cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        yield from (case.get("text", "") for case in cases if case.get("lang", "en") == "en")
    for path in (TESTS / "training" / "marked").glob("*.tsv"):
        if not path.name.startswith("spanish"):
            yield from path.read_text(encoding="utf-8").splitlines()
    yield from (phrase for move in script().move.values() for phrase in move.phrases)
    yield from (
        "La Crosse",
        "de pere",
        "Rio Vista Court",
        "hay field",
        "DE filter",
        "y",
        "no",
        "yo",
        "Al said so",
    )


def test_no_english_text_is_taken_for_spanish():
    texts = list(english_texts())
    assert len(texts) > 5000
    assert [text for text in texts if foreign_language(split(text))] == []


@pytest.mark.skipif(not WORD_LIST.exists(), reason="Debian's wamerican word list is not installed")
def test_an_english_word_shows_spanish_only_by_choice():
    """What this lists belongs in shared.toml."""
    chosen = load(GlossFile, FOLDER / "es" / "shared.toml").telling
    english = {
        one for one in WORD_LIST.read_text(encoding="utf-8").split() if one.isascii() and one.islower()
    }
    assert [one for one in sorted(english - {*chosen}) if signs()["es"][0].get(one) is not None] == []


def test_plain_english_loads_no_glossary():
    glossary.cache_clear()
    assert in_english("Can I drain my pool to the street in Dobbs Ferry?").language == "en"
    assert glossary.cache_info().currsize == 0


@pytest.mark.parametrize(
    "text",
    ["sí", "no se", "la calle", "el sump pump", "multa?", "AYUDA", "en Lake Mills", "Ayer"],
)
def test_a_short_text_is_known_for_spanish(text):
    assert in_english(text).language == "es"


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("¿La puedo basiar en la yarda?", "can i empty it in the yard ?"),
        ("no tiene nada de cloro", "has no chlorine"),
        ("no he recibido ningún aviso", "i havent received any notice"),
        ("q pasa si no pago", "what happens if i dont pay"),
        ("¿Dónde se reporta?", "where do i report ?"),
        ("me mandaron una carta hace dos semanas", "they sent me a letter 2 weeks ago"),
        ("tengo una alberca, la puedo vaciar?", "i have a pool , can i empty it ?"),
        ("arreglarlo antes del 20 de marzo", "fix it before march 20"),
        ("llegó hace una semana y media", "arrived some time ago"),
        ("las hojas las puedo tirar?", "can i dump the leaves ?"),
        ("en el patio no sale nada", "nothing comes out in the yard"),
        ("el agua sucia del taller", "the shop dirty water"),
    ],
)
def test_spanish_is_put_in_english_order(text, english):
    assert " ".join(one.text for one in in_english(text).words).lstrip(". ") == english


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Ayuda", ("help", "")),
        ("atrás", ("back", "")),
        ("siguiente", ("next", "")),
        ("imprimir por favor", ("print", "")),
        ("¿Por qué?", ("why", "")),
        ("cambiar", ("change", "")),
        ("cambiar el lugar", ("change", "the place")),
        ("buscar inspecciones", ("search", "inspections")),
        ("muchas gracias", ("thanks", "")),
        ("salir", ("quit", "")),
        ("ayuda, se derramó gasolina", None),
        ("auxilio", None),
    ],
)
def test_commands(text, command):
    assert read_command(text) == command


def test_every_command_has_spanish_words():
    alone = tomllib.loads((FOLDER / "es" / "replies.toml").read_text(encoding="utf-8"))["gloss"]["alone"]
    firsts = (phrases.split(",")[0] for phrases in alone.values())
    typed = (" ".join(step.split("|")[0] for step in first.split() if step[-1] != "?") for first in firsts)
    assert {found[0] for text in typed if (found := read_command(text))} == script().move.keys()


@pytest.mark.parametrize(
    "text",
    [
        "auxilio",
        "huele a gas en la alcantarilla",
        "se me volteó un tambo de diésel y va para la coladera",
        "hay peces muertos en el arroyo",
        "un niño se cayó en la zanja y no puede salir",
    ],
)
def test_danger_is_found(text):
    assert read_message(text, TODAY).danger
