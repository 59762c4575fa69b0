import subprocess
import sys
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.amounts import AMOUNT_WORDS
from grammar.dates import DATE_WORDS
from grammar.values import Unreadable, written
from guide.language.limits import LONGEST_MESSAGE
from guide.language.places import read_place
from guide.language.replies import read_reply
from guide.language.topics import read_topic
from knowledge.vocabulary import vocabulary
from tests.readings import read_flat

pytestmark = pytest.mark.usefixtures("reads_only")

FACTS = vocabulary().facts
TODAY = date(2027, 3, 10)
ONE_OF_EACH_KIND = list({fact.kind: fact for fact in FACTS.values()}.values())
FIGURES = ["0", "1", "3/4", "1/0", "2.5", "1,5", "30", "2027", "9" * 30, "2:30", "2nd", "-1", "٣", "²", "no"]
TEXTS = st.text(max_size=40) | st.lists(
    st.sampled_from(FIGURES) | st.sampled_from(sorted(AMOUNT_WORDS)) | st.sampled_from(sorted(DATE_WORDS)),
    max_size=6,
).map(" ".join)


def read(name, text):
    return written(read_reply(FACTS[name], text, TODAY))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("dechlorinated", "no chlorine left", "yes"),
        ("dechlorinated", "no it still has chlorine", "no"),
        ("dechlorinated", "it isn't gone", "no"),
        ("dechlorinated", "it should be", "unknown"),
        ("dechlorinated", "sure isn't", "no"),
        ("polluted", "just clear water", "no"),
        ("polluted", "no soap, oil or salt", "no"),
        ("piped", "garden hose", "yes"),
        ("piped", "no idea", "unknown"),
        ("adjoining_water", "no", "none"),
        ("adjoining_water", "yes, a lake", "lake"),
        ("karst_position", "no", "none"),
        ("septic_sign", "no", "none"),
        ("substance", "2", "pool_water"),
        ("substance", "salt-water pool", "pool_water"),
        ("substance", "antifreze", "automotive_fluid"),
        ("property_use", "not a business", "home"),
        ("site_area", "not 2 acres, 3 acres", "3 acres"),
        ("site_area", "1000 m2", "10763.9104 sq ft"),
        ("construction_cost", "1.2M", "$1200000"),
        ("violation_days", "two weeks", "14"),
        ("served_date", "friday", "2027-03-05"),
        ("building_permit_ends", "there isn't one", "none"),
        ("served_date", "it came friday but I opened it today", "2027-03-05"),
        ("served_date", "notice was taped to my door on march 5, I found it today", "2027-03-05"),
        ("event_date", "dated march 4, due march 20", "2027-03-04"),
        ("event_date", "I found the leak this morning", "2027-03-10"),
        ("project", "repaving but not widening it", "routine_maintenance"),
        ("stockpile_days", "it may be 10", "10"),
        ("polluted", "it's green", "yes"),
        ("near_water", "there's a creek out back", "yes"),
        ("near_water", "just a dry ditch", "yes"),
        ("near_water", "no creek or pond", "no"),
        ("planned_start", "january 15", "2028-01-15"),
        ("planned_start", "march 10", "2027-03-10"),
        ("planned_start", "the 5th", "2027-04-05"),
        ("planned_start", "march 1 2027", "2027-03-01"),
        ("planned_start", "start june 1, finish by october 1", "2027-06-01"),
        ("planned_finish", "start june 1, finish by october 1", "2027-10-01"),
        ("planned_finish", "march 1", "2028-03-01"),
        ("term", "  Illicit discharge ", "Illicit discharge"),
    ],
)
def test_a_reply_is_read(name, text, expected):
    assert read(name, text) == expected


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("site_area", "5", "no unit"),
        ("site_area", "5 ft", "different kind"),
        ("site_area", "100x200", "feet, yards or meters"),
        ("site_area", "2-3 acres", "not exact"),
        ("site_area", "under an acre", "not exact"),
        ("site_area", "maybe 2 acres", "guess"),
        ("site_area", "99999999999 acres", "more than"),
        ("construction_cost", "€500", "dollars"),
        ("connected_imperviousness", "120%", "more than 100%"),
        ("offense_number", "0", "at least 1"),
        ("offense_number", "2.5", "whole number"),
        ("event_date", "week ago monday", "not exact"),
        ("event_date", "2027-02-30", "no day 30"),
        ("substance", "pool or hot tub", "“pool water” or “hot tub water”"),
        ("substance", "99", "numbered 1 to"),
        ("substance", "tool", "couldn't match"),
        ("substance", "point", "couldn't match"),
        ("destination", "the sewer", "storm sewer"),
        ("water", "a wetland", "three classes"),
        ("septic_sign", "yes", "Which sign"),
        ("dechlorinated", "yes, it still has chlorine", "both yes and no"),
        ("disturbed_area", "2 lots of 0.6 acres", "total"),
        ("disturbed_area", "0.6 acres per lot", "total"),
        ("disturbed_area", "0.5 acres and 0.5 acres", "total"),
        ("disturbed_area", "0.4 acres not counting the driveway", "total"),
        ("disturbed_area", "twice 0.6 acres", "total"),
        ("violation_days", "since march 3", "has a date"),
        ("violation_days", "since 3/3", "has a date"),
        ("offense_number", "the inspector came on march 5", "has a date"),
        ("offense_number", "got one on june 2", "has a date"),
        ("offense_number", "march 2nd", "has a date"),
        ("stockpile_days", "may 1", "has a date"),
        ("pause_days", "until april 15", "has a date"),
        ("construction_cost", "by may 2027", "has a date"),
        ("event_date", "it says to fix it by march 20", "other day"),
        ("event_date", "I opened it today", "other day"),
        ("event_date", "I found it today", "other day"),
        ("event_date", "the hearing is march 25", "other day"),
        ("event_date", "I have until the 20th", "other day"),
        ("event_date", "reinspection on march 20", "other day"),
        ("served_date", "it says to fix it by march 20", "other day"),
        ("served_date", "I opened it today", "other day"),
        ("served_date", "I got back from vacation and saw it yesterday", "other day"),
        ("served_date", "I'll pick it up tomorrow", "other day"),
        ("violation_days", "3 days in january and 3 days in february", "total"),
        ("violation_days", "started 3 days ago", "first and the last"),
        ("offense_number", "I had one last year", "which offense"),
        ("project", "repaving and widening", "both"),
        ("near_water", "no, only a little pond", "both"),
        ("planned_start", "this spring", "break ground"),
        ("piped", " ", "didn't get an answer"),
        ("term", "x" * (LONGEST_MESSAGE + 1), "6,000 at most"),
    ],
    ids=lambda value: value[:24],
)
def test_a_doubtful_reply_is_refused_with_its_reason(name, text, reason):
    with pytest.raises(Unreadable, match=reason):
        read(name, text)


def test_every_choice_is_read_by_name_label_and_number():
    for fact in FACTS.values():
        for number, (name, label) in enumerate(fact.choices.items(), 1):
            assert {read(fact.name, text) for text in (name, label, str(number))} == {name}


def test_every_example_that_the_guide_offers_is_read():
    for fact in FACTS.values():
        for example in filter(
            None, fact.example.replace(", or ", " or ").replace(", ", " or ").split(" or ")
        ):
            assert (read(fact.name, example) == "unknown") == (example == "don't know")


@given(TEXTS)
def test_any_text_is_refused_or_gives_a_value_that_reads_back(text):
    for fact in ONE_OF_EACH_KIND:
        try:
            value = read_reply(fact, text, TODAY)
        except Unreadable as reason:
            assert str(reason)
        else:
            assert read_reply(fact, written(value), TODAY) == value


@given(st.decimals(0, 10_000, places=7), st.sampled_from(["acres", "sq ft", "m2", "ha", "ft", "mm", "mm/hr"]))
def test_a_measure_reads_back_from_its_written_form(number, unit):
    name = {"ft": "rain_depth", "mm": "rain_depth", "mm/hr": "soil_infiltration_rate"}.get(unit, "site_area")
    value = read_reply(FACTS[name], f"{number:f} {unit}", TODAY)
    assert read_reply(FACTS[name], written(value), TODAY) == value


@given(TEXTS)
def test_no_text_crashes_the_other_readers(text):
    assert len(read_flat(text, TODAY).topics) <= 3
    assert len(read_flat(text, TODAY, "deadline", {"event_date": TODAY}).topics) <= 3
    for reader in (read_place, read_topic):
        with suppress(Unreadable):
            assert reader(text)


def test_canonical_forms_need_no_lexicon_and_no_heavy_library():
    script = """
import sys
from datetime import date
from guide.language.replies import read_reply
from knowledge.vocabulary import vocabulary
facts, before = vocabulary().facts, set(sys.modules)
for name, text in dict(piped="yes", substance="pool_water", site_area="1.5 acres", construction_cost="$80000",
                       connected_imperviousness="40%", event_date="2027-03-04T14:00").items():
    read_reply(facts[name], text, date(2027, 3, 10))
print(sorted({"lark", "rapidfuzz", "knowledge.lexicon"} & (set(sys.modules) - before)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("dechlorinated", "it will be"),
        ("dechlorinated", "yes if i add tablets"),
        ("state_permit", "what is a state permit"),
        ("state_permit", "state permit?"),
        ("state_permit", "yes but we exceed the limits"),
        ("written_approval", "yes from my landlord"),
        ("written_approval", "i can get it in writing"),
        ("written_approval", "got a letter denying it"),
        ("connection_permit", "it is being approved"),
    ],
)
def test_a_yes_that_licenses_must_already_be_so(name, text, today):
    with pytest.raises(Unreadable):
        read_reply(vocabulary().facts[name], text, today)


@pytest.mark.parametrize("text", ["no pending", "no expired"])
def test_a_first_no_is_the_answer_without_its_comma(text, today):
    assert read_reply(vocabulary().facts["state_permit"], text, today) == "no"
