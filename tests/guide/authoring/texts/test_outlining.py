from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.outline import subsection
from guide.authoring.texts.running_heads import without_furniture
from guide.authoring.towns.outlines import draft_outline
from guide.law.wording.fingerprints import take_fingerprints
from guide.law.wording.locating import Located
from guide.law.wording.numbers import numbers_in
from guide.law.wording.outlining import outline
from knowledge.schema import Outline

PARTS = ["§ 4-1", "Sec. 2.", "Article I", "A.", "(1)", "[a]", "OIL", "Oil shall stay.", "oil", "5 days", "|"]
TEXTS = st.lists(st.sampled_from([*PARTS, " ", "\n", "\n", "\n\n", "\t", "-\n"]) | st.text(max_size=4)).map(
    "".join
)


def test_a_label_that_wrapping_put_first_opens_no_item():
    text = "Sec. 4-1. Oil. (a) Keep it in, as is required by all of Subsection\n(2) below.\n(b)\nMop it up."
    found = [
        (one.section.number, subsection(one.path), text[one.body : one.end][-6:]) for one in outline(text)
    ]
    assert found == [("4-1", "", "Oil."), ("4-1", "(a)", "below."), ("4-1", "(b)", "it up.")]


@given(TEXTS)
def test_any_text_is_outlined_in_order_with_no_line_lost(text):
    paragraphs = outline(text)
    positions = [position for one in paragraphs for position in (one.start, one.body, one.end)]
    assert positions == sorted(positions)
    assert "".join("".join(text[one.start : one.end] for one in paragraphs).split()) == "".join(text.split())


@given(TEXTS, TEXTS)
def test_any_text_can_be_drafted_and_searched_for_in_any_other(text, other):
    prints = take_fingerprints(text, Outline.model_validate(draft_outline(text)), "Oil").provision
    located = Located(f"{other}\n{text}", prints)
    spans = sorted((piece.start, piece.end) for pieces in located.pieces.values() for piece in pieces)
    assert all(before[1] <= after[0] for before, after in pairwise(spans))


@pytest.mark.parametrize("unit", ["(", "a", "1,", "(a)", "a-", ". A", " ", "one ", "[Amended ", "§ 1 A\n"])
def test_a_long_run_of_one_thing_is_got_through(unit):
    text = without_furniture("Oil " + unit * (12_000 // len(unit)) + " end.")
    prints = take_fingerprints(text, Outline.model_validate(draft_outline(text)), "Oil").provision
    assert Located(text, prints).pieces
    assert len(numbers_in(text)) < 5
