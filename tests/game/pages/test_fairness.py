import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from game.pages.checking import MOST_MEGABYTES, MOST_RECORDS
from tests.support.records import HANDS, RECORD, SALTS, record, whole_deal

pytestmark = pytest.mark.django_db

PASSED = "Every deal fits its shuffle, and every move is legal"
FAILED = "This record fails the check"


def paste(client, content, language="en"):
    text = content if isinstance(content, str) else json.dumps(content)
    response = client.post(f"/{language}/fairness/", {"text": text})
    assert response.status_code == 200
    return response.text


def upload(client, data, **fields):
    return client.post("/en/fairness/", {"file": SimpleUploadedFile("a.json", data), **fields}).text


def test_the_faq_and_the_rules_lead_to_it(client):
    for path in "/faq/", "/rules/":
        assert 'href="/fairness/' in client.get(path).text.partition("<footer")[0]


def test_a_pasted_record_is_checked_without_a_query(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = paste(client, json.dumps(record(deals=[whole_deal()]), indent=2).upper())
    assert PASSED in page
    assert "Totals, by seat: " in page


def test_a_file_from_notepad_is_checked_instead_of_the_text_left_in_the_field(client):
    data = json.dumps(RECORD, indent=2).replace("\n", "\r\n").encode("utf-16")
    assert PASSED in upload(client, data, text="left over")


@pytest.mark.parametrize(
    ("tampered", "cause"),
    [
        (record({"commitment": "0" * 64}), "The secret does not fit its fingerprint."),
        (record(bots=[0]), "A bot has a salt."),
        (record({"dealer": 1, "moves": []}), "The dealer is not the one"),
        (record({"hands": HANDS[::-1]}), "The hands are not those"),
        (record(salts=["c" * 32, *SALTS[1:]]), "The hands are not those"),
        (
            record({"moves": [[1, "bid 6"], [2, "bid 6"]]}),
            "In deal 1, move 2 (“bid 6”) breaks a rule: That bid is not allowed.",
        ),
    ],
)
def test_a_record_that_fails_is_told_why(client, tampered, cause):
    page = paste(client, tampered)
    assert FAILED in page
    assert cause in page


def test_without_a_secret_nothing_is_said_to_be_proven(client):
    page = paste(client, record({"secret": None}))
    assert "a shuffle cannot be checked" in page
    assert PASSED not in page


def test_a_flaw_is_named_in_the_readers_language_and_the_text_is_kept_as_text(client):
    page = paste(client, record({"moves": [[1, "</textarea><b>"]]}), language="tr")
    assert (
        "satır 1: deals[0].moves[0]: &#x27;&lt;/textarea&gt;&lt;b&gt;&#x27; bir hamle değil" in page
    )
    assert "&quot;variant&quot;: &quot;ihaleli&quot;" in page
    assert "</textarea><b>" not in page


def test_what_is_empty_or_past_a_limit_is_refused(client):
    line = json.dumps(RECORD) + "\n"
    assert "There is no record here." in paste(client, " ")
    assert "There is no record here." in upload(client, b"")
    assert paste(client, line * MOST_RECORDS).count(PASSED) == MOST_RECORDS
    assert "at most 10 records" in paste(client, line * (MOST_RECORDS + 1))
    assert "at most 2 MB" in upload(client, b"\n" * (MOST_MEGABYTES * 2**20 + 1))
    for line_end in (b"\n", b"\r"):
        assert "at most 50000 lines" in upload(client, line_end * 1_900_000)
    assert "nests at most 20 deep" in paste(client, "[" * 1000)


def test_one_address_cannot_keep_the_referee_busy(client, time_machine):
    time_machine.move_to(0, tick=False)
    statuses = [client.post("/fairness/", {"text": "{"}).status_code for _ in range(21)]
    assert statuses == [200] * 20 + [429]
    assert client.get("/fairness/").status_code == 200
