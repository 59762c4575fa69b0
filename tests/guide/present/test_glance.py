from datetime import date

import pytest

import guide
from guide.law.library import places
from guide.present.card import card
from guide.present.glance import glance
from guide.present.text import sections_text, wrapped
from knowledge.vocabulary import vocabulary

pytestmark = pytest.mark.usefixtures("reads_only")


@pytest.mark.parametrize("place", places())
def test_the_order_for_a_small_screen_leaves_nothing_out(place):
    for topic in vocabulary().topics:
        shown = card(guide.ask(place=place, topic=topic, today=date(2027, 3, 10)))
        whole = sections_text(section for part in glance(shown) for section in part)
        lines = [line for section in shown.sections if section.key != "background" for line in section.lines]
        assert all(line.text in whole and line.detail.split("\n")[0] in whole for line in lines), topic


@pytest.mark.parametrize(("head", "indent"), [("- ", 2), ("! ", 2), ("✓ ", 2), ("  10. ", 6), ("", 0)])
def test_a_wrapped_line_hangs_under_its_words(head, indent):
    assert wrapped(f"{head}one two three four", len(head) + 14).split("\n")[1] == " " * indent + "four"


def test_a_section_sign_stays_with_its_number():
    assert wrapped("see the rule § 220-5A", 15) == "see the rule\n§ 220-5A"
