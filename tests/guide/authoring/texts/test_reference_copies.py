"""The built-in places, against the copies that their rules were written from."""

import re

import pytest

import guide
from guide.authoring.proof.numbers import unproved
from guide.authoring.texts.file_kinds import read_document
from guide.law.library import open_law
from guide.law.wording.fingerprints import read_fingerprints, take_fingerprints
from guide.law.wording.overlay import lay_over
from guide.law.wording.statements import statements
from guide.law.wording.store import Attachment, read_attachment
from knowledge.files import DATA
from tests.guide.authoring.texts.copies import FORMS, rewrapped

PLACES = sorted(path.name for path in (DATA / "places").iterdir() if path.is_dir())


def laid_over(place, text):
    return lay_over(open_law(place).pack, Attachment(text=text))


def deadline(event, today):
    facts = {"event": event, "event_date": "2027-03-01"}
    return guide.ask(guide.Request(place="dobbs-ferry", topic="deadline", facts=facts, today=today))


def warnings(answer):
    return [finding.text for finding in answer.findings if finding.role == "warning"]


@pytest.mark.parametrize("place", PLACES)
def test_fingerprints_are_current(place, copy_of):
    pack = open_law(place).pack
    fresh = take_fingerprints(copy_of(place), pack.outline, pack.place.name)
    assert read_fingerprints(pack.folder) == fresh, f"run: guide place fingerprint {place} FILE"


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("place", PLACES)
def test_every_provision_is_found_unchanged(place, form, copy_of, saved):
    found = laid_over(place, read_document(saved(FORMS[form](copy_of(place)), form)).text)
    ours = open_law(place).pack.outline.provision
    assert (found.changed, found.gone, found.extra, found.doubted) == ([], [], {}, {})
    assert found.wording.keys() == ours.keys()
    assert [one.ref for one in found.outline.provision.values()] == [one.ref for one in ours.values()]


@pytest.mark.parametrize("place", PLACES)
def test_wording_is_verbatim_and_proves_every_number(place, copy_of):
    pack, lines = open_law(place).pack, copy_of(place).split("\n")
    wording = laid_over(place, copy_of(place)).wording
    for name, provision in pack.outline.provision.items():
        own = "".join("".join(lines[provision.lines[0] - 1 : provision.lines[1]]).split())
        assert "".join(wording[name].split()) in own
    lacking = {
        one.key: list(map(str, found)) for one in statements(pack) if (found := unproved(one, pack, wording))
    }
    assert lacking == {}


@pytest.mark.parametrize(
    ("place", "twin"), [("suamico", "grand-chute"), ("grand-chute", "suamico"), ("elm-grove", "lake-mills")]
)
def test_a_near_twins_text_is_refused_and_the_old_one_stays(place, twin, copy_of, saved, run):
    run("text", "add", place, saved(copy_of(place)))
    assert "does not look like" in run("text", "add", place, saved(copy_of(twin)), status=2)
    assert read_attachment(place).text.split() == copy_of(place).split()


def test_the_same_ordinance_in_another_towns_name_is_refused(copy_of, saved, run):
    text = copy_of("dobbs-ferry").replace("Dobbs Ferry", "Mill Creek")
    assert "never names Dobbs Ferry" in run("text", "add", "dobbs-ferry", saved(text), status=2)


def test_a_longer_appeal_period_flags_the_appeal_rule_and_no_other(copy_of, saved, run, today):
    text = copy_of("dobbs-ferry").replace("15 calendar days", "20 calendar days")
    report = run("text", "add", "dobbs-ferry", saved(text))
    assert re.findall("Rules to review: (.*)", report) == [
        "deadline/appeal-a-notice, deadline/order-to-stop, scope/construction-matter"
    ]
    assert "has changed" in warnings(deadline("violation_notice", today))[0]
    assert warnings(deadline("appeal_filed", today)) == warnings(deadline("appeal_decided", today)) == []
    refusal = run("place", "review", "dobbs-ferry", "appeal-a-notice", "--accept", status=2)
    assert "says 20 days, where the rule has 15 days" in refusal


def test_a_ban_added_beside_an_exemption_is_warned_of(copy_of, saved, run, today):
    lines = copy_of("dobbs-ferry").split("\n")
    last = open_law("dobbs-ferry").pack.outline.provision["discharges/C"].lines[1]
    lines[last:last] = ["D.", "Pool water is banned after all."]
    run("text", "add", "dobbs-ferry", saved("\n".join(lines)))
    answer = guide.ask(place="dobbs-ferry", topic="discharge", facts={"substance": "pool water"})
    assert "Pool water is banned" in warnings(answer)[0]
    assert warnings(deadline("violation_notice", today)) == []


def test_headings_at_other_numbers_correct_the_citations(copy_of, saved, run, today):
    outline, lines = open_law("dobbs-ferry").pack.outline, copy_of("dobbs-ferry").split("\n")
    for name, number in (("abatement/A", 19), ("appeals", 18)):
        first = outline.provision[name].lines[0] - 1
        lines.insert(first - ("/" in name), f"§ 220-{number}. What is to be done next.")
    report = run("text", "add", "dobbs-ferry", saved(rewrapped("\n".join(lines))))
    assert "was § 220-16, and is § 220-18" in report
    citation, cite = deadline("violation_notice", today).citations[0], open_law("dobbs-ferry").citations.cite
    assert (citation.ref, citation.basis, citation.label) == ("220-18", "confirmed", "§ 220-18")
    assert (cite("abatement/B").ref, cite("nuisance").basis) == ("220-19B", "estimated")


@pytest.mark.parametrize("which", [0, 1])
def test_a_change_to_one_of_two_twin_paragraphs_is_laid_to_that_one(which, copy_of):
    provisions, lines = open_law("elm-grove").pack.outline.provision, copy_of("elm-grove").split("\n")
    line = (136, 154)[which]
    lines[line - 1] = lines[line - 1].replace(" shall ", " may ", 1)
    owner = next(name for name, one in provisions.items() if one.lines[0] <= line <= one.lines[1])
    assert laid_over("elm-grove", "\n".join(lines)).changed == [owner]


@pytest.mark.parametrize("name", ["double-strike.docx", "strike-css.html"])
def test_a_struck_provision_is_gone_and_its_answer_warns(run, shared, name):
    report = run("text", "add", "dobbs-ferry", shared / "files" / name)
    assert "Caution: Words that are struck out" in report
    assert "Gone: § 220-5B(3)" in report
    case = ("--place", "dobbs-ferry", "--topic", "discharge", "--fact", "substance=dye test")
    assert "is gone from the attached text" in run("ask", *case)
