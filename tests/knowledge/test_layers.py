"""State and federal law and general advice reach the answers that need them, in every place."""

import re
from collections import Counter
from functools import cache
from itertools import cycle, product
from urllib.parse import urlsplit

import pytest

import guide
from guide.rules.findings import Findings
from knowledge.files import DATA, load
from knowledge.packs import layer_ids, load_all_layers
from knowledge.rules import read_rule_file
from knowledge.schema import Layer
from knowledge.vocabulary import vocabulary

pytestmark = pytest.mark.usefixtures("reads_only")

WISCONSIN, NEW_YORK, NATIONAL = "1-800-943-0003", "1-800-457-7362", "1-800-424-8802"
HOTLINES = {
    "dobbs-ferry": NEW_YORK,
    "elm-grove": WISCONSIN,
    "grand-chute": WISCONSIN,
    "lake-mills": WISCONSIN,
    "suamico": WISCONSIN,
}
COUNTY_PHONES = {"dobbs-ferry": "914-813-5425", "elm-grove": "262-896-8300", "lake-mills": "920-674-7430"}
PHONE = re.compile(r"(?:1-)?\(?\b\d{3}\)?[-. ]\d{3}[-. ]\d{4}\b")
LAYERS = DATA / "layers"
TREATABLE = ("sewage", "wash_water", "tap_water", "filter_backwash", "softener_brine")
RIGHT_PLACE = {
    "own_land": (
        *(
            "rainwater",
            "sump_pump_water",
            "foundation_drain_water",
            "crawl_space_water",
            "pumped_groundwater",
        ),
        *("ac_condensate", "irrigation_water", "tap_water", "pool_water", "hot_tub_water"),
        *("car_wash_water", "plowed_snow"),
    ),
    "sanitary_sewer": (*TREATABLE, "pet_waste"),
    "septic_system": TREATABLE,
}

everywhere = pytest.mark.parametrize("place", HOTLINES)
in_wisconsin = pytest.mark.parametrize("place", [place for place in HOTLINES if HOTLINES[place] == WISCONSIN])


def ask(place, topic, interview=False, **facts):
    answer = guide.ask(place=place, topic=topic, facts=facts, interview=interview, today="2027-03-10")
    assert not answer.errors
    return answer


def said(answer, *roles):
    return " ".join(finding.text for finding in answer.findings if not roles or finding.role in roles)


def choices(fact):
    return vocabulary().facts[fact].options


@cache
def shared_sentences(topic):
    files = [file for file in load_all_layers().files.values() if topic in file.topics]
    return {text for file in files for one in file.finding for text in (one.say, one.if_unsure)}


def from_layers(answer, role):
    sentences = shared_sentences(answer.topic)
    return [finding for finding in answer.findings if finding.role == role and finding.text in sentences]


def state_notes(answer):
    return " ".join(finding.text for finding in from_layers(answer, "note"))


@everywhere
@pytest.mark.parametrize("topic", ["spill", "report"])
@pytest.mark.parametrize("interview", [True, False])
@pytest.mark.parametrize("facts", [{}, {"hazardous": "yes"}, {"hazardous": "unknown"}])
def test_a_spill_that_may_be_hazardous_is_told_first_whom_to_call(place, topic, interview, facts):
    answer = ask(place, topic, interview, **facts)
    assert answer.findings[0].role == "urgent"
    assert "911" in said(answer, "urgent")
    assert set(PHONE.findall(said(answer, "urgent"))) == {HOTLINES[place]}
    assert len(from_layers(answer, "urgent")) == 2


def test_before_a_place_is_chosen_each_hotline_names_its_state():
    answer = ask(None, "spill", interview=True, hazardous="yes")
    assert answer.question.fact == "place"
    for state, number in (("Wisconsin", WISCONSIN), ("New York", NEW_YORK)):
        assert [state in finding.text for finding in answer.findings if number in finding.text] == [True]


@everywhere
@pytest.mark.parametrize("topic", ["spill", "report"])
def test_a_harmless_spill_gets_the_hotline_as_a_note(place, topic):
    answer = ask(place, topic, hazardous="no", event_date="2027-03-09")
    assert not from_layers(answer, "urgent")
    assert HOTLINES[place] in said(answer, "note")


@everywhere
def test_oil_on_the_water_is_told_of_the_national_response_center(place):
    assert NATIONAL in said(ask(place, "spill", hazardous="yes"), "note")
    assert NATIONAL in said(ask(place, "discharge", substance="automotive_fluid"), "note")


@everywhere
@pytest.mark.parametrize("substance", ["automotive_fluid", "paint_or_solvent", "chemical", "sewage"])
def test_a_harmful_discharge_may_already_have_happened(place, substance):
    answer = ask(place, "discharge", substance=substance)
    assert HOTLINES[place] in said(answer, "note")
    assert "911" in said(answer, "note", "instead")


@everywhere
@pytest.mark.parametrize("substance", ["process_wastewater", "chemical"])
def test_a_discharge_under_a_state_permit_is_no_spill(place, substance):
    def notes(state_permit):
        return state_notes(ask(place, "discharge", substance=substance, state_permit=state_permit))

    assert notes("yes") == ""
    assert HOTLINES[place] in notes("unknown")


@everywhere
def test_sewage_in_the_sanitary_sewer_is_no_spill(place):
    answer = ask(place, "discharge", substance="sewage", destination="sanitary_sewer")
    assert HOTLINES[place] not in said(answer)


@everywhere
@pytest.mark.parametrize("topic", ["permit", "erosion_control", "submittals", "costs"])
def test_the_state_permit_begins_at_one_acre(place, topic):
    def notes(**facts):
        return state_notes(ask(place, topic, **facts))

    assert "takes a state permit" in notes(disturbed_area="43560 sq ft")
    assert "state permit" not in notes(disturbed_area="43559 sq ft")
    assert "your part needs a state permit" in notes(disturbed_area="4000 sq ft", common_plan="yes")
    assert "alone or as part of a larger development, takes a state permit" in notes()
    assert "state permit" not in notes(site_area="43559 sq ft")
    assert "your part needs a state permit" in notes(site_area="4000 sq ft", common_plan="yes")
    assert "takes a state permit" in notes(site_area="1 acre")
    assert "takes a state permit" in notes(disturbed_area="2 acres", project="unknown")


@in_wisconsin
@pytest.mark.parametrize(
    ("acres", "fee"), [(1, 250), (1.99, 250), (2, 350), (4.99, 350), (5, 550), (24.99, 550), (25, 800)]
)
def test_the_state_fee_follows_the_area_and_is_dated(place, acres, fee):
    notes = state_notes(ask(place, "permit", disturbed_area=f"{acres} acres"))
    assert re.findall(r"\$(\d+) as of November 2024", notes) == [str(fee)]
    assert notes.index("14 working days") < notes.index("$")


@in_wisconsin
@pytest.mark.parametrize("topic", ["permit", "erosion_control", "submittals", "costs"])
@pytest.mark.parametrize("project", ["agriculture", "forestry"])
def test_farming_is_told_first_of_its_exemption_and_not_of_a_fee(place, topic, project):
    [note] = from_layers(ask(place, topic, project=project), "note")
    assert "are exempt from the state permit" in note.text
    first, second = from_layers(ask(place, topic, project=project, disturbed_area="10 acres"), "note")
    assert first == note
    assert second.text.startswith("Unless the state exempts the work")


@in_wisconsin
def test_the_time_to_go_to_court_is_given_only_for_a_board_of_appeals(place):
    notes = state_notes(ask(place, "deadline", event="appeal_decided", event_date="2027-03-08"))
    assert notes.index("town board") < notes.index("Only for a board of appeals") < notes.index("30 days")
    assert "30 days" not in state_notes(ask(place, "relief", relief_kind="appeal"))


def test_a_deadline_on_a_weekend_stays_there_and_is_told_that_state_law_may_allow_longer():
    def appeal(dated):
        return ask("dobbs-ferry", "deadline", event="violation_notice", event_date=dated)

    sunday, monday = appeal("2027-03-06"), appeal("2027-03-07")
    assert sunday.values["appeal_by"] == "2027-03-21"
    assert "may allow longer" in state_notes(sunday)
    assert "may allow longer" not in state_notes(monday)


def ways_wanted(facts):
    """No other way is offered to someone who already means to use the right one, or has nothing wrong."""
    right = facts.get("substance") in RIGHT_PLACE.get(facts.get("destination"), ())
    return (0, 1) if right or facts.get("septic_sign") == "none" else (1, 2)


def assert_has_a_safe_way(answer):
    assert len(from_layers(answer, "note")) <= 2, answer.facts
    if answer.verdict in ("prohibited", "unclear", "not_covered"):
        assert len(from_layers(answer, "instead")) in ways_wanted(answer.facts), answer.facts
    if answer.verdict in ("unclear", "not_covered"):
        assert len(from_layers(answer, "safe_course")) == 1, answer.facts


@everywhere
def test_every_discharge_that_is_not_allowed_has_a_safe_way(place):
    """The storm drain and one other destination in turn. The advice's own test covers every pair."""
    substances = choices("substance")
    others = cycle(name for name in choices("destination") if name != "storm_system")
    for substance, destination in [
        *product(substances, ["storm_system"]),
        *zip(substances, others, strict=False),
    ]:
        assert_has_a_safe_way(ask(place, "discharge", substance=substance, destination=destination))


@everywhere
@pytest.mark.parametrize(("topic", "subject"), [("connection", "drain"), ("septic", "septic_sign")])
def test_every_drain_and_septic_sign_has_a_safe_way(place, topic, subject):
    for choice in choices(subject):
        assert_has_a_safe_way(ask(place, topic, **{subject: choice}))


def test_the_advice_alone_has_one_safe_course_and_a_way_for_any_discharge():
    """A new place may have no state or county layer, and any verdict."""
    files = map(read_rule_file, (LAYERS / "advice" / "rules").glob("*.toml"))
    advice = Findings(finding for file in files if "discharge" in file.topics for finding in file.finding)
    names = ("substance", "destination", "polluted", "washer")
    for values in product(*map(choices, names)):
        facts = dict(zip(names, values, strict=True))
        found = advice.relevant(facts, frozenset({"not_covered"}))
        roles = Counter(finding.role for finding, _ in found)
        assert roles["safe_course"] == 1, values
        assert roles["instead"] in ways_wanted(facts), values


@everywhere
def test_clean_rain_on_your_own_lawn_is_not_forbidden(place):
    answer = ask(place, "discharge", substance="rainwater", destination="own_land")
    assert "Don't" not in said(answer, "safe_course", "instead")


@everywhere
def test_what_already_goes_to_the_right_place_is_offered_no_other(place):
    for destination, substances in RIGHT_PLACE.items():
        for substance in substances:
            answer = ask(
                place, "discharge", substance=substance, destination=destination, dechlorinated="yes"
            )
            assert said(answer, "instead") == "", answer.facts


@everywhere
@pytest.mark.parametrize("substance", ["pool_water", "hot_tub_water"])
def test_only_water_with_chlorine_in_it_is_told_to_wait(place, substance):
    def advice(dechlorinated):
        facts = {"substance": substance, "destination": "sanitary_sewer", "dechlorinated": dechlorinated}
        return said(ask(place, "discharge", **facts))

    assert "Add no more chlorine" in advice("no")
    assert "Add no more chlorine" not in advice("yes")
    assert "free of chlorine" in advice("unknown")


def test_a_salt_water_pool_is_not_sent_to_the_lawn():
    def instead(polluted):
        facts = {"substance": "pool_water", "dechlorinated": "no", "polluted": polluted}
        return said(ask("dobbs-ferry", "discharge", **facts), "instead")

    assert "your own lawn" in instead("no")
    assert "your own lawn" not in instead("yes")


@pytest.mark.parametrize(("place", "phone"), COUNTY_PHONES.items())
def test_the_county_drop_off_is_offered_to_households_only(place, phone):
    assert phone in said(ask(place, "discharge", substance="chemical"), "instead")
    assert phone not in said(ask(place, "discharge", substance="chemical", property_use="business"))


def test_every_phone_number_is_a_known_one():
    texts = [path.read_text(encoding="utf-8") for path in LAYERS.rglob("*.toml")]
    found = {number for text in texts for number in PHONE.findall(text)}
    assert found == {WISCONSIN, NEW_YORK, NATIONAL, *COUNTY_PHONES.values()}


@pytest.mark.parametrize("layer", layer_ids())
def test_a_layer_cites_all_its_own_sources_and_keeps_law_apart_from_advice(layer):
    sources = load(Layer, LAYERS / layer / "layer.toml").source
    files = [read_rule_file(path) for path in (LAYERS / layer / "rules").glob("*.toml")]
    findings = [finding for file in files for finding in file.finding]
    assert not any(file.rule for file in files)
    assert {name for finding in findings for name in finding.cite} == set(sources)
    assert [one.id for one in findings if len({sources[name].level for name in one.cite}) > 1] == []


def test_state_and_federal_law_links_only_to_public_bodies():
    sources = [
        one for layer in layer_ids() for one in load(Layer, LAYERS / layer / "layer.toml").source.values()
    ]
    hosts = {
        urlsplit(one.address).hostname for one in sources if one.address and one.level in ("state", "federal")
    }
    assert {host for host in hosts if not host.endswith((".gov", ".edu"))} == {
        "cdrpc.org",
        "planning.countyofdane.com",
    }


def test_no_two_layers_share_a_source_id():
    names = Counter(name for path in LAYERS.glob("*/layer.toml") for name in load(Layer, path).source)
    assert [name for name, count in names.items() if count > 1] == []


def test_the_glossary_explains_a_word_by_any_of_its_names():
    for name, term in vocabulary().glossary.items():
        assert not re.search(r"\d", term.means), f"{name} holds a figure"
    for word in ("curve number", "TSS", "karst"):
        assert "In everyday words" in said(ask("suamico", "definition", term=word))
