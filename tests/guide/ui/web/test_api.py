import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from guide import Answer, Request
from guide.ui.web.incoming import LARGEST_BODY

pytestmark = pytest.mark.usefixtures("reads_only")

CASES = Path(__file__).parents[3] / "cases"
JSON = {"content-type": "application/json"}


def rulings():
    return [
        json.dumps({key: value for key, value in json.loads(line).items() if key in Request.model_fields})
        for path in sorted(CASES.glob("rulings*.jsonl"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.strip()
    ]


def test_every_ruling_gets_the_answer_that_batch_gives_even_when_asked_at_once(client, today):
    requests = rulings()
    command = [sys.executable, "-m", "guide", "batch", "-", "--json", "--today", str(today)]
    with ThreadPoolExecutor(5) as pool:
        batch = pool.submit(subprocess.run, command, input="\n".join(requests).encode(), capture_output=True)
        served = list(pool.map(lambda body: client.post("/api/ask", content=body, headers=JSON), requests))
    assert len(requests) > 300
    for line, response in zip(batch.result().stdout.splitlines(), served, strict=True):
        assert response.json() == json.loads(line)
        assert response.json()["verdict"]


@pytest.mark.parametrize(
    ("body", "status", "key", "cause"),
    [
        (b"{", 400, "request", "not JSON"),
        (b"[]", 400, "request", "not a JSON object"),
        (b"\xff\xfe", 400, "request", "UTF-8"),
        (b'{"town": "x"}', 400, "request", "no such key"),
        (b'{"place": "atlantis", "topic": "permit"}', 422, "place", "don't hold"),
        (b'{"place": "suamico", "topic": "permit", "facts": {"site_area": "big"}}', 422, "site_area", "area"),
        (b" " * (LARGEST_BODY + 1), 413, "request", "at most"),
    ],
    ids=["cut-short", "array", "not-utf-8", "strange-key", "strange-place", "unreadable-fact", "too-large"],
)
def test_a_bad_request_gets_an_answer_that_names_the_cause(client, body, status, key, cause):
    response = client.post("/api/ask", content=body, headers=JSON)
    assert response.status_code == status
    assert cause in Answer.model_validate_json(response.content).errors[key]


def test_a_chunked_body_is_read_up_to_the_limit(client):
    assert client.post("/api/ask", content=iter([b'{"interview"', b": true}"]), headers=JSON).is_success
    chunks = iter([b" " * (LARGEST_BODY // 4)] * 5)
    assert client.post("/api/ask", content=chunks, headers=JSON).status_code == 413


def test_a_wrong_type_method_or_path_is_answered_in_json(client):
    responses = client.post("/api/ask", data={"a": "b"}), client.get("/api/ask"), client.get("/api/tell")
    assert [response.status_code for response in responses] == [415, 405, 404]
    assert all(response.json()["errors"]["request"] for response in responses)
    assert responses[1].headers["allow"] == "POST"


def test_the_description_is_made_from_the_models(client):
    response = client.get("/api/openapi.json")
    schemas = response.json()["components"]["schemas"]
    assert schemas["Request"]["properties"].keys() == Request.model_fields.keys()
    assert schemas["Answer"]["properties"].keys() == Answer.model_fields.keys()
    refs = {piece.partition('"')[0] for piece in response.text.split("#/components/schemas/")[1:]}
    assert refs == schemas.keys()
