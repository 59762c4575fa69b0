"""The law's own pages, and the links that lead to them or to a phone."""

import html
import re

import pytest

from guide.law.library import open_law, places
from guide.ui.web.rendering import dialable

pytestmark = pytest.mark.usefixtures("reads_only")

APPEAL = "/?place=suamico&topic=deadline&event=violation_notice&served_date=2027-03-08"


def links(page, start):
    return [html.unescape(one) for one in re.findall(f'href="({re.escape(start)}[^"]*)"', page.text)]


def test_each_citation_of_an_answer_leads_to_its_own_page(client):
    pages = [client.get(f"/{link}").raise_for_status() for link in set(links(client.get(APPEAL), "law?"))]
    assert any("<h1>§ 10.26(2)(f)" in page.text for page in pages)
    assert not any("served_date" in str(page.url) for page in pages)


def test_a_provision_is_opened_by_number_too_and_state_law_needs_no_place(client):
    assert "<h1>§ 220-5B(1)" in client.get("/law?place=dobbs-ferry&provision=220-5B(1)").text
    assert "<h1>Wis. Stat. 990.001(4)" in client.get("/law?provision=wi-counting-time").text


@pytest.mark.parametrize(
    "address", ["law?place=suamico&provision=10.99", "law", "search?place=suamico&found=x"]
)
def test_a_provision_that_we_lack_is_not_found(client, address):
    assert client.get(f"/{address}").status_code == 404


def test_what_a_search_found_has_an_address_without_the_words(client):
    page = client.post("/search?place=dobbs-ferry", data={"words": "swimming pool"})
    assert page.request.method == "GET"
    assert "swimming" not in str(page.url)
    assert links(client.get(page.url), "law?") == links(page, "law?") != []


def test_a_number_that_we_lack_gives_no_other_section(client):
    page = client.post("/search?place=dobbs-ferry", data={"words": "220-99"})
    assert "has no § 220-99" in page.text
    assert not links(page, "law?")


def test_the_addresses_of_other_law_are_links(client):
    addresses = {one.address for name in places() for one in open_law(name).place.other_law if one.address}
    assert addresses
    assert addresses <= set(links(client.get("/places"), "http"))


@pytest.mark.parametrize(
    ("text", "dialed"),
    [
        ("Call 911.", ["911"]),
        ("1-800-943-0003 or (920) 555-0100", ["18009430003", "9205550100"]),
        ("$911, 1,911 sq ft, § 911, 911.5 and § 220-911", []),
    ],
)
def test_phone_numbers_and_nothing_else_can_be_dialed(text, dialed):
    assert re.findall(r'href="tel:(\d+)"', dialable(text)) == dialed


def test_a_number_planted_in_an_address_stays_text(client):
    page = client.get("/?place=suamico&topic=definition&term=call+920-555-0100")
    assert "920-555-0100" in page.text
    assert "tel:9205550100" not in page.text
    assert dialable("<b>911") == '&lt;b&gt;<a class="whole" href="tel:911">911</a>'


def test_another_places_answer_does_not_keep_this_ones_approval(client):
    facts = "place=dobbs-ferry&topic=discharge&substance=paint_or_solvent&written_approval=yes"
    others = [link for link in links(client.get(f"/compare?{facts}"), "./?place=") if "dobbs" not in link]
    assert others
    assert not any("written_approval" in link for link in others)
