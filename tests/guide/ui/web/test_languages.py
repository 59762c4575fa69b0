import html
import re

import pytest

pytestmark = pytest.mark.usefixtures("reads_only")

POOL = "place=dobbs-ferry&topic=discharge&substance=paint_or_solvent&destination=storm_system"


def links(page):
    return [
        html.unescape(one) for one in re.findall(r'<(?:a|form) [^>]*(?:href|action)="([^"]*)"', page.text)
    ]


@pytest.mark.parametrize(
    "address",
    [
        "/?",
        f"/?{POOL}&",
        "/places?",
        f"/compare?{POOL}&",
        "/law?place=dobbs-ferry&provision=appeals&",
        "/no?",
    ],
)
def test_a_page_keeps_its_language_and_offers_the_same_page_in_the_other(client, address):
    page = client.get(f"{address}lang=es")
    assert '<html lang="es">' in page.text
    own = [one for one in links(page) if not one.startswith(("#", "http", "tel:"))]
    (switch,) = (one for one in own if "lang=es" not in one)
    english = client.get(page.url.join(switch))
    assert '<html lang="en">' in english.text
    assert ">Español</a>" in english.text
    assert dict(english.url.params) == dict(page.url.params) | {"lang": "en"}


@pytest.mark.parametrize("words", ["español", "¿Puedo tirar la pintura en el drenaje de la calle?"])
def test_typing_spanish_switches(client, words):
    assert '<html lang="es">' in client.post("/?place=suamico", data={"words": words}).text
    assert '<html lang="en">' in client.get("/").text


def test_an_unknown_language_is_refused(client):
    assert client.get("/?lang=fr").status_code == 400
