import pytest

from guide.law.wording.numbers import numbers_in


@pytest.mark.parametrize(
    ("passage", "numbers"),
    [
        ("within forty-five (45) calendar days", "45 days"),
        ("10 working days, or the next business day", "10 business days; 1 business day"),
        ("$2,500.00 or one hundred and fifty dollars", "$2,500; $150"),
        ("one and one-half acres, half an inch, 1-1/2 inches", "1.5 acres; 0.5 inches; 1.5 inches"),
        ("the two-year, 24-hour storm", "2 years; 24 hours"),
        ("eighty percent of 43,560 square feet", "80%; 1 acre"),
        ("0.6 inch per hour", "0.6 in/hr"),
        ("on the 21st day of April, or by the 10th day after", "21; 10 days"),
        ("under § 220-15B(2), Subsection (3) and Chapter 30", ""),
    ],
)
def test_reads_digits_and_words(passage, numbers):
    assert "; ".join(map(str, numbers_in(passage))) == numbers


@pytest.mark.parametrize(
    ("rule", "text", "proved"),
    [
        ("10 days", "ten days", True),
        ("10 days", "10 business days", False),
        ("2 acres", "between 2 and 3.5 acres", True),
        ("15 days", "see § 220-15", False),
        ("$100", "100 feet", False),
    ],
)
def test_a_number_is_proved_only_in_its_own_unit(rule, text, proved):
    assert numbers_in(rule)[0].is_among(numbers_in(text)) == proved
