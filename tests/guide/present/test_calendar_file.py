from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

import guide
from guide.casework.documents import case_calendar
from guide.conversation.intake import Intake
from guide.errors import Refusal
from guide.present.calendar_file import as_calendar
from guide.present.events import CalendarEvent, handout_events
from guide.present.handout import answer_handout

pytestmark = pytest.mark.usefixtures("reads_only")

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
    assert event["summary"] == "Appeal by Mon, Mar 15, 2027 (Elm Grove, WI)"
    for words in (
        "325-51B",
        "10 calendar days after Fri, Mar 5, 2027",
        "Assumed: the day it",
        "does not bind",
    ):
        assert words in event["description"]
    triggers = [alarm["trigger"].dt for alarm in event.walk("VALARM")]
    assert triggers == [-timedelta(days=6, hours=15), -timedelta(hours=15)]


def test_a_deadline_in_hours_has_an_end_and_the_places_time_zone():
    (event,) = events("dobbs-ferry", event="work_starts", event_date="2027-04-08T09:30")
    assert event.start == datetime(2027, 4, 6, 9, 30, tzinfo=ZoneInfo("America/New_York"))
    assert event["dtend"].dt > event.start


def test_any_events_are_written_with_their_zones_and_their_words_stay_text():
    noon = datetime(2027, 7, 1, 12, tzinfo=ZoneInfo("America/Chicago"))
    words = "12 Elm; St,\r\nEND:VEVENT"
    read = Calendar.from_ical(
        as_calendar([CalendarEvent("a", noon, words), CalendarEvent("b", noon.date(), "b")])
    )
    assert [zone.tz_name for zone in read.timezones] == ["America/Chicago"]
    assert [event["summary"].split() for event in read.events] == [words.split(), ["b"]]


def test_uids_are_the_same_on_any_day_and_differ_between_cases_and_deadlines():
    def uids(**case):
        return {str(event["uid"]) for event in events(event="maintenance_order", **case)}

    first = uids(event_date="2027-03-05")
    assert len(first) == 2
    assert uids(event_date="2027-03-05", today="2027-03-12") == first
    assert uids(event_date="2027-03-05", served_date="2027-03-05") == first
    assert not uids(event_date="2027-03-04") & first


def test_an_answer_with_no_dates_is_refused():
    with pytest.raises(Refusal, match="has no dates"):
        events(topic="discharge", substance="paint")


def test_a_project_has_an_event_for_each_deadline_and_two_projects_share_none():
    found = sheet_events(SITE)
    assert {date(2027, 4, 16), date(2027, 5, 24), date(2027, 5, 28)} <= {event.start for event in found}
    assert all("§" in event["description"] or "NR 216" in event["description"] for event in found)
    other = sheet_events(SITE | {"disturbed_area": "3 acres"})
    assert len({str(event["uid"]) for event in (*found, *other)}) == len(found) + len(other)


def test_a_date_that_cannot_be_worked_out_gets_no_event():
    with pytest.raises(Refusal, match="not known yet"):
        events(event="violation_notice")


def test_a_date_that_holds_on_a_condition_is_marked_with_it():
    found = events(event="rainfall", place="lake-mills", event_date="2027-03-10T08:00", rain_depth="unknown")
    assert [event["summary"].partition(":")[0] for event in found] == ["If the rainfall is at least 0.5 in"]


def test_a_day_of_delivery_that_is_not_known_gives_the_earliest_date():
    (event,) = events(event="violation_notice", event_date="2027-03-05", served_date="unknown")
    assert event.start == date(2027, 3, 15)


def test_every_date_of_a_permit_in_doubt_is_there_and_marked():
    found = {event.start: event["summary"] for event in sheet_events(SITE | {"disturbed_area": "unknown"})}
    assert found[date(2027, 5, 24)] == (
        "Last day: Send the state application (if the permit is needed), "
        "to the Department of Natural Resources (Lake Mills, WI)"
    )


def test_an_event_says_what_is_due_and_to_whom():
    found = {event.start: event["summary"] for event in sheet_events(SITE)}
    assert (
        found[date(2027, 4, 16)]
        == "Last day: Hand in the application, to the Public Works Director (Lake Mills, WI)"
    )
