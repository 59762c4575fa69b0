import subprocess
import sys
from datetime import date, datetime

import pytest

from grammar.translation import _, language
from grammar.values import quantity, spoken, written
from knowledge import catalogs
from knowledge.catalogs import speaking


@pytest.fixture
def catalog(tmp_path, monkeypatch):
    """Puts this text in the place of the Spanish catalogs."""

    def write(text):
        (tmp_path / "es" / "all.po").write_text(text, encoding="utf-8")
        catalogs._translations.cache_clear()

    catalogs.languages()
    (tmp_path / "es").mkdir()
    monkeypatch.setattr(catalogs, "FOLDER", tmp_path)
    yield write
    catalogs._translations.cache_clear()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('msgid "By {day}."\nmsgstr "Hasta el {day}."', "Hasta el {day}."),
        ('msgid "After {day}."\nmsgstr "Tras el {day}."', "By {day}."),
        ('#, fuzzy\nmsgid "By {day}."\nmsgstr "Tras el {day}."', "By {day}."),
        ('msgid "By {day}."\nmsgstr "Hasta el {dia}."', "By {day}."),
        ('msgid "By {day}."\nmsgstr ""', "By {day}."),
    ],
)
def test_only_a_sound_translation_of_this_very_sentence_is_used(catalog, text, said):
    catalog(text)
    with speaking("es"):
        assert (_("By {day}."), _("")) == (said, "")
    assert language() == "en"


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (date(2027, 3, 8), "lunes 8 de marzo de 2027"),
        (datetime(2027, 5, 1, 14, 5), "sábado 1 de mayo de 2027, 2:05 p.m."),
        (quantity(1, "acre"), "1 acre"),
        (quantity(4000, "sq ft"), "4,000 pies cuadrados"),
        (quantity(1, "in"), "1 pulgada"),
        (quantity(1000, "$"), "$1,000"),
    ],
)
def test_values_are_spoken_in_spanish_and_written_as_ever(value, said):
    stored = written(value)
    with speaking("es"):
        assert (spoken(value), written(value)) == (said, stored)


def test_babel_loads_only_to_compile():
    code = "import sys, guide; guide.ask(place='suamico', topic='spill', lang='es'); print(*sys.modules)"
    for _run in range(2):
        loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "babel" not in loaded.stdout.split()


def test_english_loads_no_catalog(run, monkeypatch):
    catalogs._translations.cache_clear()
    monkeypatch.setattr(catalogs, "cached", lambda *_arguments: pytest.fail("A catalog was loaded."))
    assert "español" in run("--plain", stdin="can I pour paint down the storm drain in Suamico\n")[1]
