import pytest

from guide.authoring.texts.extract import STRUCK
from guide.authoring.texts.webpage import read_page


def words(html):
    return " ".join(read_page(html).text.split())


@pytest.mark.parametrize(
    "page",
    [
        '<p>In <span style="TEXT-DECORATION: underline line-through red">ten</span> six days',
        '<p>In <span style="text-decoration-line:line-through"><b style="text-decoration:none">ten</b>'
        "</span> six days",
        "<style><!-- p > .old {text-decoration:line-through} --></style><p>In <i class=old>ten</i> six days",
        "<style>#a { text-decoration: none } i { text-decoration: line-through }</style>"
        "<p>In <i>ten</i> <i id=a>six</i> days",
        '<p>In<p style="text-decoration:line-through">ten<p>six days',
        "<p>In <s>ten <del>or</del> nine</s> six days",
        '<p>In <span hidden>ten</span><span style="display: none">nine</span> six days',
    ],
)
def test_struck_and_hidden_words_are_left_out(page):
    assert (words(page), read_page(page).cautions) == ("In six days", (STRUCK,))


@pytest.mark.parametrize(
    "head",
    [
        '<link rel="stylesheet" href="a.css">',
        "<style>@media all { i { text-decoration: line-through } }</style>",
    ],
)
def test_styles_that_cannot_be_applied_are_owned_up_to(head):
    (caution,) = read_page(f"{head}<p>In <i>ten</i> days").cautions
    assert "still in force" in caution


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ('<ol type=1><li>x<li value="5">y<li>z', "1. x 5. y 6. z"),
        ("<ol type=1 start=1001><li>x", "1001. x"),
        ("<ol type=a start=27><li>x<li>y", "aa. x ab. y"),
        ("<ol type=I start=90><li>x", "XC. x"),
        ("<ol type=1 reversed start=3><li>x<li>y", "3. x 2. y"),
        ("<ol type=1 reversed><li>x<li>y", "x y"),
        ("<ol type=1><li>x<li type=A>y", "1. x B. y"),
        ("<ol type=A><li>x<ul><li>y</ul><li>z", "A. x y B. z"),
        ("<ol type=1><li hidden>x<li>y", "1. y"),
        ('<ol type=1><li style="text-decoration:line-through">x<li>y', "2. y"),
        ("<style>ol { list-style: upper-roman inside }</style><ol type=a><li>x", "I. x"),
        ("<style>li { list-style-type: none }</style><ol type=a><li>(4) x", "(4) x"),
        ('<ol type=1><li>x<li style="counter-set: list-item 7">y<li>z', "1. x y z"),
        ("<ol><li>x", "x"),
    ],
)
def test_a_label_is_the_one_that_a_browser_shows_or_none(page, shown):
    assert words(page) == shown
