import csv
import io
import json
import re
from datetime import datetime

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from accounts.models import Member, StaffAction
from game.matches.models import Match, Player
from game.moderation.models import Report
from game.sockets import updates
from game.tables.actions import departure
from game.tables.models import Seat, Table
from game.tournaments.actions import rounds
from game.tournaments.models import Entrant, Round, Tournament
from tests.support.pages import download, words
from tests.support.tournaments import (
    finished_tournament,
    new_tournament,
    play_out,
    play_round,
    running_matches,
    started_tournament,
)
from tests.support.watching import told

FORM = {"name": "Cuma akşamı", "mode": "ihaleli", "rounds": 2, "deals": 3}
PAGES = ("", "tv/", "print/", "rounds/1/", "rounds/1/?deal=2", "standings.json", "standings.csv")
OF_A_MATCH = ("", "record/", "replay/", "review/", "retry/", "challenge/", "challenge.png")

pytestmark = pytest.mark.usefixtures("clock")


def client_of(member):
    client = Client()
    if member:
        client.force_login(member)
    return client


def test_the_public_routes_run_an_evening(client, member):
    path = client.post("/tournaments/new/", FORM).url
    assert re.fullmatch(r"/tournaments/\w+/", path)
    assert Tournament.objects.get().options == {}, "a switch that was never shown stays as usual"
    visitors = [Client() for _ in range(3)]
    for visitor in visitors:
        assert visitor.post(f"{path}join/").url == path
        assert visitor.get(f"{path}table/").url == path
    assert client.post(f"{path}start/").url == path

    match = Match.objects.get()
    assert {each.get(f"{path}table/").url for each in visitors} == {match.table.get_absolute_url()}
    play_round(Tournament.objects.get())
    standings = Client().get(f"{path}standings.json").json()
    record = client.get(f"/matches/{match.code}/record/").json()
    assert standings["rounds"] == [[{"match": match.code, "seats": record["names"], "over": True}]]
    totals = {n: total for n, total in zip(record["names"], record["totals"], strict=True) if n}
    assert {line["name"]: line["points"] for line in standings["standings"]} == totals
    assert datetime.fromisoformat(record["date"]) == Match.objects.get().finished_at


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ({"places": 2}, "at least 3 players"),
        ({"places": 4, "same_cards": "on"}, "two tables, and so at least 5 players"),
        ({"fixed_pairs": "on"}, "played in pairs"),
        ({"rounds": 13}, "12"),
        ({"starts_at": "0001-01-01T00:00"}, "within a year"),
        ({"starts_at": "2030-01-01T02:59"}, "That time has passed"),
        ({"blind": "on"}, "rule of another game"),
        ({"name": "Cuma akşamı siktir"}, "offends nobody"),
    ],
)
def test_a_form_that_cannot_work_says_why_and_keeps_what_was_typed(
    client, member, moderator, wrong, why
):
    page = client.post("/tournaments/new/", FORM | wrong, headers={"accept-language": "en"})
    assert why in words(page)
    assert 'value="Cuma akşamı' in page.text
    assert not Tournament.objects.exists()


def test_the_settings_come_back_as_they_were_chosen(client, member):
    chosen = FORM | {"rules_shown": "True", "clock": "fast", "starts_at": "2030-01-04T20:30"}
    form = client.get(client.post("/tournaments/new/", chosen).url + "settings/").context["form"]
    shown = [form[name].value() for name in ("break_trumps", "clock", "rounds", "deals")]
    assert shown == [False, "fast", 2, 3]
    assert 'value="2030-01-04T20:30"' in str(form["starts_at"])


def test_only_members_organise_and_only_the_organiser_manages(new_member, members):
    path = new_tournament(new_member(), members).get_absolute_url()
    guest = Client()
    guest.post(f"{path}join/")
    assert guest.post("/tournaments/new/", FORM).url.startswith("/accounts/signup/")
    for button in ("start", "hold", "end", "remove", "replace", "hand-over", "take-back"):
        guest.post(f"{path}{button}/", {"entrant": Entrant.objects.first().pk})
    refused = [guest.get(f"{path}{page}/") for page in ("players", "settings")]
    assert {page.url for page in (*refused, guest.post(f"{path}tell/"))} == {path}
    assert Tournament.objects.get().version == 5


def test_a_full_tournament_makes_no_guest(member, members):
    path = new_tournament(member, members, places=4).get_absolute_url()
    assert Client().post(f"{path}join/").url == path
    assert not Member.objects.filter(is_guest=True).exists()


def test_a_player_is_called_and_led_to_their_table_until_they_have_come(client, member, members):
    tournament = new_tournament(members[0], [member, *members])
    topics = f"tournament:{tournament.code}", f"seat:{tournament.code}"
    version, seat = (told(topic, member) for topic in topics)
    rounds.start(tournament.pk, members[0])
    own = Seat.objects.get(member=member).table
    client.get(Table.objects.exclude(pk=own.pk).get().get_absolute_url())
    assert seat == told("seat:another", member) == ""
    assert [told(each, member) for each in topics] == [
        str(int(version) + 1),
        own.get_absolute_url(),
    ]
    assert "open-alert" in client.get("/inbox/latest/").text

    assert "open-alert" not in client.get(own.get_absolute_url()).text
    assert "open-alert" not in client.get("/inbox/latest/").text
    assert told(topics[1], member) == ""


def test_a_call_leads_to_the_seat_and_once_that_is_lost_to_the_standings(members):
    tournament = started_tournament(members[0], members)
    departure.vacate_seat(members[2])
    for member, page in ((members[1], Table.objects.get()), (members[2], tournament)):
        answer = reverse("open_notice", args=[member.notices.get().pk])
        led_to = client_of(member).post(answer, follow=True).request["PATH_INFO"]
        assert led_to == page.get_absolute_url()


def test_between_rounds_a_player_sees_their_next_partner(client, member, members):
    tournament = started_tournament(members[0], [member, *members], mode="ihaleli-partners")
    play_round(tournament)
    rounds.see_to_all()
    shown = client.get(tournament.get_absolute_url()).context["next"]
    rounds.start(tournament.pk, members[0])
    own = Seat.objects.get(member=member)
    partner = own.table.seats.get(position=(own.position + 2) % 4).member
    assert shown["partner"] == partner.username if partner else shown["partner"].startswith("Bot ")


def test_a_line_that_is_refused_is_not_lost(client, member):
    path = new_tournament(member).get_absolute_url()
    assert f'value="{"ç" * 201}"' in client.post(f"{path}tell/", {"text": "ç" * 201}).text


def test_a_name_stays_text_and_can_be_reported(client, member, members):
    tournament = finished_tournament(members[0], members, name='<b>"Çay"</b>')
    path = tournament.get_absolute_url()
    for page in ("", "tv/", "print/", "rounds/1/"):
        assert '<b>"Çay' not in client.get(path + page).text
    client.post(f"{path}report/")
    report = Report.objects.get()
    assert (report.subject, report.title, report.title_url) == (members[0], tournament.name, path)


def test_only_staff_remove_a_name_and_that_is_logged_once(client, member, members, moderator):
    tournament = new_tournament(members[0])
    path = f"{tournament.get_absolute_url()}remove-name/"
    assert client.post(path).status_code == 403
    staff = client_of(moderator)
    for _ in range(2):
        assert tournament.name not in staff.post(path, follow=True).text
    assert StaffAction.objects.get(staff=moderator).member == members[0]
    assert tournament.get_absolute_url() in staff.get(reverse("staff:log")).text


def test_the_csv_opens_in_turkish_excel(client, member, django_user_model):
    names = ("Çağrı", "İpek", "Nisan23", "DOĞRU", "Mar-5")
    players = [django_user_model.objects.create_user(name) for name in names]
    tournament = finished_tournament(member, players, same_cards=True)
    content = client.get(f"{tournament.get_absolute_url()}standings.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    _, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";")
    assert {row[1] for row in rows} == {"Çağrı", "İpek", "'Nisan23", "'DOĞRU", "'Mar-5"}
    assert {row[2] for row in rows} <= {"0,0", "50,0", "100,0"}
    assert sorted(int(row[3]) for row in rows) == sorted(p.points for p in Player.objects.all())


def test_the_picture_comes_with_the_podium(client, member, members):
    tournament = started_tournament(member, members, round_count=1)
    path = tournament.get_absolute_url()
    assert client.get(f"{path}podium.png").status_code == 404
    assert client.get(f"{path}qr.svg")["Content-Type"] == "image/svg+xml"
    play_round(tournament)
    assert Image.open(io.BytesIO(client.get(f"{path}podium.png").content)).size == (1200, 630)
    assert '<li data-rank="1">' in client.get(path).text


def test_a_members_history_and_download_have_their_results(client, member, members):
    tournament = finished_tournament(member, [member, *members[:2]])
    points = Player.objects.get(member=member).points
    history = "".join(client.get(member.get_absolute_url()).text.split())
    assert f"<td>{points}<".replace("-", "−") in history
    assert tournament.name in words(client.get("/tournaments/"))
    data = json.loads(download(client))
    assert [each["name"] for each in data["tournaments_organised"]] == [tournament.name]
    assert [each["points"] for each in data["tournaments_joined"]] == [points]


def test_the_page_costs_the_same_queries_for_any_field(
    client, member, new_member, django_assert_max_num_queries
):
    tournament = started_tournament(member, [member, *(new_member() for _ in range(19))])
    client.get(path := tournament.get_absolute_url())
    with django_assert_max_num_queries(18):
        client.get(path)


def test_a_called_player_opens_their_table_with_few_queries(
    client, member, new_member, django_assert_num_queries
):
    started_tournament(member, [member, *(new_member() for _ in range(3))])
    path = member.seat.table.get_absolute_url()
    with django_assert_num_queries(11):
        client.get(path)
    assert not member.notices.exists()


def test_nothing_shows_a_card_a_secret_or_a_result_of_a_round_under_way(new_member, moderator):
    organiser, outsider, players = moderator, new_member(), [new_member() for _ in range(8)]
    tournament = started_tournament(organiser, players, same_cards=True, deal_count=3)
    quick, slow = running_matches(tournament)
    play_out(quick)
    rounds.keep_score(tournament.pk)
    deals, path = Round.objects.get().deals, tournament.get_absolute_url()
    finisher, thinker = (match.players.first().member for match in (quick, slow))
    pages = [path + page for page in (*PAGES, "players/", "table/")]
    for match in (quick, slow):
        pages += [match.table.get_absolute_url()]
        pages += [f"/matches/{match.code}/{page}" for page in OF_A_MATCH]
        pages += [reverse("staff:table", args=[match.table.code])]

    def cards_in(text):
        return set(re.findall(r'(?:"|&quot;|\\u0022)(?:play )?([2-9TJQKA][SHDC])\b', text))

    def seen_by(viewer, match=None):
        """Every page and frame, but for those of the viewer's own table if it is given."""
        client, own = client_of(viewer), match and match.table.get_absolute_url()
        texts = [client.get(page, follow=True) for page in pages]
        texts = [page.text for page in texts if page.request["PATH_INFO"] != own]
        if viewer:
            others = [each.table.code for each in (quick, slow) if each != match]
            texts += [f for code in others for f in updates.snapshot(code).frames_for(viewer.pk)]
            texts += [download(client)]
        return " ".join(texts)

    viewers = [
        (None, None),
        (outsider, None),
        (organiser, None),
        (finisher, quick),
        (thinker, slow),
    ]
    for viewer, own_match in viewers:
        assert cards_in(seen_by(viewer, own_match)) == set()
        everything = seen_by(viewer)
        assert not any(secret in everything for secret in deals.secrets)
        assert all(commitment in everything for commitment in deals.commitments)
    hand = slow.state.match.deal.hands[slow.players.first().seat]
    assert cards_in(seen_by(thinker)) == set(map(str, hand))
    early = Client().get(f"{path}standings.json").json()["standings"]
    assert {line["points"] for line in early} == {0}
    assert "results" not in Client().get(f"{path}rounds/1/").context

    play_round(tournament)
    afterwards = seen_by(outsider)
    assert len(cards_in(afterwards)) == 52
    assert all(secret in afterwards for secret in deals.secrets)


@pytest.mark.parametrize("mode", ["gommeli", "kozmaca-partners"])
def test_each_deal_shows_what_every_table_made_of_it(client, member, members, mode):
    players = [member, *members]
    tournament = finished_tournament(member, players, same_cards=True, deal_count=3, mode=mode)
    page = client.get(f"{tournament.get_absolute_url()}rounds/1/?deal=2")
    matches = list(Match.objects.order_by("pk"))
    assert len({match.result.record.deals[1].hands for match in matches}) == 1
    for match, shown in zip(matches, page.context["comparison"], strict=True):
        assert f"/matches/{match.code}/replay/#deal=2" in page.text
        before, after = match.result.running_totals[:2]
        assert shown["sides"][0]["points"] == after[0] - before[0]
    assert sum(shown["sides"][0]["percent"] for shown in page.context["comparison"]) == 100
