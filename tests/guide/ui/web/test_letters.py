import io

import docx
import pytest

APPEAL = "?place=suamico&topic=deadline&event=violation_notice&served_date=2027-03-08"
SPILL = "?place=dobbs-ferry&topic=spill&hazardous=no&event_date=2027-03-09&notified_date=2027-03-09"
SPILL += "&property_use=home"


@pytest.mark.parametrize(("case", "offer"), [(APPEAL, "Write my appeal"), (SPILL, "Write the notice")])
def test_the_answer_leads_to_its_letter(client, case, offer):
    page = client.get(case).text
    assert (offer in page, 'href="letter?' in page) == (True, True)
    assert client.post(case, data={"words": "letter"}).url.path == "/letter"
    assert client.post(f"letter{case}", data={"ending": ".pdf"}).content.startswith(b"%PDF")


def test_what_is_typed_is_in_the_letter_and_stored_nowhere(client, home):
    typed = {"sender": "Ann <b>Lee</b>", "reasons": "It was rain.\r\nOnly {rain}.", "ending": ".docx"}
    response = client.post(f"letter{APPEAL}", data=typed)
    text = "\n".join(one.text for one in docx.Document(io.BytesIO(response.content)).paragraphs)
    assert ("Ann <b>Lee</b>" in text, "It was rain.\nOnly {rain}." in text) == (True, True)
    assert ("[Your mailing address]" in text, response.headers["cache-control"]) == (True, "no-store")
    assert not home.exists()


def test_too_long_a_text_is_refused_and_kept_in_the_form(client):
    typed = {"sender": '"><script>', "reasons": "x" * 6001, "ending": ".pdf"}
    response = client.post(f"letter{APPEAL}", data=typed)
    assert (response.status_code, "6,000" in response.text, "x" * 6001 in response.text) == (422, True, True)
    assert "<script>" not in response.text


def test_a_letter_with_no_ground_is_not_offered_and_is_refused_with_the_reason(client):
    case = "?place=lake-mills&topic=spill&hazardous=no"
    assert 'href="letter?' not in client.get(case).text
    response = client.get(f"letter{case}")
    assert (response.status_code, "sets no duty" in response.text) == (422, True)
    assert client.get("letter").status_code == 422
