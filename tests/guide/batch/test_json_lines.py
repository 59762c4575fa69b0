import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guide.batch.json_lines import LONGEST_LINE, answer_json

CASE = {"place": "dobbs-ferry", "topic": "discharge", "facts": {"substance": "sewage"}}
GOOD = json.dumps(CASE)
COMMAND = [sys.executable, "-m", "guide", "batch", "-", "--json"]
BAD = {
    "not JSON": b"hello",
    "not a JSON object": b"[1]",
    "not valid UTF-8": b'{"text": "caf\xe9"}',
    "hex escape": b'{"id": "\\ud800"}',
    "expected value at line 1 column 25": b'{"facts": {"site_area": NaN}}',
    "recursion limit": b"[" * 50_000,
    "out of range": b'{"id": ' + b"9" * 5000 + b"}",
    'duplicate key "polluted"': b'{"facts": {"polluted": "yes", "polluted": "no"}}',
    "100,000 characters": b" " * 3 * LONGEST_LINE + b"{}",
    "no such key": b'{"fact": {}}',
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_line_gets_its_cause_and_the_rest_go_on(run, cause):
    ran = run("-", "--json", stdin=b"\n".join([GOOD.encode(), b"", BAD[cause], GOOD.encode()]))
    assert [answer["verdict"] for answer in ran.answers] == ["prohibited", None, "prohibited"]
    assert cause in ran.answers[1]["errors"]["request"]
    assert ran.code == 1
    assert ran.err.startswith("Line 3: ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_encodings_read_alike(run, tmp_path, encoding):
    content = (json.dumps({"id": "é\u2028"} | CASE, ensure_ascii=False) + "\r\n\r\n").encode(encoding)
    (tmp_path / "cases.txt").write_bytes(content)
    for ran in (run("-", stdin=content), run("cases.txt")):
        assert [(answer["id"], answer["verdict"]) for answer in ran.answers] == [("é\u2028", "prohibited")]
        assert ran.code == 0


def test_a_request_beats_the_options(run):
    lines = json.dumps(CASE | {"today": "2028-01-05"}) + '\n{"place": null}'
    ran = run("-", "--place", "elm-grove", "--topic", "permit", stdin=lines.encode())
    assert [(one["place"], one["topic"], one["today"]) for one in ran.answers] == [
        ("dobbs-ferry", "discharge", "2028-01-05"),
        ("elm-grove", "permit", "2027-03-10"),
    ]


@pytest.mark.parametrize("number", ["1e999", "1" + "0" * 30])
def test_a_huge_number_is_not_taken_for_a_fact(number):
    answer = answer_json(f'{{"place": "elm-grove", "topic": "permit", "facts": {{"site_area": {number}}}}}')
    assert (list(answer.errors), answer.facts) == (["site_area"], {})


def test_a_refused_request_keeps_its_id():
    assert answer_json('{"id": 7, "facts": {"site_area": Infinity}}').id == 7


def test_a_crash_costs_one_case_only(monkeypatch):
    monkeypatch.setattr("guide.batch.json_lines.ask", lambda request: 1 / 0)
    assert "ZeroDivisionError" in answer_json(GOOD).errors["request"]


def test_a_crash_fails_any_other_test(run, monkeypatch):
    monkeypatch.setattr("guide.conversation.intake.respond", lambda *_, **__: 1 / 0)
    with pytest.raises(pytest.fail.Exception, match="ZeroDivisionError"):
        run("-", stdin=GOOD.encode())


@pytest.mark.parametrize(("encoding", "cause"), [("utf-16", "not utf-16 text"), ("idna", "not an encoding")])
def test_a_wrong_encoding_is_named(run, encoding, cause):
    ran = run("-", "--encoding", encoding, stdin=GOOD.encode())
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


@given(st.binary() | st.text(st.characters()))
def test_any_input_gets_an_answer_that_can_be_written(text):
    assert json.loads(answer_json(text).model_dump_json())["errors"]


def test_a_program_can_converse_and_hang_up():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, **pipes, bufsize=0) as guide:
        for number in range(2):
            guide.stdin.write(json.dumps(CASE | {"id": number}).encode() + b"\n")
            answer = json.loads(guide.stdout.readline())
            assert (answer["id"], answer["verdict"]) == (number, "prohibited")
        guide.stdout.close()
        guide.stdin.write(GOOD.encode() + b"\n")
        assert guide.stderr.read() == b""


def test_json_lines_do_not_load_the_table_code():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:]]
    imported = subprocess.run(command, input=GOOD, capture_output=True, text=True, check=True).stderr
    assert "guide.batch.json_lines" in imported
    assert not [name for name in ("guide.batch.case_table", "calamine", "xlsxwriter") if name in imported]
