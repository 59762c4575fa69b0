import html
import json
from datetime import date
from urllib.parse import urlencode

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guide.answers.case import SHEET, Case
from guide.conversation import turns
from guide.conversation.state import State, view
from guide.law.library import places
from guide.ui.web.address import query, read_address
from knowledge.script import script
from knowledge.vocabulary import vocabulary

pytestmark = pytest.mark.usefixtures("reads_only")

TODAY = date(2027, 3, 10)
FACTS, TOPICS = vocabulary().facts, [*vocabulary().topics, SHEET]
SEEDED = settings(suppress_health_check=list(HealthCheck))

junk = st.text(max_size=20)
figures = st.sampled_from(
    ["0", "3", "2 acres", "500 sq ft", "30 ft", "25%", "$900", "1 in/hr", "2027-03-01", "2199-12-31T23:59"]
)
facts = st.sampled_from(sorted(FACTS)).flatmap(
    lambda name: st.tuples(
        st.just(name), st.sampled_from([*FACTS[name].options, FACTS[name].example or "unknown", "unknown"])
    )
)
names = st.sampled_from(["place", "topic", "change", "among", "doubted", "heard", *FACTS])
strays = st.tuples(names | junk, names | figures | junk | st.sampled_from(TOPICS))
addresses = st.builds(
    lambda place, topic, known, more: urlencode([("place", place), ("topic", topic), *known, *more]),
    st.sampled_from([*places(), ""]),
    st.sampled_from([*TOPICS, ""]),
    st.lists(facts, max_size=4, unique_by=lambda fact: fact[0]),
    st.lists(strays, max_size=1),
)
moves = st.sampled_from([move.phrases[0] for move in script().move.values()])
forms = st.fixed_dictionaries(
    {},
    optional={
        "words": junk | figures | moves | st.sampled_from(script().examples),
        "pick": junk | st.sampled_from(["yes", "unknown", "example:0", "group:builder", "change:place"]),
        "at": addresses,
    },
)


@SEEDED
@given(st.sampled_from(sorted(places())), st.sampled_from(TOPICS), st.data())
def test_every_state_that_a_conversation_reaches_reads_back_from_its_address(place, topic, data):
    state = State(Case(place, None, {}, TODAY).about(topic))
    for _ in range(6):
        if not (seen := view(state)).question:
            break
        if seen.question.choices:
            state = turns.pick(state, data.draw(st.sampled_from(seen.options)).value).state
        else:
            state = turns.hear(state, data.draw(st.just(seen.question.example) | figures)).state
        assert read_address(query(state).encode(), TODAY).state == state


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("place=atlantis", 404, "“atlantis”"),
        ("place=../places", 404, "don't hold"),
        ("topic=taxes", 400, "“taxes”"),
        ("place=suamico&place=elm-grove", 400, "twice"),
        ("dechlorinted=no", 400, "no fact by that name"),
        ("site_area=big", 400, "“site_area”"),
        ("site_area=1+acre&disturbed_area=2+acres", 400, "contradicts itself"),
        ("piped=yes&doubted=piped", 400, "in doubt"),
        ("heard=call+this+number", 400, "“heard”"),
        ("term=%ff", 400, "UTF-8"),
        pytest.param("term=" + "a" * 5000, 414, "at most", id="too-long"),
    ],
)
def test_a_bad_address_gets_a_page_that_names_the_cause(client, address, status, cause):
    page = client.get(f"/?{address}")
    assert page.status_code == status
    assert cause in html.unescape(page.text)


def test_the_tags_that_newsletters_add_to_links_do_no_harm(client):
    assert client.get("/?place=suamico&utm_source=newsletter&fbclid=1").is_success


def test_a_form_of_the_wrong_type_or_size_is_refused(client):
    assert client.post("/", json={"words": "hello"}).status_code == 415
    assert client.post("/", data={"words": "a" * 500_000}).status_code == 413


@settings(SEEDED, max_examples=200)
@given(st.sampled_from(["/", "/", "/search", "/compare", "/deadlines.ics"]), addresses, st.none() | forms)
def test_no_address_or_form_breaks_the_server(client, path, address, form):
    headers = {"content-type": "application/x-www-form-urlencoded"}
    body = None if form is None else urlencode(form)
    response = client.request(
        "GET" if form is None else "POST", f"{path}?{address}", content=body, headers=headers
    )
    assert response.status_code < 500


@SEEDED
@given(
    st.sampled_from([("/", "application/x-www-form-urlencoded"), ("/api/ask", "application/json")]),
    st.binary(max_size=60)
    | st.dictionaries(
        st.sampled_from(["id", "place", "topic", "text", "facts", "today", "interview"]),
        st.none() | st.floats() | st.integers() | junk | st.dictionaries(names, junk | figures, max_size=3),
    ).map(lambda request: json.dumps(request).encode()),
)
def test_no_body_breaks_the_server(client, target, body):
    response = client.post(target[0], content=body, headers={"content-type": target[1]})
    assert response.status_code < 500
    assert "itself failed" not in response.text
