from datetime import date, datetime, timedelta

import pytest
from icalendar import Calendar

import guide
from guide.casework.documents import case_calendar
from guide.conversation.intake import Intake
from guide.errors import Refusal
from guide.present.calendar_file import as_calendar
from guide.present.events import handout_events
from guide.present.handout import answer_handout

SITE = {"disturbed_area": "2 acres", "impervious_area": "1.5 acres", "planned_start": "2027-06-14"}


def events(place="elm-grove", today="2027-03-10", topic="deadline", **facts):
    answer = guide.ask(place=place, topic=topic, facts=facts, today=today)
    return Calendar.from_ical(as_calendar(handout_events(answer_handout(answer)))).events


def sheet_events(facts):
    case = Intake.of(guide.Request(place="lake-mills", facts=facts, today=date(2027, 3, 10))).case
    return Calendar.from_ical(case_calendar(case.about("project"))).events


def test_a_deadline_is_an_all_day_event_with_its_citation_working_and_assumptions():
    (event,) = events(event="violation_notice", event_date="2027-03-05")
    assert (event.start, event.end) == (date(2027, 3, 15), date(2027, 3, 16))
    assert event["summary"] == "Appeal by this day (Elm Grove, WI)"
    for words in (
        "325-51B",
        "10 calendar days after Fri, Mar 5, 2027",
        "Assumed: the day it",
        "does not bind",
    ):
        assert words in event["description"]
    triggers = [alarm["trigger"].dt for alarm in event.walk("VALARM")]
    assert triggers == [-timedelta(days=6, hours=15), -timedelta(hours=15)]


def test_a_deadline_in_hours_is_timed_in_floating_local_time():
    (event,) = events("dobbs-ferry", event="work_starts", event_date="2027-04-08T09:30")
    assert event.start == datetime(2027, 4, 6, 9, 30)
    assert event.start.tzinfo is None


def test_uids_are_the_same_on_any_day_and_differ_between_cases_and_deadlines():
    def uids(**case):
        return {str(event["uid"]) for event in events(event="maintenance_order", **case)}

    first = uids(event_date="2027-03-05")
    assert len(first) == 2
    assert uids(event_date="2027-03-05", today="2027-03-12") == first
    assert uids(event_date="2027-03-05", served_date="2027-03-05") == first
    assert not uids(event_date="2027-03-04") & first


@pytest.mark.parametrize("facts", [{}, {"event_date": "2027-03-05", "served_date": "unknown"}])
def test_a_date_that_depends_on_an_unknown_gets_no_event(facts):
    with pytest.raises(Refusal, match="not known yet"):
        events(event="violation_notice", **facts)


def test_an_answer_with_no_dates_is_refused():
    with pytest.raises(Refusal, match="has no dates"):
        events(topic="discharge", substance="paint")


def test_a_project_has_an_event_for_each_deadline_and_two_projects_share_none():
    found = sheet_events(SITE)
    assert {date(2027, 4, 16), date(2027, 5, 24), date(2027, 5, 28)} <= {event.start for event in found}
    assert all("§" in event["description"] or "NR 216" in event["description"] for event in found)
    other = sheet_events(SITE | {"disturbed_area": "3 acres"})
    assert len({str(event["uid"]) for event in (*found, *other)}) == len(found) + len(other)


def test_a_permit_that_hangs_on_an_unknown_gets_no_event():
    summaries = " ".join(event["summary"] for event in sheet_events(SITE | {"disturbed_area": "unknown"}))
    assert "state permit" not in summaries
    assert "if the permit is needed" not in summaries
