import io
import re

import pytest

import guide
from guide.law.library import open_law
from guide.law.wording.statements import statements
from knowledge.vocabulary import vocabulary
from tests.guide.authoring.towns.ordinances import MILL_CREEK as ORDINANCE

TOWN = "mill-creek"


@pytest.fixture
def start(run, saved):
    def start(like="suamico", text=ORDINANCE, name=TOWN, status=0):
        return run("place", "new", name, "--like", like, "--text", saved(text), status=status)

    return start


def held(key):
    return next((one for one in statements(open_law(TOWN).pack) if one.key == key), None)


def test_a_new_place_works_at_once_and_says_nothing_of_the_like_place(start, run):
    start("dobbs-ferry")
    answers = [guide.ask(guide.Request(place=TOWN, topic=topic)) for topic in vocabulary().topics]
    assert {answer.verdict for answer in answers} == {"not_covered"}
    said = [run("check", TOWN), run("tree", TOWN, "deadline"), run("show", TOWN), run("search", TOWN, "lien")]
    said += [answer.model_dump_json() for answer in answers]
    assert re.findall(r"Dobbs|Engineer|Westchester|New York|220-|Chapter 262|914-", " ".join(said)) == []
    assert "Village of Mill Creek, WI" in run("places")
    assert "Any gutter" in run("ask", "--place", TOWN, "--topic", "definition", "--fact", "term=storm drain")


def test_a_rule_cannot_be_accepted_with_the_like_places_number(start, run):
    start("dobbs-ferry")
    review = ("place", "review", TOWN, "deadline/appeal-a-notice")
    assert "This text says 10 days, where the rule has 15 days" in run(*review, "--accept", status=2)
    run(*review, "--replace", "15", "10", "--set", "cite=12-5", "--accept")
    assert held("deadline/appeal-a-notice").source.reviewed


@pytest.mark.parametrize(
    ("appeal", "objection"),
    [
        (
            "An appeal must be filed within 10 days of service. The board shall hear it within 3 days.",
            "says 10 days, where",
        ),
        (
            "Notices may be appealed. Step 3. Days are counted in full.",
            "no sentence of the cited wording gives",
        ),
        (
            "An appeal must be filed within 3 days from the date of the notice.",
            "counts from the notice's date",
        ),
    ],
)
def test_a_number_is_proved_only_with_its_unit_and_event_in_one_sentence(start, run, appeal, objection):
    start(text=ORDINANCE.partition("Whoever")[0] + appeal)
    review = ("place", "review", TOWN, "deadline/appeal-a-notice")
    assert objection in run(*review, "--set", "cite=12-5", "--accept", status=2)


def test_a_figure_that_was_derived_there_is_not_excused_here(start):
    spills = "\n§ 12-6 Spills.\nWhoever causes a spill shall notify the Village within 24 hours.\n"
    printed = start(text=ORDINANCE + spills)
    assert "This text says 24 hours, where the rule has 1 business day" in printed


def test_a_rule_cannot_allow_what_this_text_forbids(start, run):
    start()
    review = ("place", "review", TOWN, "discharge/home-car-wash")
    assert "It allows car wash water where" in run(*review, "--set", "cite=12-3B", "--accept", status=2)
    run("place", "review", TOWN, "discharge/dechlorinated-pool-water", "--set", "cite=12-3B", "--accept")


def test_the_like_places_gaps_agencies_and_names_are_left_behind(start):
    start(
        text=ORDINANCE.replace("Village of Mill Creek, Wisconsin,", "county, in Georgia,").replace(
            "Village", "county"
        )
    )
    said = " ".join(words for one in statements(open_law(TOWN).pack) for words in one.sentences)
    assert (
        re.findall(r"(?i)our copy|Natural Resources|Suamico|Village|Chapter 10|Director|The local\b", said)
        == []
    )
    assert "The County may" in said


def test_an_edit_that_would_break_the_place_is_not_kept(start, run):
    start()
    path = held("deadline/bill-for-a-cleanup").path
    before = path.read_bytes()
    for setting in ("cite=99-9", "when=event is", "colour=red", "say.x=1"):
        run("place", "review", TOWN, "bill-for-a-cleanup", "--set", setting, status=2)
    assert path.read_bytes() == before


def test_dropping_a_rule_leaves_no_override_of_it(start, run):
    start("dobbs-ferry")
    exception = next(one for one in statements(open_law(TOWN).pack) if getattr(one.source, "overrides", ()))
    general = exception.source.overrides[0]
    run("place", "review", TOWN, f"{exception.path.stem}/{general}", "--drop")
    assert general not in held(exception.key).source.overrides


def test_changing_a_shared_term_sends_its_other_rules_back_for_review(start, run):
    start()
    rule = '[[rule]]\nid = "{}"\nwhen = "big"\nverdict = "applies"\ncite = ["purpose"]\nsay = "It applies."\n'
    path = open_law(TOWN).pack.folder / "rules" / "sizes.toml"
    head = 'format = 1\ntopics = ["buffer"]\n# A note.\n[terms]\nbig = "disturbed_area > 1 acre"\n'
    path.write_text(head + rule.format("one") + rule.format("two"), encoding="utf-8")
    guide.law.library.forget()
    assert "big is: disturbed_area > 2 acres" in run(
        "place", "review", TOWN, "sizes/one", "--replace", "1 acre", "2 acres"
    )
    assert not held("sizes/two").source.reviewed
    assert "# A note." in path.read_text(encoding="utf-8")


def test_the_interview_saves_each_choice(start, run, monkeypatch):
    start()
    keys = re.findall(r"(?m)^deadline/\S+", run("place", "review", TOWN, "--topic", "deadline", "--list"))
    skips = "s\n" * (keys.index("deadline/bill-for-a-cleanup") - 1)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"what\nd\n{skips}a\ne\n30 days\n45 days\na\n"))
    printed = run("place", "review", TOWN, "--topic", "deadline")
    assert "forty-five (45) days" in printed
    assert "cannot be accepted yet" in printed
    assert held(keys[0]) is None
    assert held("deadline/bill-for-a-cleanup").source.reviewed


@pytest.mark.parametrize("name", ["../out", "a/b", "Mill Creek", "suamico", "nul"])
def test_an_id_cannot_leave_the_folder_or_shadow_a_place(start, home, name):
    assert re.search("cannot be an id|already", start(name=name, status=2))
    assert not home.exists()


def test_the_state_is_asked_for_and_never_taken_from_the_like_place(start):
    assert "--state" in start(text=ORDINANCE.replace(", Wisconsin,", ""), status=2)


def test_a_state_is_not_taken_for_one_whose_name_it_holds(start):
    assert "Mill Creek, WV" in start(text=ORDINANCE.replace("Wisconsin", "West Virginia"))


@pytest.mark.parametrize(
    ("junk", "cause"), [("(a) Oil.\n", "more than 10,000 lines"), ("Oil. ", "more than 20,000 characters")]
)
def test_a_text_past_the_limits_is_refused(start, home, junk, cause):
    assert cause in start(text=ORDINANCE + junk * 10_001, status=2)
    assert not home.exists()


def test_a_mistyped_topic_is_not_taken_for_one_with_nothing_to_review(start, run):
    start()
    assert "deadline/bill-for-a-cleanup" in run("place", "review", TOWN, "--topic", "dedline", "--list")
    assert "no topic of that name" in run("place", "review", TOWN, "--topic", "parking", status=2)


def test_a_differing_number_is_pointed_out_once_and_a_turn_of_phrase_is_none(start, run):
    start(text=ORDINANCE.replace("An unpaid", "Interest runs each day. An unpaid"))
    printed = run("place", "review", TOWN, "bill-for-a-cleanup")
    assert "This text says 45 days, where" in printed
    assert printed.count("45 days") == 1


def test_a_rule_file_saved_by_notepad_can_still_be_edited(start, run):
    start()
    path = held("deadline/bill-for-a-cleanup").path
    path.write_bytes(f"# § 12\n{path.read_text(encoding='utf-8')}".replace("\n", "\r\n").encode("utf-16"))
    run("place", "review", TOWN, "bill-for-a-cleanup", "--replace", "30 days", "45 days", "--accept")
    assert path.read_text(encoding="utf-8").startswith("# § 12\n")


def test_built_in_rules_cannot_be_edited(run, copy_of, saved):
    run("text", "add", "suamico", saved(copy_of("suamico")))
    assert "cannot be edited" in run("place", "review", "suamico", "bill-for-a-cleanup", "--drop", status=2)


@pytest.mark.parametrize(
    ("text", "like", "difference"),
    [
        ("grand-chute", "suamico", "bill-for-a-cleanup: This text says 60 days, where the rule has 30 days"),
        ("lake-mills", "elm-grove", "redevelopment: This text says 45%, where the rule has 60%"),
    ],
)
def test_points_out_where_near_twins_differ(start, copy_of, text, like, difference):
    assert difference in start(like, copy_of(text))
    found = open_law(TOWN).citations.official
    assert (found.changed, found.gone, found.extra) == ([], [], {})


def test_each_new_file_names_a_schema_that_is_there(start):
    start()
    for path in open_law(TOWN).pack.folder.rglob("*.toml"):
        first = path.read_text(encoding="utf-8").partition("\n")[0]
        assert (path.parent / first.removeprefix("#:schema ")).is_file()
