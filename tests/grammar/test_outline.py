from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.outline import DEEPEST, nested, read_opening, subsection


@pytest.mark.parametrize(
    ("line", "kind", "number", "rest"),
    [
        ("§ 12-3 Spills.", "section", "12-3", "Spills."),
        ("§12–3. Spills", "section", "12-3", "Spills"),
        ("Sec. 12-3. - Spills.", "section", "12-3", "Spills."),
        ("SECTION 3: SPILLS", "section", "3", "SPILLS"),
        ("13.08.030 Spills.", "section", "13.08.030", "Spills."),
        ("8-6A-5: SPILLS:", "section", "8-6A-5", "SPILLS:"),
        ("§ A136-33—Spills", "section", "A136-33", "Spills"),
        ("Sec. 8½-21a. Spills", "section", "8½-21a", "Spills"),
        ("Section IV. Spills", "section", "IV", "Spills"),
        ("Subd. 2. Spills.", "item", "", "Spills."),
        ("§ 12-5.1", "section", "12-5.1", ""),
        ("ARTICLE II. Spills", "division", "Article II", "Spills"),
        ("(a)(ii) Oil.", "item", "", "Oil."),
        ("B.", "item", "", ""),
        ("3) Oil.", "item", "", "Oil."),
    ],
)
def test_reads_the_usual_numbering_schemes(line, kind, number, rest):
    opening = read_opening(line)
    assert (opening.kind, opening.number, line[opening.rest :]) == (kind, number, rest)


@pytest.mark.parametrize(
    "line",
    [
        "§ 12-3 of this article",
        "§ 12-3B, and",
        "1.5 acres or more",
        "Chapter 13 on runoff",
        "Sections vary",
        "",
    ],
)
def test_a_wrapped_sentence_is_no_heading(line):
    assert read_opening(line).kind == "text"


@pytest.mark.parametrize(
    ("labels", "cited"),
    [
        ("A. (1) (a) (b) (2)", "A(2)"),
        ("A. (1) (a) [1] B.", "B"),
        ("(1) (g) (h) (i)", "(1)(i)"),
        ("(1) (a) (i) (ii)", "(1)(a)(ii)"),
        ("A. (1) (3)", "A(3)"),
        ("(a) 1. 2.", "(a)(2)"),
    ],
)
def test_nests_labels(labels, cited):
    assert subsection(reduce(nested, labels.split(), ())) == cited


def test_a_subdivision_is_one_list_however_it_is_spelled():
    assert subsection(reduce(nested, ["Subdivision 1.", "(a)", "Subd. 2.", "(a)"], ())) == "(Subd. 2)(a)"


@given(st.lists(st.from_regex(r"[(\[]?[0-9a-cIViv]{1,2}[.)\]]", fullmatch=True), max_size=30))
def test_any_run_of_labels_nests_within_bounds(labels):
    assert len(reduce(nested, read_opening(" ".join(labels)).labels, ())) <= DEEPEST
