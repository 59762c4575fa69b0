import pytest

from grammar.glossing import Entry, Glossary, Habits, Inflection
from grammar.inflection import forms
from grammar.rewriting import Rule
from grammar.words import split

ENTRIES = [
    Entry("water", ["agua"], ("noun",)),
    Entry("rainwater", ["agua de la? lluvia"], ("noun",)),
    Entry("payment", ["pago"], ("noun",)),
    Entry("clean", ["limpia"], ("adjective",)),
    Entry("pay/paid", ["pagar"], ("action",)),
    Entry("if", ["si"], ("word",)),
    Entry("yes", ["sí"], ("word",)),
    Entry("-", ["pues"], ("word",)),
    Entry("2", ["dos"], ("number",)),
    Entry("back", ["volver"], ("alone",)),
]
HABITS = Habits(
    inflections={
        "noun": [Inflection("", "s", "{plural}")],
        "action": [Inflection("ar", "o", "{base}", "verb"), Inflection("ar", "aron", "{ed}", "verb")],
    },
    rules=[
        Rule("@noun muy? @adjective", "$3 $1"),
        Rule("@whole mil @whole?", "[$1*1000+$3]"),
        Rule("(@edge) @verb+@asked", "did they %1"),
    ],
    figures=[(r"^(\d),(\d)$", r"\1.\2")],
    sounds=[("v", "b")],
    before_verbs=frozenset(["si"]),
)
GLOSSARY = Glossary(ENTRIES, HABITS)


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Agua de lluvia", "rainwater"),
        ("pues agua en Suamico", "water en suamico"),
        ("pagos", "payments"),
        ("si pago", "if pay"),
        ("sí, pagaron", "yes , paid"),
        ("pagaron?", "did they pay ?"),
        ("agua muy limpia", "clean water"),
        ("dos mil", "2000"),
        ("dos mil 500", "2500"),
        ("1,5", "1.5"),
        ("Volver.", "back"),
        ("volver pues", "volver"),
    ],
)
def test_glossing(text, english):
    assert " ".join(one.text for one in GLOSSARY.gloss(split(text))) == english


def test_a_word_with_no_gloss_keeps_its_capital():
    assert GLOSSARY.gloss(split("agua Suamico"))[1].typed == "Suamico"


def test_a_misspelled_word_is_found_by_its_sound():
    assert [GLOSSARY.respelled(one).text for one in split("llubia vaca")] == ["lluvia", "vaca"]


def test_a_phrase_with_two_glosses_is_refused():
    with pytest.raises(ValueError, match="'agua' is both 'water' and 'juice'"):
        Glossary([*ENTRIES, Entry("juice", ["agua"], ("noun",))], HABITS)


def test_a_rule_cannot_use_a_piece_that_it_does_not_take():
    with pytest.raises(ValueError, match="too few steps"):
        Rule("(@edge) @noun", "$2")


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("stop", "stops, stopped, stopping"),
        ("empty", "empties, emptied, emptying"),
        ("rinse", "rinses, rinsed, rinsing"),
        ("wash out", "washes out, washed out, washing out"),
        ("dig up/dug", "digs up, dug up, digging up"),
    ],
)
def test_the_forms_of_a_verb(entry, expected):
    assert "{s}, {ed}, {ing}".format_map(forms(entry)) == expected
