"""The pages in real Chromium, at phone width and by keyboard alone."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.usefixtures("reads_only")

PHONE = {"width": 320, "height": 640}
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"]
MOST_TABS = 120

POOL = "?place=dobbs-ferry&topic=discharge&substance=pool_water&destination=storm_system"
APPEAL = "?place=suamico&topic=deadline&event=violation_notice&served_date=2027-03-08"
AREA = "?place=elm-grove&topic=permit&change=disturbed_area"
TWO_QUESTIONS = "Can I drain my pool to the street in Suamico? Also I got a violation notice yesterday."

# Each kind of page: its address, what is typed there, and something that only such a page has.
KINDS = {
    "menu": ("", "", ".menu"),
    "topics": ("?place=suamico&among=permit,costs", "", ".choice"),
    "choice": (f"{POOL}&heard=substance", "", ".understood"),
    "amount": (AREA, "", "button.second"),
    "refused": (AREA, "purple", ".problem"),
    "urgent": ("?topic=spill&hazardous=yes", "", ".urgent"),
    "aside": (POOL, "what does illicit discharge mean?", ".passing h2"),
    "remark": (POOL, "actually I live in Chicago, Illinois", ".passing"),
    "deadline": (APPEAL, "", ".figures"),
    "prohibited": (f"{POOL}&dechlorinated=no&state_permit=no&written_approval=no", "", ".verdict.stop"),
    "allowed": (f"{POOL}&dechlorinated=yes&polluted=no&piped=no", "", ".verdict.go"),
    "depends": (f"{POOL}&dechlorinated=unknown&polluted=no&piped=no", "", ".branches"),
    "outline": ("search?place=dobbs-ferry", "", "details.row"),
    "found": ("search?place=dobbs-ferry", "septic", ".citation"),
    "provision": ("law?place=suamico&provision=10.26(2)(f)", "", "[aria-current]"),
    "lacking": ("search?place=dobbs-ferry", "220-99", "[role=status]"),
    "waiting": ("", TWO_QUESTIONS, ".clock"),
    "waiting beside an answer": (f"{APPEAL}&waiting.1=place=suamico%26topic=penalty", "", ".waiting"),
    "notes": (f"{APPEAL}#notes", "", ".notice"),
    "places": ("places", "", ".place details"),
    "compare": (f"compare{POOL}", "", ".verdict.brief"),
    "letter": (f"letter{APPEAL}", "", "textarea"),
    "error": ("no/such/page", "", "a.button"),
}


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("GUIDE_BROWSER") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path or not shutil.which(path):
        give_up = pytest.fail if os.environ.get("GUIDE_REQUIRE_BROWSER") else pytest.skip
        give_up("the browser tests need Chromium: put `chromium` on PATH, or its path in GUIDE_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which(path), args=OFFLINE)


@pytest.fixture
def phone(browser, site):
    """A page with scripts turned off."""
    with browser.new_context(viewport=PHONE, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site)
        yield page
        assert context.cookies() == []


@pytest.fixture(scope="module")
def audited(browser):
    """A page in which axe can run."""
    with browser.new_context(viewport=PHONE) as context:
        yield context.new_page()


def tab_to(page, target):
    element = target.element_handle()
    for _ in range(MOST_TABS):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the Tab key never reaches {target}")


def enter(page):
    with page.expect_navigation():
        page.keyboard.press("Enter")


def say(page, words):
    tab_to(page, page.locator("#words"))
    page.keyboard.insert_text(words)
    enter(page)


def follow(page, role, name):
    tab_to(page, page.get_by_role(role, name=name).first)
    enter(page)


def choose(page, value):
    values = [radio.get_attribute("value") for radio in page.get_by_role("radio").all()]
    checked = page.locator("input:checked")
    start = values.index(checked.get_attribute("value")) if checked.count() else 0
    tab_to(page, page.get_by_role("radio").nth(start))
    page.keyboard.press("Space")
    for _ in range((values.index(value) - start) % len(values)):
        page.keyboard.press("ArrowDown")
    enter(page)


def heading(page):
    return expect(page.get_by_role("heading", level=1))


def faults(page):
    found = []
    for scheme, options in (("light", {"type": "tag", "values": STANDARDS}), ("dark", ["color-contrast"])):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page, options={"runOnly": options, "resultTypes": ["violations"]}).response
        found += [(scheme, one["id"], one["nodes"][0]["html"]) for one in results["violations"]]
    if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        found.append("it scrolls sideways")
    return found


def test_a_discharge_question_and_a_changed_answer(phone):
    say(phone, "Can I drain my pool to the street in Dobbs Ferry?")
    heading(phone).to_have_text("Is the chlorine gone?")
    for value in ("yes", "no", "no"):
        choose(phone, value)
    heading(phone).to_contain_text("Allowed")
    follow(phone, "link", "Change Chlorine")
    choose(phone, "no")
    heading(phone).to_contain_text("Not allowed")
    phone.go_back()
    phone.go_back()
    heading(phone).to_contain_text("Allowed")


def test_a_permit_question_with_a_refused_reply(phone):
    say(phone, "Do I need a permit to grade 2 acres in Elm Grove?")
    say(phone, "purple")
    expect(phone.get_by_role("alert")).to_be_focused()
    expect(phone.locator("#words")).to_have_value("purple")
    tab_to(phone, phone.locator("#words"))
    phone.keyboard.press("ControlOrMeta+A")
    say(phone, "about 40 percent")
    expect(phone.locator(".understood")).to_contain_text("40%")
    say(phone, "the new roof and pavement is 1 acre")
    while not phone.locator(".verdict").count():
        expect(phone.get_by_role("alert")).to_have_count(0)
        say(phone, "don't know")
    heading(phone).to_contain_text("Permit needed")


def test_a_deadline_question_and_its_calendar(phone):
    follow(phone, "button", "Notices, deadlines and fines")
    choose(phone, "deadline")
    choose(phone, "suamico")
    choose(phone, "violation_notice")
    say(phone, "last Monday")
    heading(phone).to_contain_text("Mar 11, 2027")
    tab_to(phone, phone.get_by_role("link", name="calendar"))
    with phone.expect_download() as download:
        phone.keyboard.press("Enter")
    assert b"20270311" in download.value.path().read_bytes()


def test_back_from_a_provision_returns_to_what_was_found(phone, site):
    phone.goto(f"{site}/search?place=dobbs-ferry")
    say(phone, "dye test")
    follow(phone, "link", "§ 220-5B(3)")
    heading(phone).to_contain_text("§ 220-5B(3)")
    phone.go_back()
    expect(phone.locator(".citation").first).to_contain_text("§ 220-5B(3)")


@pytest.mark.parametrize("kind", ["deadline", "prohibited", "allowed"])
def test_a_phones_first_screen_holds_the_verdict_the_section_and_the_next_step(phone, site, kind):
    phone.set_viewport_size({"width": 375, "height": 667})
    phone.goto(f"{site}/{KINDS[kind][0]}")
    for part in ("h1", ".reasons .sources", ".next li"):
        expect(phone.locator(part).first).to_be_in_viewport(ratio=1)
    expect(phone.locator(".notice")).to_be_hidden()


def test_a_reply_keeps_its_line_breaks(phone, site):
    phone.goto(f"{site}/{APPEAL}")
    say(phone, "who do I call?")
    assert "\nWhom to ask" in phone.locator(".remark").inner_text()


@pytest.mark.parametrize("kind", KINDS)
def test_axe_finds_no_fault(audited, site, kind):
    address, words, mark = KINDS[kind]
    audited.goto(f"{site}/{address}")
    if words:
        say(audited, words)
    expect(audited.locator(mark).first).to_be_visible()
    assert faults(audited) == []


def test_axe_finds_no_fault_in_a_project_sheet(audited, site, client):
    page = client.get("/?place=elm-grove&topic=project&disturbed_area=2+acres")
    while 'class="verdict' not in page.text:
        page = client.post(page.url, data={"pick": "unknown"}).raise_for_status()
    audited.goto(str(page.url))
    expect(audited.locator(".timeline")).to_be_visible()
    assert faults(audited) == []
