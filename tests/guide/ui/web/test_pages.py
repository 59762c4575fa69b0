import html
import re
from datetime import date

import httpx
import pytest
from starlette.routing import Mount, Router

from guide.law.library import open_law
from guide.ui.web import app, pages

POOL = "/?place=dobbs-ferry&topic=discharge&substance=pool_water&destination=storm_system"
APPEAL = "/?place=suamico&topic=deadline&event=violation_notice&served_date=2027-03-08"


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def send(client, address, **fields):
    """Submits the form as a browser does."""
    at = re.search(r'name="at" value="([^"]*)"', client.get(address).text)[1]
    return client.post(address, data={"at": html.unescape(at), **fields})


def finished(client, address):
    """The answer reached by saying "I don't know" to whatever is still asked."""
    page = client.get(address)
    while 'class="verdict' not in page.text:
        page = send(client, page.url, pick="unknown").raise_for_status()
    return page


def test_a_reply_leads_to_an_address_of_facts_without_the_words(client):
    page = send(client, "/", words="Can I drain my pool to the street in Dobbs Ferry? I am Zelda")
    assert [step.status_code for step in page.history] == [303]
    assert page.url.params["substance"] == "pool_water"
    assert "zelda" not in str(page.url).lower() + page.text.lower()
    assert re.search("Understood .*Dobbs Ferry, NY .*Pool water", text_of(page))


def test_a_refused_reply_comes_back_with_the_reason_and_the_words(client):
    words = '5 "><script>alert()</script>'
    page = send(client, "/?place=elm-grove&topic=permit&change=disturbed_area", words=words)
    assert page.status_code == 422
    assert "There is a problem" in page.text
    assert "<script" not in page.text
    assert html.unescape(re.search(r'name="words" value="([^"]*)"', page.text)[1]) == words


def test_words_past_the_limit_are_not_lost(client):
    page = send(client, POOL, words="pool " * 1300)
    assert page.status_code == 422
    assert "pool " * 1300 in page.text


@pytest.mark.parametrize("fields", [{}, {"pick": "example:99"}, {"pick": "yes", "words": "no"}])
def test_no_choice_a_strange_one_or_two_that_differ_are_refused(client, fields):
    assert send(client, POOL, **fields).status_code == 422


def test_a_choice_and_further_words_both_count(client):
    page = send(client, POOL, pick="yes", words="actually it's in Suamico")
    assert (page.url.params["place"], page.url.params["dechlorinated"]) == ("suamico", "yes")


def test_words_replace_the_old_choice_in_a_change(client):
    page = send(client, f"{POOL}&dechlorinated=yes&change=dechlorinated", pick="yes", words="no")
    assert page.url.params["dechlorinated"] == "no"
    assert "change" not in page.url.params


def test_a_place_not_held_leaves_the_address_without_the_old_place(client):
    page = send(client, POOL, words="actually I live in Chicago, Illinois")
    assert "I don't hold the ordinance" in text_of(page)
    assert "place" not in page.url.params
    assert "chicago" not in str(page.url).lower()


def test_a_supposition_is_a_new_address(client):
    page = send(client, f"{POOL}&dechlorinated=no", words="what if it goes on the lawn?")
    assert page.request.method == "GET"
    assert page.url.params["destination"] != "storm_system"


def test_a_word_is_explained_in_passing(client):
    shown = text_of(send(client, POOL, words="what does illicit discharge mean?"))
    assert shown.index("Illicit discharge") < shown.rindex("Is the chlorine gone?")


@pytest.mark.parametrize(
    ("words", "ending"),
    [("start over", "/?place=suamico"), ("why", "#law"), ("change place", "&change=place")],
)
def test_a_move_goes_where_it_says(client, words, ending):
    assert str(send(client, APPEAL, words=words).url).endswith(ending)


def test_what_is_urgent_comes_before_the_question(client):
    page = client.get("/?topic=spill&hazardous=yes").text
    assert page.index('class="urgent"') < page.index("<h1")
    assert re.search(r'hotline now: <a class="whole" href="tel:1800\d{7}">[\d-]+</a>', page)
    assert 'href="tel:911"' in page


def test_attached_wording_is_shown_as_text_and_only_web_addresses_are_links(client, monkeypatch):
    citations = open_law("suamico").citations
    cite = citations.cite
    changes = {"wording": "No <b>person</b> shall", "level": "state", "address": "javascript:alert(1)"}
    monkeypatch.setattr(citations, "cite", lambda *a, **k: cite(*a, **k).model_copy(update=changes))
    page = client.get(APPEAL).text
    assert "<blockquote>No &lt;b&gt;person&lt;/b&gt; shall</blockquote>" in page
    assert "javascript:" not in page


def test_search_is_reading_and_keeps_the_words_out_of_addresses(client):
    page = client.post("/search?place=dobbs-ferry", data={"words": "septic zelda"})
    assert "though no answer" in page.text
    assert 'class="citation' in page.text
    assert not re.search(r'(href|action)="[^"]*zelda', page.text)
    assert "Nothing found" in client.post("/search?place=dobbs-ferry", data={"words": "zelda"}).text


def test_the_handout_and_the_calendar_download(client):
    assert client.get(APPEAL.replace("/", "/handout.pdf")).content.startswith(b"%PDF")
    calendar = client.get(APPEAL.replace("/", "/deadlines.ics"))
    assert "DATE:20270311" in calendar.text
    assert calendar.headers["content-disposition"].endswith('2027-03-10-suamico-deadline.ics"')
    assert client.get(POOL.replace("/", "/handout.pdf")).status_code == 400


def test_the_project_sheet_is_shown_and_downloads(client):
    page = finished(client, "/?place=elm-grove&topic=project&disturbed_area=2+acres&planned_start=2027-07-01")
    assert "Jul 1, 2027" in page.text.partition('class="part timeline"')[2]
    assert "─" not in page.text
    assert client.get(page.url.copy_with(path="/handout.pdf")).content.startswith(b"%PDF")


@pytest.mark.parametrize("address", ["/", APPEAL, "/places", "/style.css", "/nowhere", "/api/openapi.json"])
def test_every_response_is_locked_down_and_sets_no_cookie(client, address):
    headers = client.get(address).headers
    assert headers["content-security-policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["referrer-policy"] == "no-referrer"
    assert "set-cookie" not in headers


def test_nothing_is_stored(client, home):
    send(client, APPEAL, words="save").raise_for_status()
    send(client, APPEAL, words="print").raise_for_status()
    assert not home.exists()


def test_a_fault_of_ours_is_logged_without_the_words(client, monkeypatch, caplog):
    monkeypatch.setattr(pages, "reply", lambda _state, _picked, words, _pending: int(words))
    assert send(client, POOL, words="zelda").status_code == 500
    assert "ValueError" in caplog.text
    assert "zelda" not in caplog.text


def test_the_date_is_that_of_each_request(serving, monkeypatch):
    days = iter([date(2027, 3, 10), date(2027, 3, 12)])
    monkeypatch.setattr(app, "date", type("Clock", (), {"today": lambda: next(days)}))
    with serving(app.create_app()) as site, httpx.Client(base_url=site, trust_env=False) as client:
        assert "Today is Wed, Mar 10, 2027" in client.get(APPEAL).text
        assert "Today is Fri, Mar 12, 2027" in client.get(APPEAL).text


@pytest.mark.parametrize("words", ["due", "saved", "tally", "missing items letter"])
def test_a_word_for_staff_is_told_where_it_works(client, words):
    assert "these pages keep none" in text_of(send(client, APPEAL, words=words))


def test_every_link_stays_under_a_path_prefix(serving, today):
    mounted = Router([Mount("/town/guide", app.create_app(today))])
    with serving(mounted) as site, httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as client:
        start = f"{site}/town/guide/"
        assert str(send(client, start, pick="example:0").url).startswith(f"{start}?place=")
        for page in (client.get(start + APPEAL[1:]), client.get(f"{start}no/such/page")):
            for target in set(re.findall(r'(?:href|src|action)="(?!https?:|#)([^"]*)"', page.text)):
                assert client.get(page.url.join(html.unescape(target))).is_success, target
