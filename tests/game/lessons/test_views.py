import json

import pytest

from accounts.models import Member
from game.lessons import actions
from game.lessons.catalogue import CHAPTERS, LESSONS
from game.lessons.models import FinishedLesson
from game.tables.actions import departure
from game.tables.models import Table
from tests.support.accounts import PASSWORD, log_in, sign_up
from tests.support.pages import Document, download
from tests.support.tables import running_table

pytestmark = pytest.mark.django_db


def choose(client, name, *choices):
    return client.post(f"/learn/{name}/", {"choice": choices})


def finish_the_first(client):
    outcome = choose(client, "trick", "play AH", "play KH").json()
    assert (outcome["right"], outcome["question"]) == (True, None)


def finished(client):
    return client.get("/learn/").context["course"].finished


def become_guest(client):
    client.post("/play/practice/", {"mode": "ihaleli", "bot_level": "easy"})
    return Member.objects.get(is_guest=True)


def test_the_list_links_to_every_lesson_and_each_opens_without_an_account(client):
    listed = client.get("/learn/").text
    for name in LESSONS:
        assert f'href="/learn/{name}/"' in listed
        assert client.get(f"/learn/{name}/").status_code == 200
    assert client.get("/learn/bridge/").status_code == 404
    finish_the_first(client)
    assert finished(client) == {"trick"}
    assert not Member.objects.exists()


@pytest.mark.parametrize(("language", "said"), [("en", "trick is yours"), ("tr", "el senin")])
def test_the_teacher_speaks_the_readers_language(client, language, said):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    assert said in choose(client, "trick", "play AH").json()["reply"]["words"]


def test_a_wrong_card_is_played_out_and_finishes_nothing(client):
    outcome = choose(client, "trick", "play AH", "play 4H").json()
    assert (outcome["right"], outcome["question"]) == (False, None)
    shown = [view["deal"] for view in outcome["reply"]["views"]]
    assert [len(deal["plays"]) for deal in shown] == [5, 6, 7, 8]
    assert shown[-1]["winners"] == [0, 2]
    assert finished(client) == set()


def test_an_illegal_card_is_refused_with_the_rule(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    response = choose(client, "raise", "play 3D")
    assert response.status_code == 400
    assert response.json() == {"refused": "You must raise: play a card that beats the trick."}


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("trick", []),
        ("trick", [""]),
        ("trick", ["play ZZ"]),
        ("trick", ["play AH,play 2H"]),
        ("trick", ["play 4H", "play AH"]),
        ("trick", ["play AH", "play KH", "play 4H"]),
        ("trick", ["leave"]),
        ("partner", ["surrender"]),
        ("bury", ["bury 2D"]),
        ("bury", ["bury 2D,bury 2D,bury 2D,bury 2D"]),
        ("bury", ["bury 2D,bury 3D,bury 4D,leave"]),
    ],
)
def test_what_the_page_would_never_send_is_turned_down(client, name, choices):
    assert choose(client, name, *choices).status_code == 400
    assert finished(client) == set()


def test_progress_is_kept_through_signing_up(client):
    finish_the_first(client)
    sign_up(client)
    assert list(Member.objects.get().finished_lessons.values_list("name", flat=True)) == ["trick"]


def test_the_first_match_is_against_easy_bots_and_its_guest_keeps_the_progress(client):
    finish_the_first(client)
    assert 'name="bot_level" value="easy"' in client.get("/learn/choose-trumps/").text
    become_guest(client)
    assert Table.objects.get().bot_level == "easy"
    assert finished(client) == {"trick"}
    sign_up(client)
    assert FinishedLesson.objects.get().member == Member.objects.get()


def test_a_guest_who_logs_in_brings_the_progress_along(client):
    member = Member.objects.create_user("İpek", password=PASSWORD)
    become_guest(client)
    finish_the_first(client)
    log_in(client, "İpek")
    assert member.finished_lessons.count() == 1


def test_progress_is_in_the_download_and_goes_with_the_account(client, member):
    finish_the_first(client)
    finish_the_first(client)
    assert json.loads(download(client))["finished_lessons"] == [{"name": "trick"}]
    departure.delete_account(member)
    assert not FinishedLesson.objects.exists()


def test_home_offers_the_next_of_the_first_steps_until_they_are_taken(client, member):
    def offered():
        return Document(client.get("/")).all("href", **{"data-action": "learn"})

    assert offered() == ["/learn/trick/"]
    finish_the_first(client)
    assert offered() == ["/learn/follow-suit/"]
    actions.finish(member, [lesson.name for lesson in CHAPTERS[0].lessons])
    assert offered() == []


def test_one_who_has_played_is_offered_no_lessons(client, member):
    running_table([member])
    assert 'data-action="learn"' not in client.get("/").text
