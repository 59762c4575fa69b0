import pytest

from guide.batch.headings import Headings, Meaning
from knowledge.vocabulary import vocabulary

pytestmark = pytest.mark.usefixtures("reads_only")


def test_every_fact_is_known_by_its_name_and_its_label():
    for name, fact in vocabulary().facts.items():
        for heading in (name, name.replace("_", " ").upper(), fact.label):
            assert Headings().meaning(heading) == Meaning(name), heading


@pytest.mark.parametrize(
    ("heading", "meaning"),
    [
        ("Disturbed area (acres)", ("disturbed_area", "acres")),
        ("area disturbed, sq. ft.", ("disturbed_area", "sq ft")),
        ("DisturbedArea in acres", ("disturbed_area", "acres")),
        ("site_area_ha", ("site_area", "ha")),
        ("Rain [in]", ("rain_depth", "in")),
        ("Construction cost ($)", ("construction_cost", "$")),
        ("Polluted? (Y/N)", ("polluted", "")),
        ("Question", ("text", "")),
        ("Offense #", ("offense_number", "")),
        ("Permit #", None),
        ("Site address", None),
        ("Construction cost ($000)", None),
    ],
)
def test_headings(heading, meaning):
    assert Headings().meaning(heading) == meaning


@pytest.mark.parametrize("heading", ["Poluted", "Pollution", "Is the water polluted?", "polluted.1"])
def test_a_near_miss_stops_the_run_until_it_is_settled(table, heading):
    content = f"substance,{heading}\nrainwater,yes\n"
    stopped = table(content)
    assert (stopped.code, stopped.out) == (2, "")
    assert f'--column "{heading}=polluted"' in stopped.err
    assert table(content, "--json", "--column", f"{heading}=polluted").facts[0]["polluted"] == "yes"
    assert table(content, "--json", "--carry", heading).facts == [{"substance": "rainwater"}]


def test_an_office_s_own_columns_are_carried_and_named(table):
    ran = table("Permit no.,Site address,Project name,What,Notes\n0042, 1 Oak St ,New house,sewage,no\n")
    assert ran.code == 0
    assert list(ran.rows[0].values())[:6] == ["0042", " 1 Oak St ", "New house", "sewage", "no", "prohibited"]
    assert "“What” (column D) as substance" in ran.err
    assert "not read: “Permit no.” (column A), “Site address” (column B)" in ran.err


def test_a_renamed_column_keeps_the_unit_in_its_heading(table):
    ran = table("what,Lot (acres)\nsewage,2\n", "--json", "--column", "Lot (acres)=site_area")
    assert ran.facts[0]["site_area"] == "2 acres"


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("polluted,Anything in it\nyes,no\n", [], "both give polluted"),
        ("a,b\n1,2\n", [], "is a header"),
        ("what\nsewage\n", ["--carry", "wat"], "has none such"),
        ("what\nsewage\n", ["--column", "what=substanse"], "Did you mean substance?"),
        ("Cost ($000)\n80\n", ["--column", "Cost ($000)=construction_cost"], "scale and unit"),
        ("", [], "empty"),
        pytest.param("what" + ",x" * 10_000, [], "500 columns at most", id="wide"),
        ("what,note\nsewage,Zoë".encode() + b" \x96", [], "mixed or unclear"),
        (b"what\nsew\xe9ge", ["--encoding", "utf-8"], "not sound utf-8 text"),
        (b"%PDF-1.7\n\0\0\1", [], "is not text"),
        (b"PK\x03\x04 cut short", [], "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(table, content, options, cause):
    ran = table(content, *options)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
