import asyncio
import io
import json
import random

import pytest

import guide
from guide.authoring.proof.check import check
from guide.authoring.towns.review.conversation import Review
from guide.authoring.towns.town import Town
from guide.law.library import open_law
from guide.ui.screen.review import ReviewApp
from tests.guide.authoring.towns.ordinances import MASSACHUSETTS, MILL_CREEK, TEXAS, WISCONSIN

NOTICE = {"event": "violation_notice", "event_date": "2027-03-01", "served_date": "2027-03-04"}
POOL = {"substance": "pool_water", "dechlorinated": "yes"}


@pytest.fixture
def review(today):
    def review(*replies, only=()):
        talk = Review("town", today, only)
        for reply in replies:
            talk.reply(reply)
        return talk

    return review


def agree(talk, until=None):
    while talk.step and talk.step.title != until:
        asked = talk.step
        talk.reply("yes")
        assert talk.step != asked, "the review does not go on"
    return talk


def choose(talk, words):
    rows = (" ".join(row.passage[:2]) for row in talk.step.rows)
    talk.reply(str(next(count for count, row in enumerate(rows, 1) if words in row)))


def test_a_step_shows_one_sentence_with_its_words_marked(draft, review):
    draft()
    step = review(only=["appeal"]).step
    (passage,) = step.passages
    assert (passage.label, [words for words, marked in passage.pieces() if marked]) == (
        "§ 12-5",
        ["10 days after service"],
    )
    assert step.question == "Is an appeal of a notice due 10 days from the day the notice is served?"


def test_each_choice_is_saved_at_once_and_confirms_nothing_else(draft, review, ask):
    draft()
    review("yes", only=["appeal"])
    assert ask("deadline", **NOTICE).values == {"appeal_by": "2027-03-14"}
    assert ask("deadline", event="abatement_done", event_date="2027-03-01").verdict == "not_covered"
    assert agree(review(), until="Time to appeal a notice").step is None


def test_a_ban_gives_no_verdict_while_its_exemptions_are_unconfirmed(draft, review, ask):
    draft()
    review("yes", only=["ban"])
    assert ask("discharge", substance="ac_condensate").verdict == "not_covered"


def test_a_figure_must_be_the_sentences_own(draft, review, ask):
    draft()
    talk = review("change", "30 days", only=["appeal"])
    assert talk.step.remark == "This sentence says 10 days, not 30 days."
    talk.reply("10")
    assert "unit" in talk.step.remark
    talk.reply("ten days")
    choose(talk, "the notice's date")
    choose(talk, "any order")
    agree(talk)
    assert ask("deadline", **NOTICE).values == {"appeal_by": "2027-03-11"}
    assert ask("deadline", **NOTICE | {"event": "stop_work_order"}).values == {"appeal_by": "2027-03-11"}


def test_a_missed_clause_is_added_by_pointing_to_its_sentence(draft, review, ask):
    draft(f"{MILL_CREEK}\n§ 12-6 Sittings.\nThe Board sits on the matter in thee weeks.\n")
    talk = agree(review(), until="Clauses that were not found")
    choose(talk, "Time to hear")
    talk.reply("no such words")
    assert "No sentence" in talk.step.remark
    for reply in ("§ 12-6", "1", "3 weeks"):
        talk.reply(reply)
    agree(talk)
    assert ask("deadline", event="appeal_filed", event_date="2027-03-01").values == {
        "hearing_by": "2027-03-22"
    }
    assert check(open_law("town")).faults == []


def test_the_flows_are_a_checklist(draft, review, ask):
    draft()
    talk = agree(review(), until="Exempt flows")
    choose(talk, "pool water without chlorine")
    choose(talk, "air conditioner")
    talk.reply("1")
    choose(talk, "outright")
    agree(talk)
    assert ask("discharge", **POOL).verdict == "prohibited"
    assert ask("discharge", substance="ac_condensate").verdict == "allowed"


def test_what_no_pattern_took_is_shown_and_can_be_pointed_out(draft, review, ask):
    draft(
        f"{MILL_CREEK}\n§ 12-6 Ice.\nNo person shall let water freeze on a walk. Signs stay up for 9 days.\n"
    )
    talk = agree(review(), until="What no pattern took")
    assert [row.passage.text[:9] for row in talk.step.rows] == ["No person", "Signs sta"]
    talk.reply("1")
    choose(talk, "point it out")
    choose(talk, "drain or dump")
    agree(talk)
    assert ("12-6",) in [one.refs for one in ask("discharge", **POOL).findings]


def test_going_back_reopens_a_decision_and_junk_decides_nothing(draft, review, ask):
    draft()
    talk = agree(review(), until="Time to send the bill for a cleanup")
    for junk in ("maybe", "7", "y" * 999):
        talk.reply(junk)
        assert talk.step.remark.startswith("I did not follow")
    talk.reply("back")
    talk.reply("no")
    agree(talk)
    assert ask("deadline", **NOTICE).verdict == "not_covered"


def test_two_clerks_do_not_undo_each_other(draft, review, ask):
    draft()
    first, second = review(only=["appeal"]), review(only=["bill"])
    first.reply("yes")
    second.reply("yes")
    assert "Someone else" in second.step.remark
    second.reply("yes")
    assert {"appeal", "bill"}.isdisjoint(Town("town").draft.unsettled())


@pytest.mark.parametrize("seed", range(9))
def test_a_finished_review_is_sound_whatever_was_rejected(draft, seed):
    draft((TEXAS, MASSACHUSETTS, WISCONSIN)[seed % 3])
    town, chance = Town("town"), random.Random(seed)
    states = chance.choices(("confirmed", "rejected"), (9 - seed, seed), k=len(town.draft.proposals))
    decided = town.draft.but(
        proposals=tuple(one.model_copy(update={"state": states.pop()}) for one in town.draft.proposals)
    )
    town.save(decided.but(absent=tuple(decided.unsettled()), finished=True))
    report = check(open_law("town"))
    assert (report.faults, report.cautions, report.unreviewed) == ([], [], 0)


def test_an_amended_text_keeps_the_decisions_that_it_leaves_alone(draft, review, ask, run, saved):
    draft()
    agree(review())
    run("text", "add", "town", saved(MILL_CREEK.replace("10 days", "7 days")))
    assert any(one.role == "warning" for one in ask("deadline", **NOTICE).findings)
    talk = review()
    assert talk.step.question.startswith("Is an appeal of a notice due 7 days")
    assert ask("discharge", **POOL).verdict == "allowed"
    agree(talk)
    answer = ask("deadline", **NOTICE)
    assert (answer.values, [one for one in answer.findings if one.role == "warning"]) == (
        {"appeal_by": "2027-03-11"},
        [],
    )
    assert check(open_law("town")).faults == []


def test_a_new_section_warns_on_the_answers_that_it_may_touch(run, saved, copy_of):
    def warned(topic, **facts):
        answer = guide.ask(place="suamico", topic=topic, facts=facts)
        return any("§ 10.40 is new" in one.text for one in answer.findings if one.role == "warning")

    new = "\n\n§ 10.40 Pools.\nA swimming pool shall stand ten days before it is emptied.\n"
    run("text", "add", "suamico", saved(copy_of("suamico") + new))
    assert warned("discharge", **POOL)
    assert not warned("discharge", substance="spring_water")
    assert not warned("penalty")
    assert "attached/10.40" in run("place", "review", "suamico", "--list")
    run("place", "review", "suamico", "attached/10.40", "--accept")
    assert not warned("discharge", **POOL)


def test_a_real_town_takes_few_decisions_and_then_rules_rightly(run, shared, monkeypatch):
    town = "locust-grove"
    printed = run("place", "new", town, "--text", shared / "towns" / f"{town}.txt", "--state", "GA")
    replies = io.StringIO("yes\n" * 35)
    monkeypatch.setattr("sys.stdin", replies)
    printed += run("place", "review", town, "--plain")
    assert "The review is finished" in printed
    assert len(printed.split()) <= 6000
    assert f"{town}: sound\n" in run("check", town)
    cases = map(json.loads, (shared / "towns" / "rulings.jsonl").read_text("utf-8").splitlines())
    for case in (case for case in cases if case["place"] == town):
        answer = guide.ask({key: case[key] for key in ("place", "topic", "facts")})
        assert answer.verdict in case["verdict"]
        assert case.get("values", {}).items() <= answer.values.items()


def test_the_full_screen_takes_keys_and_words(draft, review, ask):
    draft(MILL_CREEK.replace("Whoever is", "Whoever [bold]is[/]"))

    async def drive():
        app = ReviewApp(review(only=["appeal", "flows"]))
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.press("enter")
            assert "[bold]is[/]" in str(app.query_one("#passages").content)
            await pilot.press("down", "enter", "down", "down", "down", "enter")
            assert "[ ] lawn" in str(app.query_one("#rows").get_option("3").prompt)
            await pilot.press("y", "enter")

    asyncio.run(drive())
    assert ask("deadline", **NOTICE).verdict == "applies"
    assert [one.item for one in Town("town").draft.proposals if one.state == "rejected"] == ["irrigation"]
