"""`guide ask` and `--plain` show what the other front ends show, in the same order."""

import guide

TODAY = ("--today", "2027-03-10")
TWO = "Can I wash my car in the driveway in Suamico? Also I got a violation notice yesterday."
NOTICE = "Got a violation notice today in Suamico. When must I appeal?"


def test_what_to_act_on_is_printed_first_and_a_doubted_number_is_explained_once(run):
    out = run("ask", NOTICE, *TODAY).out
    order = ["Appeal by Sat", "[§ 10.26(2)(f)*]", "Next:", "Also know:", "The law:", "Automated guidance"]
    assert sorted(order, key=out.index) == order
    assert out.count("unconfirmed") == 1


def test_plain_holds_the_notes_back_until_they_are_asked_for(run):
    first, _more, rest = run("--plain", *TODAY, stdin=f"{NOTICE}\nmore\n").out.partition("> more")
    assert "Next:" in first
    assert "Also know:" not in first
    assert "Also know:" in rest
    assert "not legal advice" in rest


def test_each_further_answer_is_printed_and_its_date_reaches_the_files(run, tmp_path):
    assert "Hand in the appeal by Fri, Mar 12, 2027" in run("ask", TWO, *TODAY).out
    for name, date in (("dates.ics", "20270312"), ("answer.md", "Appeal by Fri, Mar 12, 2027.")):
        assert run("ask", TWO, *TODAY, "--out", tmp_path / name).code == 0
        assert date in (tmp_path / name).read_text(encoding="utf-8")


def test_plain_names_what_waits_and_puts_danger_above_a_refusal(run):
    story = "Can I drain my pool to the street in Suamico? Also I got a violation notice yesterday."
    said = f"{story}\nI smell gas. {'x' * 6000}\nnext\n"
    out = run("--plain", *TODAY, stdin=said).out
    order = ["The clock is running", "Say “next”", "911", "6,000", "Hand in the appeal"]
    assert sorted(order, key=out.index) == order


def test_plain_searches_by_number(run):
    out = run("--plain", "--place", "dobbs-ferry", stdin="search § 220-5B(3)\nsearch 220-99\n").out
    assert "§ 220-5B(3): Dye tests" in out
    assert "has no § 220-99" in out


def test_a_question_with_no_place_is_in_the_offices_and_any_other_place_wins(run, home):
    home.mkdir()
    (home / "office.toml").write_text('format = 1\nplace = "suamico"\n', encoding="utf-8")
    assert "Village of Suamico" in run("ask", "can I pour paint down the storm drain").out
    asked = "Can I pour paint down the storm drain in {}?"
    assert guide.ask(text=asked.format("Elm Grove")).place == "elm-grove"
    assert guide.ask(text=asked.format("Chicago, Illinois")).verdict is None
    assert guide.ask(place="atlantis", topic="discharge").verdict is None


def test_a_comparison_asked_in_words_needs_no_place(run):
    asked = "Compare draining my pool to the street in all five towns"
    for out in (run("ask", asked).out, run("--plain", stdin=f"{asked}\n").out):
        assert "Suamico, WI: " in out
        assert "Which place" not in out


def test_the_addresses_of_other_law_are_printed(run):
    facts = {"substance": "automotive_fluid"}
    answer = guide.ask(place="suamico", topic="discharge", facts=facts)
    addresses = [one.address for one in answer.citations if one.level == "state" and one.address]
    out = run("ask", "--place", "suamico", "--topic", "discharge", "--fact", "substance=automotive_fluid").out
    assert addresses
    assert all(address in out for address in addresses)
