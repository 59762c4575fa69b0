import random
from datetime import date, timedelta

import pypdfium2
import pytest

import guide
from grammar.values import UNKNOWN, quantity
from guide.answers.case import Case
from guide.answers.sheet.project import project_sheet
from guide.casework.documents import case_pdf
from guide.casework.session import Session
from guide.conversation.intake import Intake
from guide.errors import Refusal
from guide.language.replies import read_reply
from guide.law.library import open_law, places
from guide.present.consultation import consultation
from guide.present.sheet.layout import sheet_card
from guide.present.text import card_text
from guide.ui.cli import main
from knowledge.packs import load_all_layers
from knowledge.project_sheet import plan
from knowledge.vocabulary import vocabulary

TODAY = date(2027, 3, 10)
TIMELINE = ("timeline", "The timeline in full")
LARGE = {
    "disturbed_area": "2 acres",
    "site_area": "6 acres",
    "impervious_area": "1.6 acres",
    "new_impervious_area": "1 acre",
    "connected_imperviousness": "50%",
    "land_use": "nonresidential",
    "development": "new",
    "planned_start": "2027-06-14",
}
SMALL = {
    "disturbed_area": "2000 sq ft",
    "site_area": "0.3 acres",
    "impervious_area": "1500 sq ft",
    "common_plan": "no",
    "planned_start": "2027-06-14",
}


def case(place, facts):
    intake = Intake.of(guide.Request(place=place, facts=facts, today=TODAY))
    assert not intake.errors
    return intake.case.about("project")


def sheet(place, facts=LARGE, **more):
    return project_sheet(case(place, facts | more))


def section(made, *names):
    """The sections with these keys or titles, as text."""
    shown = sheet_card(made)
    wanted = [one for one in shown.sections if one.key in names or one.title in names]
    return card_text(shown._replace(sections=wanted))


def interview(place, reply):
    now, asked = Case(place, None, {}, TODAY).about("project"), []
    while question := consultation(now)[0].question:
        assert question.fact not in asked
        asked.append(question.fact)
        value = read_reply(vocabulary().facts[question.fact], reply(question), TODAY)
        now = now._replace(facts={**now.facts, question.fact: value})
    return now, asked


def test_the_place_is_asked_first():
    assert consultation(Case(None, None, {}, TODAY).about("project"))[0].question.fact == "place"


@pytest.mark.parametrize("place", list(places()))
def test_any_replies_lead_to_a_sheet_with_no_fact_asked_twice(place):
    dice = random.Random(place)

    def at_random(question):
        return dice.choice([*(question.choices or [LARGE.get(question.fact, UNKNOWN)] * 3), UNKNOWN])

    for reply in (lambda _: UNKNOWN, *[at_random] * 6):
        done, _ = interview(place, reply)
        answer, shown = consultation(done)
        keys = [one.key for one in shown.sections if one.key not in ("reasons", "figures")]
        assert keys[:5] == ["permits", "timeline", "fees", "standards", "unchecked"]
        cited = {name for one in shown.sections for line in one.lines for name in line.cites}
        assert answer.verdict
        assert cited <= {citation.id for citation in answer.citations}
        assert sheet_card(project_sheet(done)) == shown


def test_a_small_job_is_not_asked_about_design_and_gets_only_its_own_permits_dates():
    replies = SMALL | {"project": "construction", "applicant": "private"}
    done, asked = interview("lake-mills", lambda question: replies.get(question.fact, UNKNOWN))
    made = project_sheet(done)
    assert not {"land_cover", "soil_group"} & set(asked)
    assert "do not call for" in section(made, "standards")
    assert {"apply_by", "erosion_notice_by", "expires_on"} <= made.answer.values.keys()
    assert not {"stormwater_notice_by", "state_apply_by"} & made.answer.values.keys()
    assert "565-25" not in section(made, *TIMELINE)


def test_an_erosion_permits_expiry_is_left_out_where_only_the_other_permit_is_needed():
    made = sheet("lake-mills", project="transportation")
    values = made.answer.values
    assert (values["erosion_permit"], values["stormwater_permit"]) == ("not_required", "required")
    assert "expires_on" not in values
    assert "565-9" not in section(made, *TIMELINE)


def test_a_project_that_needs_no_permit_has_no_dates():
    made = sheet("elm-grove", SMALL)
    assert made.answer.verdict == "no_permit_required"
    assert made.timeline.milestones == ()
    assert "can still require a permit" in section(made, "permits")
    assert "begins at one acre" in section(made, "permits")


def test_the_answer_merges_the_parts():
    values = sheet("elm-grove", water="stream", construction_cost="$80000").answer.values
    assert (values["permit_fee"], values["guarantee"], values["buffer_feet"]) == (225, 100_000, 50)


def test_a_site_excused_from_the_permit_still_gets_its_buffer():
    light = {
        "impervious_area": "0.2 acres",
        "new_impervious_area": "0.2 acres",
        "connected_imperviousness": "5%",
    }
    made = sheet("elm-grove", LARGE | light, water="stream")
    assert (made.answer.values["stormwater_permit"], made.answer.values["buffer_feet"]) == (
        "not_required",
        50,
    )
    assert "can still reach" in section(made, "standards")


def test_a_site_may_have_no_water_nearby():
    made = sheet("elm-grove", near_water="no")
    assert "buffer_feet" not in made.answer.values
    assert "no buffer is worked out" in section(made, "standards")
    assert "You also named" in section(sheet("elm-grove", near_water="no", water="lake"), "standards")


@pytest.mark.parametrize(
    ("place", "dates"),
    [
        ("elm-grove", {"apply_by": "2027-05-10", "notify_by": "2027-06-09", "state_apply_by": "2027-05-24"}),
        ("lake-mills", {"apply_by": "2027-04-16", "decision_by": "2027-05-28", "expires_on": "2027-11-24"}),
    ],
)
def test_dates_are_worked_back_from_the_start(place, dates):
    assert dates.items() <= sheet(place).answer.values.items()


@pytest.mark.parametrize("place", ["elm-grove", "lake-mills"])
def test_an_application_on_the_last_day_is_answered_before_the_first_notice(place):
    for weeks in range(0, 52, 3):
        start = date(2027, 6, 1) + timedelta(weeks * 7 + weeks % 7)
        values = sheet(place, planned_start=start.isoformat()).answer.values
        facts = {"event": "permit_applied", "event_date": values["apply_by"]}
        due = guide.ask(place=place, topic="deadline", facts=facts, today=TODAY).values["decision_by"]
        assert due <= values.get("notify_by", values.get("stormwater_notice_by")) < start.isoformat()
        assert open_law(place).calendar.surely_open(date.fromisoformat(values["apply_by"]))


def test_a_doubtful_holiday_in_the_review_makes_the_day_to_apply_earlier():
    made = sheet("lake-mills", planned_start="2027-12-20")
    facts = {"event": "permit_applied", "event_date": made.answer.values["apply_by"]}
    hopeful = guide.ask(place="lake-mills", topic="deadline", facts=facts).values["decision_by"]
    assert hopeful < made.answer.values["decision_by"] <= made.answer.values["stormwater_notice_by"]
    assert "may close are not counted" in section(made, *TIMELINE)


def test_a_passed_date_and_a_mere_aim_are_said_plainly():
    made = sheet("lake-mills", planned_start="2027-04-01")
    assert "already passed" in sheet_card(made).headline
    assert "received today would be due its answer by" in section(made, *TIMELINE)
    assert "only an aim" in section(made, *TIMELINE)
    assert "already passed" not in card_text(sheet_card(sheet("lake-mills")))


def test_another_questions_dates_never_reach_the_timeline():
    stale = sheet("elm-grove", event="violation_notice", event_date="2027-01-04", permit_kind="erosion")
    assert stale.timeline == sheet("elm-grove").timeline


def test_a_place_with_no_permit_rules_gives_only_the_states_date():
    made = sheet("suamico")
    assert made.answer.verdict == "not_covered"
    assert [one.name for one in made.timeline.deadlines()] == ["state_apply_by"]
    assert "no local dates" in section(made, *TIMELINE)
    assert sheet("dobbs-ferry").timeline.deadlines() == []


def test_each_state_lead_time_is_the_one_that_its_source_gives():
    layers = load_all_layers()
    findings = {one.id: one for file in layers.files.values() for one in file.finding}
    assert plan().timeline.state_notice
    for notice in plan().timeline.state_notice:
        assert f"{-notice.due.count} working days" in layers.sources[notice.source].summary
        assert notice.source in findings[notice.finding].cite


@pytest.mark.parametrize(
    ("place", "apply_by"), [("elm-grove", "May 10, 2027"), ("lake-mills", "Apr 16, 2027")]
)
@pytest.mark.parametrize("facts", [LARGE, {"planned_start": "2027-06-14", "planned_finish": "2027-12-10"}])
def test_the_first_page_is_the_whole_summary(place, apply_by, facts):
    document = pypdfium2.PdfDocument(case_pdf(case(place, facts)))
    first, second = (" ".join(document[number].get_textpage().get_text_range().split()) for number in (0, 1))
    wanted = (apply_by, "Permits", "Break ground", "Fees", "Peak flow", "Not checked here", "does not bind")
    order = [first.index(words) for words in wanted]
    assert order == sorted(order)
    assert second.startswith("The detail")
    assert document.is_tagged()


def test_the_timeline_is_drawn_in_text():
    assert "[today]─" in section(sheet("elm-grove"), "timeline")


@pytest.mark.parametrize(("place", "release"), [("elm-grove", "325-46"), ("lake-mills", "565-28B")])
def test_the_timeline_runs_on_to_the_close_out(place, release):
    told = section(sheet(place, planned_finish="2027-10-01"), "timeline")
    steps = (
        "Break ground",
        "Inspect the",
        "Finish the work",
        "as-built plans",
        "guarantee is released",
        release,
    )
    order = [told.index(words) for words in steps]
    assert order == sorted(order)


def test_a_job_with_only_the_erosion_permit_has_its_own_close_out_and_papers():
    made = sheet("lake-mills", SMALL)
    assert "until the ground is stable" in section(made, "timeline")
    assert "The erosion permit expires" in section(made, "timeline")
    assert "guarantee" not in section(made, *TIMELINE)
    assert "call for no" not in section(made, "What to submit for the erosion permit")
    assert "erosion permit, are still due" in section(made, "What to submit for the stormwater permit")


@pytest.mark.parametrize("place", ["elm-grove", "lake-mills"])
@pytest.mark.parametrize(("group", "assumed"), [("a", True), ("b", True), ("c", False), ("d", False)])
def test_the_usual_soil_rate_is_not_assumed_of_a_slow_soil_group(place, group, assumed):
    answer = sheet(place, soil_group=group).answer
    assert ("soil_infiltration_rate" in answer.assumed) == assumed
    assert ("soil_infiltration_rate" in answer.missing) != assumed
    _, asked = interview(place, lambda question: (LARGE | {"soil_group": group}).get(question.fact, UNKNOWN))
    assert ("soil_infiltration_rate" in asked) != assumed


def test_a_measured_soil_rate_stands_whatever_the_group():
    made = sheet("lake-mills", soil_group="d", soil_infiltration_rate="2 in/hr")
    assert made.answer.values["infiltration_share"] == 75


def test_a_finish_before_the_start_is_refused_or_asked_again():
    done, _ = interview("lake-mills", lambda question: LARGE.get(question.fact, UNKNOWN))
    backward = done._replace(facts={**done.facts, "planned_finish": date(2027, 5, 1)})
    question = consultation(backward)[0].question
    assert question.fact == "planned_finish"
    assert "cannot come before" in question.text
    with pytest.raises(Refusal, match="cannot come before"):
        project_sheet(backward)


def test_two_facts_make_a_grid_and_a_shared_reason_is_given_once():
    made = sheet("elm-grove", development=UNKNOWN)
    (part,) = (one for one in sheet_card(made).sections if one.title == "Peak flow")
    grid = next(line.table for line in part.lines if line.table and "Group A" in line.table.heads)
    assert grid.rows[0] == ("woodland", "30", "55", "70", "77")
    assert section(made, "Peak flow").count("Also hold the release") == 1


@pytest.mark.parametrize("place", ["elm-grove", "lake-mills"])
def test_each_row_of_a_table_is_what_the_rules_answer_for_it(place):
    (piece,) = (one for one in sheet(place).pieces if one.part.topic == "peak_flow")
    rows, facts = piece.variants.rows_by_value()["curve_number"], vocabulary().facts
    assert len(rows) == 12
    for row in rows:
        chosen = {
            name: next(choice for choice, label in facts[name].options.items() if label == shown)
            for name, shown in row.where.items()
        }
        asked = guide.ask(place=place, topic="peak_flow", facts=LARGE | chosen)
        assert row.values["curve_number"] == asked.values["curve_number"]


@pytest.mark.parametrize(
    ("water", "feet", "meets", "words"),
    [
        ("stream", 35, False, "15 ft short"),
        ("stream", 50, True, "meets it"),
        (UNKNOWN, 60, False, "In the strictest case, your 60 ft is 15 ft short"),
        (UNKNOWN, 75, True, "meets it"),
    ],
)
def test_a_proposal_is_held_against_the_sheets_strictest_case(water, feet, meets, words):
    made = project_sheet(
        case("lake-mills", LARGE | {"water": water})._replace(proposed={"buffer_feet": quantity(feet, "ft")})
    )
    assert next(one for one in made.answer.figures if one.name == "buffer_feet").meets is meets
    assert words in section(made, "standards")
    assert ("falls short" in sheet_card(made).headline) == (meets is False)
    assert {"buffer_feet", "curve_number", "tss_reduction"} <= {one.name for one in made.answer.figures}


def test_the_conversation_reaches_the_sheet():
    session = Session(TODAY, "lake-mills")
    session.pick("project")
    while question := session.view.question:
        assert not session.hear(LARGE.get(question.fact, "don't know")).refused
    assert session.view.has_dates
    assert session.state.case.facts["planned_start"] == date(2027, 6, 14)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--place", "elm-grove"], 0, "Not checked here"),
        (["--place", "elm-grove", "--proposed", "tss_reduction=72%"], 0, "fails by 8 points"),
        (["--place", "elm-grove", "--proposed", "tss_reduction=lots"], 2, "tss_reduction:"),
        ([], 2, "which place"),
        (["--place", "elm-grove", "--fact", "planned_start=purple"], 2, "planned_start:"),
    ],
)
def test_the_command(capsys, arguments, code, words):
    with pytest.raises(SystemExit) as stop:
        main(["project", *arguments])
    assert stop.value.code == code
    assert words in "".join(capsys.readouterr())
