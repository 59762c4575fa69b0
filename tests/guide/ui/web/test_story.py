"""A whole story on the web: further questions, clocks, danger, and words that await the next reply."""

import html
import re
from datetime import date
from urllib.parse import quote

import pytest

from guide.answers.case import Case
from guide.conversation.state import State
from guide.ui.web.address import LONGEST_ADDRESS, query, read_address

pytestmark = pytest.mark.usefixtures("reads_only")

TODAY = date(2027, 3, 10)
POOL = "/?place=dobbs-ferry&topic=discharge&substance=pool_water&destination=storm_system"
TWO = "Can I drain my pool to the street in Suamico? Also I got a violation notice yesterday. I am Zelda."


def send(client, page, **fields):
    """Submits the page's form with its hidden fields, as a browser does."""
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    action = html.unescape(re.search(r'<form method="post" action="([^"]*)"', page.text)[1])
    return client.post(
        page.url.join(action), data={name: html.unescape(one) for name, one in hidden} | fields
    )


def test_a_further_question_waits_with_its_clock_and_is_taken_up_by_a_pick_or_a_word(client):
    page = send(client, client.get("/"), words=TWO)
    assert "zelda" not in str(page.url).lower()
    assert page.text.index("Mar 12, 2027") < page.text.index("<h1") < page.text.index('value="waiting:0"')
    for reply in ({"pick": "waiting:0"}, {"words": "next"}):
        taken = send(client, page, **reply)
        assert taken.url.params["topic"] == "deadline"
        assert "pool_water" in taken.url.params["earlier.1"]


def test_danger_stands_above_a_refusal_and_outlasts_it(client):
    page = send(client, client.get(POOL), words="I smell gas. " + "x" * 6000)
    assert page.status_code == 422
    assert page.text.index('href="tel:911"') < page.text.index("There is a problem")
    assert 'href="tel:911"' in send(client, page, pick="no").text


def test_words_that_await_a_unit_or_a_place_ride_in_the_form(client):
    asked = send(client, client.get("/?place=elm-grove&topic=permit&change=disturbed_area"), words="24x30")
    assert send(client, asked, words="feet").url.params["disturbed_area"] == "720 sq ft"
    asked = send(client, client.get("/"), words="search dye tests")
    assert "dye" not in str(asked.url)
    assert "§ 220-5B(3)" in send(client, asked, pick="dobbs-ferry").text
    assert send(client, client.get(POOL), words="yes", pending="odd:words").status_code == 400


def test_a_section_asked_for_by_number_is_shown(client):
    assert "Dye tests" in send(client, client.get(POOL), words="§ 220-5B(3)").text


def test_a_prompt_stands_only_above_its_own_controls(client):
    unplaced = send(client, client.get("/"), words="How far from the wetland must I build?")
    assert "Which place" in unplaced.text
    assert "three classes" not in unplaced.text
    placed = send(client, client.get("/"), words="How far from the wetland must I build in Elm Grove?")
    assert "three classes" in placed.text


def test_comparing_needs_no_place(client):
    page = send(client, client.get("/"), words="Compare draining my pool to the street in all five towns")
    assert page.text.count('class="verdict brief') == 5


def test_changing_the_place_drops_the_last_ones_approval(client):
    page = send(client, client.get(f"{POOL}&written_approval=yes&change=place"), pick="suamico")
    assert page.url.params["place"] == "suamico"
    assert "written_approval" not in page.url.params


def test_staff_are_not_told_to_ask_themselves(client):
    answered = f"{POOL}&dechlorinated=no"
    assert "Whom to ask" in client.get(answered).text
    assert "Whom to ask" not in client.get(f"{answered}&role=staff").text


def test_the_whole_state_reads_back_from_its_address():
    term = Case("suamico", "definition", {"term": "a & b = c"}, TODAY, role="witness")
    case = Case("suamico", "buffer", {}, TODAY, frozenset({"water"}), role="staff", danger="fumes", calm=True)
    state = State(case, likely=("water:wetland",), waiting=(term, case), earlier=(case.about("permit"),))
    assert read_address(query(state).encode(), TODAY).state == state


def test_the_oldest_cases_give_way_to_the_limit_on_an_address():
    cases = tuple(Case("suamico", "definition", {"term": letter * 900}, TODAY) for letter in "abcde")
    address = query(State(cases[0].about("permit")._replace(facts={}), waiting=cases[:1], earlier=cases))
    assert len(address) <= LONGEST_ADDRESS
    assert re.findall(r"(\w+)\.\d=[^&]*=(\w)\2{9}", address) == [
        ("waiting", "a"),
        *(("earlier", x) for x in "cde"),
    ]


def test_a_further_case_is_held_to_the_same_rules_as_the_first(client):
    for inner in (
        "topic=permit&site_aera=1",
        "place=suamico",
        "topic=permit&waiting.1=x",
        "topic=permit&role=king",
    ):
        assert client.get(f"/?waiting.1={quote(inner)}").status_code == 400
