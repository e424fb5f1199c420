import json
import re

import pytest

from game.engine.games import MODES
from game.engine.moves import parse_move
from game.matches import advice
from game.profiles import download
from game.reviews import actions as reviews
from game.reviews.models import Review
from tests.support.matches import stored_match
from tests.support.mistakes import review_of

PLAIN = {"for_match": False, "costs": {}}


@pytest.fixture
def match(member, members, client):
    client.cookies["django_language"] = "en"
    return stored_match([member, members[0]])


def path_of(match):
    return f"/matches/{match.code}/review/"


def test_the_page_offers_a_review_and_then_shows_its_progress(client, match):
    for page in match.get_absolute_url(), path_of(match):
        assert 'data-action="review"' in client.get(page).text
    assert not Review.objects.exists()
    assert "your decisions: 0 of " in client.post(path_of(match), follow=True).text
    Review.objects.update(reviewed=6)
    assert 'value="6"' in client.get(path_of(match)).text
    Review.objects.update(state="failed")
    assert "stopped on an error" in client.get(path_of(match)).text


def test_nobody_sees_anothers_review(client, match, members):
    client.post(path_of(match))
    client.force_login(members[0])
    assert 'data-action="review"' in client.get(path_of(match)).text
    client.force_login(members[1])
    assert 'data-action="review"' not in client.get(match.get_absolute_url()).text
    assert client.get(path_of(match)).status_code == client.post(path_of(match)).status_code == 404
    client.logout()
    assert client.get(path_of(match)).url.startswith("/accounts/login/")


def test_the_limit_is_explained(client, match, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_IN_AN_HOUR", 0)
    assert "reviews in an hour" in client.post(path_of(match), follow=True).text


def test_the_costliest_few_are_shown_first_and_all_are_charted(client, match, member):
    client.post(path_of(match))
    decisions = list(advice.decisions(match.result, 0))[::3][:7]
    mistakes = [
        {"deal": deal, "move": move, "better": view.legal[-1], "loss": 10.4 + rank} | PLAIN
        for rank, (deal, move, view, _) in enumerate(decisions)
    ]
    Review.objects.update(state="done", mistakes=mistakes)
    page = client.get(path_of(match)).text
    assert re.findall(r"−(\d+) pts", page) == ["16", "15", "14", "13", "12"]
    assert re.findall(r"#deal=(\d+)&amp;move=(\d+)&amp;seat=0", page) == [
        (str(each["deal"] + 1), str(each["move"])) for each in mistakes[:1:-1]
    ]
    assert (page.count("<rect"), page.count('<rect class="shown"')) == (7, 5)
    assert json.loads(b"".join(download.document(member)))["reviews"][0]["mistakes"] == mistakes


@pytest.mark.parametrize(
    ("mode", "is_new", "cards"),
    [
        ("gommeli", lambda view: view.phase == "bury", [20]),
        ("ihaleli-partners", lambda view: view.to_move == (2,), [12, 13]),
    ],
)
def test_a_burial_and_a_card_of_the_open_hand_are_shown(client, members, mode, is_new, cards):
    def outbid_all(view):
        bids_highest = view.phase == "bid" and view.seat == 0
        return parse_move(view.legal[-1 if bids_highest else 0])

    match = stored_match(members[: MODES[mode].seats], choose=outbid_all, mode=mode, length=1)
    client.force_login(members[0])
    client.post(path_of(match))
    deal, move, view, _ = next(d for d in advice.decisions(match.result, 0) if is_new(d.view))
    mistake = {"deal": deal, "move": move, "better": view.legal[-1], "loss": 9} | PLAIN
    Review.objects.update(state="done", mistakes=[mistake])
    [moment] = client.get(path_of(match)).context["report"].moments
    assert [len(hand.faces) for hand in moment.hands] == cards
    marked = [face.card for face in moment.hands[-1].faces if face.marked]
    assert marked == [parse_move(view.legal[-1]).card]


def test_a_mistake_has_its_reason_in_the_review_and_in_the_members_own_replay(
    client, match, member, members
):
    review = review_of(member, match, (lambda view: len(view.winners) == 2, 9))
    assert "No single card explains it" in client.get(path_of(match)).text
    [stored] = review.mistakes
    [decision] = (
        d for d in advice.decisions(match.result, 0) if d[:2] == (stored["deal"], stored["move"])
    )
    stored["why"] = {
        "better": stored["better"],
        "worse": str(decision.move),
        "reason": {"kind": "gives_a_ruff", "seat": 2, "suit": "H"},
        "effect": {"measure": "tricks", "seat": 0, "better": 4.5, "worse": 3.5},
    }
    review.save()
    page = client.get(path_of(match)).text
    assert "Bot Ayran has no hearts left" in page
    assert "Tricks to expect: 4.5 with the " in page
    assert f'id="deal-{stored["deal"] + 1}-move-{stored["move"]}"' in page
    assert page.count("takes the trick") == 2
    assert 'href="/learn/ruff/"' in page

    replay = f"/matches/{match.code}/replay/"
    client.cookies["django_language"] = "tr"
    [note] = client.get(replay).context["replay"]["notes"]
    assert note["why"].startswith("Bot Ayran artık kupa veremiyor")
    assert note["lesson"] == "/learn/ruff/"
    assert (note["move"], note["advised"]) == (stored["move"], (stored["better"][-2:],))
    client.force_login(members[0])
    assert "notes" not in client.get(replay).context["replay"]


def test_a_member_who_left_before_choosing_anything_is_told_so(client, members):
    match = stored_match(members[:2], {"0.bid.0": "leave"}, length=1)
    client.force_login(members[1])
    assert "incelenecek bir şey yok" in client.post(path_of(match), follow=True).text
