import calendar
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import guide
from guide.law.library import open_law
from guide.rules.calendar import Calendar


def nth(year, month, weekday, index):
    return [
        date(year, month, week[weekday]) for week in calendar.monthcalendar(year, month) if week[weekday]
    ][index]


def holidays(year, state):
    """Written from the statutes' own phrasing ("the last Monday of May"), apart from the layers' data."""
    sure = {
        date(year, 1, 1),
        nth(year, 5, 0, -1),
        date(year, 7, 4),
        nth(year, 9, 0, 0),
        nth(year, 11, 3, 3),
        date(year, 12, 25),
    }
    maybe = {
        nth(year, 1, 0, 2),
        nth(year, 2, 0, 2),
        date(year, 6, 19),
        nth(year, 10, 0, 1),
        date(year, 11, 11),
    }
    election = nth(year, 11, 0, 0) + timedelta(1)
    if state == "NY":
        maybe |= {date(year, 2, 12), election}
    elif year % 2 == 0:
        maybe |= {nth(year, 8, 1, 1), election}
    maybe |= {day + timedelta(-1 if day.weekday() == 5 else 1) for day in sure | maybe if day.weekday() > 4}
    return sure, maybe


@given(
    st.sampled_from(["dobbs-ferry", "lake-mills"]),
    st.dates(date(2020, 1, 1), date(2060, 1, 1)),
    st.integers(-40, 40).filter(bool),
)
def test_business_days_agree_with_an_independent_count(place, start, count):
    law = open_law(place)
    years = [holidays(year, law.place.state) for year in range(start.year - 1, start.year + 2)]
    sure, maybe = (set().union(*sets) for sets in zip(*years, strict=True))
    days = [start + timedelta(step if count > 0 else -step) for step in range(1, 100)]
    readings = [
        [day for day in days if day.weekday() < 5 and day not in closed][abs(count) - 1]
        for closed in (sure, sure | maybe)
    ]
    assert law.calendar.business_days(start, count).end == min(readings)


def test_the_friday_before_a_saturday_new_year_is_doubtful():
    closure = open_law("lake-mills").calendar.closure(date(2027, 12, 31))
    assert not closure.certain


def test_an_offices_own_days_settle_only_the_years_that_they_name():
    settled = Calendar(open_law("lake-mills").pack.layers.holidays, closed_days=[date(2027, 11, 26)])
    assert settled.surely_open(date(2027, 11, 11))
    assert settled.closure(date(2027, 11, 26)).certain
    assert settled.closure(date(2027, 11, 25)).certain
    assert not settled.surely_open(date(2028, 10, 9))


def deadline(place, event, when, **more):
    return guide.ask(
        place=place, topic="deadline", today="2027-03-10", facts={"event": event, "event_date": when, **more}
    )


@pytest.mark.parametrize(
    ("dated", "days_left", "status"),
    [
        ("2027-03-01", 6, "6 days left"),
        ("2027-02-23", 0, "today is the last day"),
        ("2027-02-22", -1, "1 day overdue"),
    ],
)
def test_the_days_left_or_overdue_are_shown(dated, days_left, status):
    figure = deadline("dobbs-ferry", "violation_notice", dated).figures[0]
    assert (figure.days_left, figure.status) == (days_left, status)
    assert figure.working.startswith("15 calendar days after")


def test_without_an_interview_a_deadline_is_not_called_missed_on_an_assumption():
    assert "may have passed" in deadline("suamico", "violation_notice", "2027-03-01").figures[0].status
    assert (
        "overdue"
        in deadline("suamico", "violation_notice", "2027-03-01", served_date="2027-03-01").figures[0].status
    )


@pytest.mark.parametrize(
    ("place", "event", "when", "words"),
    [
        ("elm-grove", "work_starts", "2028-01-19", "may or may not close on Mon, Jan 17, 2028"),
        ("dobbs-ferry", "violation_notice", "2027-04-02", "see to it by Fri, Apr 16, 2027"),
        ("dobbs-ferry", "work_starts", "2027-05-05", "from the time of day on Wed, May 5, 2027"),
        ("dobbs-ferry", "work_starts", "2027-03-15T08:00", "an hour early"),
    ],
)
def test_each_doubt_in_a_count_is_said(place, event, when, words):
    assert any(words in finding.text for finding in deadline(place, event, when).findings)
