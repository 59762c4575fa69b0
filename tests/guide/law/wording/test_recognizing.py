from pathlib import Path

import pytest

from guide.law.wording.outlining import outline, unfolded
from guide.law.wording.recognizing import recognize
from guide.law.wording.sentences import sentences_of


def examples():
    clauses, text = [], ""
    for line in Path(__file__).with_name("clauses.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("="):
            clauses = line.split()[1:]
        elif line.startswith(">"):
            yield text, clauses, set(filter(None, line[2:].split("; ")))
        else:
            text = "§ 1-1 " + line.replace(" | ", ".\n").replace(" / ", "\n")


def reading(match):
    return " ".join(
        filter(None, (match.clause, match.item, str(match.figure or ""), *match.choices.values()))
    )


@pytest.mark.parametrize(("text", "clauses", "expected"), list(examples()))
def test_a_sentence_is_read_as_its_clause_and_no_other(text, clauses, expected):
    found = recognize(list(sentences_of(text, outline(text))))
    assert {reading(one) for one in found if one.clause in clauses} == expected


def test_a_note_of_history_does_not_hide_the_heading_below_it():
    text = (
        "1.10.010 - Title.     This is the storm drain chapter of the code. (Ord. 7, 2005)\n"
        "1.10.020 - Bans. A.  Nobody shall pour any oil or paint into a storm drain. B.  Nor\n"
        "shall anyone tie a pipe to one without leave from the office of the town. (Ord. 7)\n"
    )
    found = outline(unfolded(text))
    assert [(one.section.number, *one.labels) for one in found if one.labels] == [
        ("1.10.020", "A."),
        ("1.10.020", "B."),
    ]


def test_a_label_that_runs_on_is_parted_only_where_it_opens_an_item():
    filler = "It goes on for a while. " * 13
    items = f"A. First. {filler}B. Second; and C. Third."
    assert [line[:2] for line in unfolded(items).split("\n")] == ["A.", "B.", "C."]
    for prose in (
        "Ask the clerk, Mr. A. Smith.",
        "Enter if: (1) it is open; and (2) it is day.",
        "See No. 3. It says so.",
    ):
        assert unfolded(filler + prose) == filler + prose


def readings_of(text):
    return [reading(one) for one in recognize(list(sentences_of(text, outline(text))))]


def test_a_decimal_part_stands_under_the_words_of_its_section():
    text = (
        "Section 7. Bans.\n7.1 Building or keeping an illicit connection to the\nstorm sewer is prohibited.\n"
        "7.2 These discharges are exempt:\n7.2.1 Springs;\n7.2.2 Footing drains.\n"
        "7.3 Lawn watering is wasteful.\n"
    )
    assert readings_of(text) == ["flows springs plain", "flows foundation plain", "connection-ban"]


def test_a_sentence_runs_on_past_a_page_number():
    text = "§ 1-1 Bans.\nThese flows are exempt: springs, and the\n\nPage 3 of 9\n\nfooting drains.\n"
    assert set(readings_of(text)) == {"flows springs plain", "flows foundation plain"}
