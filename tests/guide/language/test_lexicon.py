import shutil
from pathlib import Path

import pytest

from knowledge.files import DataError
from knowledge.lexicon import FOLDER, lexicon, read_lexicon
from knowledge.router import model
from knowledge.vocabulary import vocabulary

WORD_LIST = Path("/usr/share/dict/american-english")


def test_the_router_knows_every_topic():
    assert vocabulary().topics.keys() <= set(model("topic").labels)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('[fact.color]\nsays.red = "red"', "no such fact"),
        ('[fact.term]\nsays.maybe = "perhaps"', "no value 'maybe'"),
        ('[fact.piped]\nsays.yes = "tube"', "also in discharges.toml"),
        ('[markers]\nyes = "@nowhere"', "no class of words"),
    ],
)
def test_a_faulty_entry_is_named(entry, cause, tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "lexicon")
    (folder / "new.toml").write_text(entry, encoding="utf-8")
    with pytest.raises(DataError, match=cause):
        read_lexicon(folder)


@pytest.mark.skipif(not WORD_LIST.exists(), reason="Debian's wamerican word list is not installed")
def test_no_english_word_is_corrected_into_another():
    """What this lists belongs in real-words.toml."""
    speller = lexicon().speller
    english = [
        one for one in WORD_LIST.read_text(encoding="utf-8").split() if one.isascii() and one.islower()
    ]
    assert [one for one in english if one not in speller.usual and speller.correct(one) != one] == []
