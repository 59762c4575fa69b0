import io
import json
import re
import shlex
from itertools import product

import pytest

import guide
from guide.law.library import open_law
from guide.law.wording.statements import statements
from knowledge.clauses import expression, patterns
from knowledge.vocabulary import vocabulary
from tests.guide.authoring.towns.ordinances import MASSACHUSETTS, MILL_CREEK, PAGE, RUN_ON, TEXAS, WISCONSIN

NOTICE = {"event": "violation_notice", "event_date": "2027-03-01", "served_date": "2027-03-04"}
POOL = {"substance": "pool_water", "dechlorinated": "yes"}
SOAPY_CAR = {"substance": "car_wash_water", "polluted": "yes"}
SPILL = {"hazardous": "no", "event_date": "2027-03-10T10:00", "notified_date": "2027-03-11"}


def on(event):
    return {"event": event, "event_date": "2027-03-01"}


def deciding(answer):
    return [one.ref for one in answer.citations if one.deciding]


RULINGS = {
    "texas": (
        TEXAS,
        [
            ("discharge", POOL, "allowed", "9-1(b)(6)", {}),
            ("discharge", POOL | {"dechlorinated": "no"}, "prohibited", "9-1(a)", {}),
            ("discharge", SOAPY_CAR, "allowed", "9-1(b)(5)", {}),
            ("discharge", SOAPY_CAR | {"washer": "business"}, "prohibited", "9-1(a)", {}),
            ("discharge", {"substance": "ac_condensate"}, "prohibited", "9-1(a)", {}),
            ("discharge", {"substance": "chemical", "state_permit": "yes"}, "allowed", "9-1(b)(7)", {}),
            ("connection", {"drain": "indoor_plumbing"}, "prohibited", "9-2(b)", {}),
            ("connection", {"drain": "sump_pump"}, "unclear", "9-2(b)", {}),
            (
                "spill",
                SPILL,
                "applies",
                "9-3",
                {"notify_by": "2027-03-11T10:00", "written_notice_by": "2027-03-25"},
            ),
            ("deadline", NOTICE, "applies", "9-4(a)", {"appeal_by": "2027-03-24"}),
            ("deadline", NOTICE | {"violated": "erosion"}, "not_covered", None, {"appeal_by": None}),
            ("deadline", on("appeal_filed"), "applies", "9-4(b)", {"hearing_by": "2027-03-15"}),
            ("penalty", {"violation_days": "3"}, "applies", "9-5(a)", {"fine_max": 2000, "total_max": 6000}),
        ],
    ),
    "massachusetts": (
        MASSACHUSETTS,
        [
            ("discharge", POOL, "allowed", "210-2F", {}),
            ("discharge", SOAPY_CAR, "prohibited", "210-1A", {}),
            ("discharge", SOAPY_CAR | {"polluted": "no"}, "allowed", "210-2E", {}),
            ("discharge", {"substance": "irrigation_water"}, "unclear", "210-2B", {}),
            ("discharge", {"substance": "dye_test"}, "unclear", "210-2G", {}),
            ("discharge", {"substance": "paint", "destination": "surface_water"}, "prohibited", "210-1A", {}),
            ("deadline", NOTICE, "not_covered", None, {}),
            ("deadline", on("abatement_done"), "applies", "210-3A", {"cost_notice_by": "2027-03-31"}),
            ("deadline", on("bill_received"), "applies", "210-3A", {"appeal_by": "2027-03-21"}),
            ("penalty", {"offense_number": "1"}, "applies", "210-3B", {"fine_max": 100}),
            ("penalty", {"offense_number": "2"}, "applies", "210-3B", {"fine_max": 200}),
            ("penalty", {"offense_number": "5"}, "applies", "210-3B", {"fine_max": 300}),
        ],
    ),
    "wisconsin": (
        WISCONSIN,
        [
            ("discharge", POOL, "allowed", "30.01(2)(b)", {}),
            ("discharge", POOL | {"piped": "yes"}, "permit_required", "30.01(3)", {}),
            ("discharge", SOAPY_CAR, "prohibited", "30.01(1)", {}),
            ("connection", {"drain": "sump_pump"}, "permit_required", "30.01(3)", {}),
            ("deadline", NOTICE, "applies", "30.02", {"appeal_by": "2027-03-31"}),
            ("deadline", on("appeal_filed"), "not_covered", None, {}),
            ("penalty", {}, "applies", "30.03", {"fine_min": 50, "fine_max": 500}),
            ("permit", {}, "not_covered", None, {}),
        ],
    ),
    "run-on": (
        RUN_ON,
        [
            ("discharge", {"substance": "paint"}, "prohibited", "8.40.010B(1)", {}),
            ("discharge", SOAPY_CAR, "not_covered", None, {}),
            ("connection", {"drain": "sewage_line"}, "prohibited", "8.40.010B(2)", {}),
            ("deadline", NOTICE, "applies", "8.40.020B", {"appeal_by": "2027-03-13"}),
        ],
    ),
}


@pytest.mark.parametrize("manner", RULINGS)
def test_a_draft_rules_as_its_text_does(draft, ask, manner):
    text, rulings = RULINGS[manner]
    draft(text)
    for topic, facts, verdict, ref, values in rulings:
        answer = ask(topic, draft=True, **facts)
        assert (answer.verdict, {name: answer.values.get(name) for name in values}) == (verdict, values), (
            facts
        )
        assert not ref or ref in deciding(answer), facts


def test_the_manual_leads_from_nothing_to_a_cited_answer(run, saved, monkeypatch):
    monkeypatch.chdir(saved(MILL_CREEK, "mill-creek.txt").parent)
    monkeypatch.setattr("sys.stdin", io.StringIO("yes\n" * 40))
    session = "".join(re.findall(r"```console\n(.*?)```", PAGE, re.DOTALL))
    steps = [step.splitlines() for step in session.split("$ guide ")[1:]]
    assert len(steps) > 5
    for command, *shown in steps:
        printed = run(*shlex.split(command))
        assert [line for line in shown if line not in printed] == [], printed
    assert f"The {len(patterns().clauses)} clause patterns" in PAGE


def test_a_proposal_gives_no_verdict_but_as_a_marked_draft(draft, ask):
    draft(TEXAS)
    for topic, facts, *_ in RULINGS["texas"][1]:
        assert (ask(topic, **facts).verdict, ask(topic, **facts).values) == ("not_covered", {})
        drafted = ask(topic, draft=True, **facts)
        assert drafted.headline.startswith("Draft: ")
        assert any(one.role == "warning" and "draft" in one.text for one in drafted.findings)


@pytest.mark.parametrize(
    ("addition", "topic", "facts", "refs", "values"),
    [
        ("No person shall drain a swimming pool to a storm drain.", "discharge", POOL, ["12-3B", "12-6"], {}),
        (
            "An appeal must be filed within 5 days of the notice.",
            "deadline",
            NOTICE,
            ["12-5", "12-6"],
            {"appeal_by": "2027-03-06"},
        ),
    ],
)
def test_conflicting_clauses_are_unclear_and_both_are_cited(draft, ask, addition, topic, facts, refs, values):
    draft(f"{MILL_CREEK}\n§ 12-6 More.\n{addition}\n")
    answer = ask(topic, draft=True, **facts)
    assert (answer.verdict, sorted(deciding(answer)), answer.values) == ("unclear", refs, values)


@pytest.mark.parametrize(
    "sentence",
    [
        "Whoever is served with a notice may file an appeal within ten (15) days after service.",
        "Whoever is served with a notice may file an appeal. The fee is due within 10 days.",
        "Whoever is refused a variance may file an appeal within 10 days.",
        "The board shall hear any appeal that is filed within 10 days.",
    ],
)
def test_a_period_that_is_not_plainly_the_appeals_gives_no_date(draft, ask, sentence):
    draft(MILL_CREEK.partition("Whoever")[0] + sentence)
    assert ask("deadline", draft=True, **NOTICE).values == {}


@pytest.mark.parametrize(
    "sentence",
    [
        "Discharges from dechlorinated pools are not exempt.",
        "These flows are exempt: springs, and tap water (not including dechlorinated pool water).",
        "The Village may exempt these flows: springs and dechlorinated pool water.",
        "Springs are exempt. Dechlorinated pool water is prohibited.",
        "These flows are exempt: springs, and dechlorinated pool water with prior approval.",
        "These flows are exempt: springs. Dechlorinated pool water shall be sent to the sanitary sewer.",
    ],
)
def test_a_flow_that_is_only_named_near_an_exemption_is_not_allowed(draft, ask, sentence):
    draft(
        re.sub(r"These flows.*", sentence, MILL_CREEK).replace(
            "12-3 Discharges", "12-3 Discharges and exemptions"
        )
    )
    assert ask("discharge", draft=True, **POOL).verdict != "allowed"


def test_another_text_is_refused_and_leaves_nothing(draft, home):
    parking = "§ 4-1 Parking.\nNobody shall park on a lawn. A violator shall be fined $50.\n"
    assert "does not read like an ordinance on illicit discharges" in draft(parking, status=2)
    endless = "".join(f"\nAn appeal must be filed within {days} days.\n" for days in range(1, 99))
    assert "different sentences on one clause" in draft(MILL_CREEK + endless, status=2)
    assert "not a state" in draft(state="ZZ", status=2)
    assert not home.exists()


def test_a_town_in_any_state_gets_federal_law_and_a_word_on_its_own(draft, ask):
    draft(TEXAS, "TX")
    said = " ".join(one.text for one in ask("spill", hazardous="yes").findings)
    assert "911" in said
    assert "1-800-424-8802" in said
    assert "does not hold the law of this state (TX)" in said


def test_names_are_corrected_without_starting_again(draft, run, ask):
    draft(state="WI")
    run(
        "place",
        "set",
        "town",
        "--state",
        "Ohio",
        "--government",
        'Town of "Elk"',
        "--office",
        "Town Engineer",
    )
    answer = ask("discharge", draft=True, substance="paint")
    assert (answer.verdict, answer.office) == ("prohibited", "Town Engineer")
    assert 'Town of "Elk"' in answer.notice
    assert [one.label for one in answer.citations if one.level == "state"] == []
    assert "cannot be edited" in run("place", "set", "suamico", "--office", "Clerk", status=2)


def test_a_drafted_sentence_is_its_patterns_word_for_word(draft):
    """That is what lets one catalog translate every town."""
    draft(TEXAS)
    common, topics, _ = patterns()
    written = [one.written for file in topics.values() for one in (*file.rule, *file.finding)]
    known = json.dumps([*written, common.undecided, common.unread, common.scope])
    said = {words for one in statements(open_law("town").pack) for words in one.sentences}
    assert len(said) > 30
    assert [words for words in said if json.dumps(words) not in known] == []


def test_every_pattern_compiles_and_can_always_fill_its_blanks():
    for clause in patterns().clauses.values():
        choices = [choice for blank in clause.blank.values() for choice in blank.choice.values()]
        finders = (clause, *clause.item.values())
        sources = [one for finder in finders for one in (*finder.find, *finder.needs, *finder.unless)]
        assert all(map(expression, [*sources, *(one for choice in choices for one in choice.find)]))
        assert sum(not choice.find for choice in choices) == len(clause.blank)


def test_real_towns_are_ruled_on_rightly_or_not_at_all(run, shared):
    cases = [
        json.loads(line) for line in (shared / "towns" / "rulings.jsonl").read_text("utf-8").splitlines()
    ]
    for town, state in dict.fromkeys((case["place"], case["state"]) for case in cases):
        run("place", "new", town, "--text", shared / "towns" / f"{town}.txt", "--state", state)
    unanswered = []
    for case in cases:
        answer = guide.ask({key: case[key] for key in ("place", "topic", "facts")}, draft=True)
        assert answer.verdict in case["verdict"], case["id"]
        for name, value in case.get("values", {}).items():
            assert answer.values.get(name) in (value, None), case["id"]
            unanswered += [case["id"]] * (answer.values.get(name) != value)
    assert unanswered == ["hinesville-spill"]  # Its text misspells the number.


SWEPT = {
    "discharge": ("substance", "destination", "polluted", "dechlorinated", "piped"),
    "connection": ("drain", "polluted", "connection_permit", "property_use"),
    "spill": ("hazardous", "property_use"),
    "deadline": ("event",),
    "enforcement": ("measure",),
    "septic": ("septic_sign",),
}


@pytest.mark.parametrize("place", ["dobbs-ferry", "suamico"])
def test_a_draft_agrees_with_the_written_pack_or_is_silent(draft, copy_of, place):
    draft(copy_of(place))
    dates = {"event_date": "2027-03-01T10:00", "served_date": "2027-03-04", "notified_date": "2027-03-02"}
    cases = [
        (topic, dict(zip(names, values, strict=True)) | dates)
        for topic, names in SWEPT.items()
        for values in product(*(vocabulary().facts[name].options for name in names))
    ]
    cases += [("penalty", {"offense_number": count, "violation_days": 10}) for count in (1, 2, 3)]
    differing, answered = [], 0
    for topic, facts in cases:
        ours, theirs = (guide.ask(place=one, topic=topic, facts=facts, draft=True) for one in ("town", place))
        silent = ours.verdict in ("not_covered", "unclear", "depends")
        answered += not silent
        if not silent and (
            ours.verdict != theirs.verdict or not ours.values.items() <= theirs.values.items()
        ):
            differing.append(
                (topic, *facts.values(), ours.verdict, theirs.verdict, ours.values, theirs.values)
            )
    assert not differing, "\n".join(map(str, differing))
    assert answered > 200
