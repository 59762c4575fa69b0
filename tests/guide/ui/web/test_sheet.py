from urllib.parse import urlencode

import pytest
from icalendar import Calendar

from knowledge.vocabulary import vocabulary

pytestmark = pytest.mark.usefixtures("reads_only")

UNKNOWNS = (
    "impervious_area new_impervious_area connected_imperviousness land_use site_area development land_cover "
    "soil_group construction_cost planned_finish replaces_regulated_site near_water common_plan"
)
SHEET = {
    "place": "elm-grove",
    "topic": "project",
    "project": "construction",
    "disturbed_area": "2 acres",
    "planned_start": "2027-06-14",
} | dict.fromkeys(UNKNOWNS.split(), "unknown")


def get(client, page="", **changes):
    return client.get(f"/{page}?{urlencode(SHEET | changes)}")


def test_the_summary_comes_before_the_detail_and_a_table_is_a_table(client):
    text = get(client).text
    order = [
        text.index(words) for words in ("May 10, 2027", "Timeline", "Standards", "The detail", "<table>")
    ]
    assert order == sorted(order)


def test_the_calendar_holds_the_dates_of_a_permit_in_doubt(client):
    events = Calendar.from_ical(get(client, "deadlines.ics").content).events
    applying = next(event["summary"] for event in events if event.start.isoformat() == "2027-05-10")
    assert "if the permit is needed" in applying
    assert len(events) == 4


def test_a_calendar_with_no_start_asks_for_one(client):
    assert "deadlines.ics" not in get(client, planned_start="unknown").text
    asking = get(client, "deadlines.ics", planned_start="unknown")
    assert asking.status_code == 200
    assert vocabulary().facts["planned_start"].question in asking.text


def test_a_proposal_travels_in_the_address(client):
    page = get(client, **{"proposed.tss_reduction": "72%"})
    assert "fails by 8 points" in page.text
    assert "proposed.tss_reduction=72%25" in page.text
    assert get(client, **{"proposed.tss": "72%"}).status_code == 400
