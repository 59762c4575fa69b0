from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.dates import find_dates
from grammar.values import Unreadable, spoken
from grammar.words import split

WEDNESDAY = date(2027, 3, 10)


def read(text, tense=None):
    (found,) = find_dates(split(text), WEDNESDAY, lambda _: tense)
    return found.value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3/4", "2027-03-04"),
        ("dec 28", "2026-12-28"),
        ("1/20/27", "2027-01-20"),
        ("the 1st of march", "2027-03-01"),
        ("march twenty first", "2027-03-21"),
        ("the 3rd", "2027-03-03"),
        ("last friday", "2027-03-05"),
        ("last wednesday", "2027-03-03"),
        ("monday", "2027-03-08"),
        ("next monday", "2027-03-15"),
        ("tuesday of last week", "2027-03-02"),
        ("a week ago yesterday", "2027-03-02"),
        ("in 3 days", "2027-03-13"),
        ("yesterday at 2pm", "2027-03-09T14:00"),
        ("March 4th, 2027, 2:30 p.m.", "2027-03-04T14:30"),
        ("monday 8am", "2027-03-08T08:00"),
        ("at 8 this morning", "2027-03-10T08:00"),
        ("today at 12:15 am", "2027-03-10T00:15"),
        ("noon tomorrow", "2027-03-11T12:00"),
    ],
)
def test_a_date_is_read(text, expected):
    assert read(text) == (datetime if "T" in expected else date).fromisoformat(expected)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("feb 30", "February has no day 30"),
        ("25/12/2026", "month comes first"),
        ("friday march 4", "don't agree"),
        ("yesterday at 2", "a.m. or p.m."),
        ("yesterday at 25:00", "no such time"),
        ("last night at 1am", "either of two days"),
        ("next friday", "Mar 12, 2027 or Fri, Mar 19"),
        ("friday", "Mar 5, 2027 or Fri, Mar 12"),
        ("1/1/1800", "1900 to 2200"),
    ],
)
def test_a_doubtful_date_gives_its_reason(text, reason):
    fault = read(text)
    assert isinstance(fault, Unreadable)
    assert reason in str(fault)


def test_tense_points_a_bare_weekday():
    assert (read("friday", "past"), read("friday", "future")) == (date(2027, 3, 5), date(2027, 3, 12))


@given(st.datetimes(datetime(1900, 1, 1), datetime(2200, 12, 31)))
def test_a_moment_reads_back_as_the_guide_shows_it(moment):
    moment = moment.replace(second=0, microsecond=0)
    assert read(spoken(moment)) == moment
    assert read(spoken(moment.date())) == moment.date()
