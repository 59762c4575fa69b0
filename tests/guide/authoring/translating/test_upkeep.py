import pytest
from babel.messages import Message

from guide.authoring.translating import upkeep
from guide.authoring.translating.sources import Sentence, sentences
from knowledge.catalogs import FOLDER


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*/*.po")), ids=lambda path: path.stem)
def test_every_translation_has_the_numbers_and_placeholders_of_its_english(path):
    assert [fault for message in upkeep.messages(path) for fault in upkeep.faults(message)] == []


@pytest.mark.parametrize(
    ("english", "spanish"),
    [
        ("Appeal in 15 days.", "Apele en 5 días."),
        ("See § 220-6A(1).", "Vea § 220-6B(1)."),
        ("See § 220-6A(a).", "Vea § 220-6A(b)."),
        ("Call 1-800-457-7362.", "Llame al 1-800-457-7326."),
        ("Call 911.", "Llame a emergencias."),
        ("Up to $1,000.", "Hasta $1.000."),
        ("Appeal by {day}.", "Apele a más tardar el {dia}."),
    ],
)
def test_a_changed_number_or_placeholder_is_a_fault(english, spanish):
    assert list(upkeep.faults(Message(english, spanish)))


def test_a_translation_follows_its_sentence_and_is_dropped_when_the_english_changes(tmp_path):
    folder = tmp_path / "es"
    folder.mkdir()
    held = 'msgid "Allowed"\nmsgstr "Permitido"\n\nmsgid "You may."\nmsgstr "Puede."\n'
    (folder / "one.po").write_text(held, encoding="utf-8")
    wanted = {"one": [Sentence("You may not.", "a rule")], "other": [Sentence("Allowed", "a rule")]}
    upkeep.update(folder, wanted, wanted)
    found = {name: {one.id: one.string for one in upkeep.messages(folder / f"{name}.po")} for name in wanted}
    assert found == {"one": {"You may not.": ""}, "other": {"Allowed": "Permitido"}}


def test_sentences_are_found_in_the_code_the_templates_and_the_data():
    found = {name: {one.english for one in each} for name, each in sentences().items()}
    assert {"Not allowed", "Skip to the content", ("{count} hour", "{count} hours")} <= found["guide"]
    assert all(found.values())
    assert sum(map(len, found.values())) == len(set().union(*found.values()))
