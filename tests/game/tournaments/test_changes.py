"""What an organiser, the staff or a login changes, and who hears of it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actions import guests
from game.chat import actions as chat
from game.chat import sayings
from game.chat.models import ChatLine
from game.inbox.models import Notice
from game.moderation.actions import verdicts
from game.tables.models import Seat, Table
from game.tournaments.actions import entrants, organising, rounds
from game.tournaments.models import Entrant, Tournament
from tests.support.pages import words
from tests.support.tournaments import board_of, new_tournament, play_round, started_tournament

FORM = {"name": "Cuma akşamı", "mode": "ihaleli", "rounds": 2, "deals": 3}


def key(member):
    return Entrant.objects.get(member=member).pk


@pytest.fixture
def call_to(browser_of):
    """What shows on whatever page they have open."""
    return lambda member: words(browser_of(member).get("/inbox/latest/"))


def missed_by(member, tournament):
    lines = board_of(tournament).lines
    return next(line.standing.missed for line in lines if line.name == member.username)


@pytest.mark.parametrize("round_count", [1, 2])
def test_a_plain_removal_costs_nothing_that_taking_back_does_not_undo(
    press, call_to, organiser, members, round_count
):
    tournament, player = started_tournament(organiser, members, round_count=round_count), members[0]
    press(organiser, tournament, "remove", entrant=key(player))
    assert "been taken out" in call_to(player)
    press(organiser, tournament, "take-back", entrant=key(player))
    assert ("taken back" in call_to(player), "taken out" in call_to(player)) == (
        True,
        False,
    )
    play_round(tournament)
    assert (missed_by(player, tournament), len(board_of(tournament).playing)) == (0, 4)


def test_a_removal_at_once_says_its_cost_and_that_the_player_did_not_leave(
    browser_of, press, call_to, organiser, members
):
    tournament, player = started_tournament(organiser, members), members[0]
    path = tournament.get_absolute_url()
    assert "That round stays missed" in words(browser_of(organiser).get(f"{path}players/"))
    press(organiser, tournament, "remove", entrant=key(player), now="")
    table = Table.objects.get()
    assert (table.barred.get(), Seat.objects.filter(member=player).count()) == (player, 0)
    assert table.lines.filter(text=sayings.TAKEN_OUT).count() == 1
    assert "has begun" not in call_to(player)
    assert "been taken out" in words(browser_of(player).get(f"{path}table/", follow=True))
    play_round(tournament)
    assert missed_by(player, tournament) == 1
    sheet = words(browser_of(player).get(f"/matches/{table.match.code}/"))
    assert ("Removed by the organiser" in sheet, "Left" in sheet) == (True, False)


def test_a_substitute_the_one_replaced_and_a_new_organiser_are_told(
    press, call_to, organiser, members
):
    substitute, going, heir, _ = members
    tournament = started_tournament(organiser, members[1:])
    play_round(tournament)
    entrants.join(tournament.pk, substitute)
    press(organiser, tournament, "replace", entrant=key(going), other=key(substitute))
    press(organiser, tournament, "hand-over", entrant=key(heir))
    assert "your place to a substitute" in call_to(going)
    assert "another's place and points" in call_to(substitute)
    assert "now the organiser" in call_to(heir)


def test_ending_it_now_tells_every_table_and_player(press, call_to, organiser, members):
    tournament = started_tournament(organiser, members, mode="gommeli")
    entrants.withdraw(tournament.pk, members[0])
    press(organiser, tournament, "end")
    lines = ChatLine.objects.filter(text=sayings.TOURNAMENT_ENDED)
    assert sorted(line.table_id for line in lines) == sorted(t.pk for t in Table.objects.all())
    assert all("This round does not count" in call_to(member) for member in members)


def test_a_new_date_and_calling_it_off_are_told(browser_of, press, organiser, members):
    tournament = new_tournament(organiser, [organiser, members[0]])
    press(organiser, tournament, "settings", **FORM)
    assert not Notice.objects.exists()
    press(organiser, tournament, "settings", **FORM, starts_at="2030-01-04T20:30")
    press(organiser, tournament, "end")
    inbox = words(browser_of(members[0]).get("/inbox/"))
    assert ("new date or time" in inbox, "called off" in inbox) == (True, True)
    assert not organiser.notices.exists()


def test_after_this_round_can_be_undone_and_is_not_copied(press, call_to, organiser, members):
    tournament = started_tournament(organiser, members, round_count=5)
    assert "Round 1 of 1" in words(press(organiser, tournament, "end", after_round=""))
    assert "end with round 1" in call_to(members[0])
    assert "Round 1 of 5" in words(press(organiser, tournament, "play-on"))
    assert "end with round 5" in call_to(members[0])
    press(organiser, tournament, "end", after_round="")
    play_round(tournament)
    press(organiser, tournament, "again")
    copied = Tournament.objects.open().get()
    assert (copied.round_count, copied.last_round) == (5, 5)


def test_a_date_that_has_passed_can_be_kept_but_not_chosen(press, organiser, clock):
    """The clock starts on 1 January 2030, at 03:00 in Istanbul."""
    tournament = new_tournament(organiser)
    clock.jump(30)
    for typed, is_refused in (("03:00", False), ("03:00", False), ("03:01", True)):
        page = press(organiser, tournament, "settings", **FORM, starts_at=f"2030-01-01T{typed}")
        assert ("That time has passed" in words(page)) == is_refused
        clock.jump(600)


@pytest.mark.parametrize("why", ["Only the organiser can", "This tournament has ended"])
def test_an_organisers_stale_pages_lead_to_the_tournament(
    browser_of, press, organiser, members, why
):
    tournament = new_tournament(organiser, members)
    if "ended" in why:
        organising.end(tournament.pk, organiser)
    else:
        organising.hand_over(tournament.pk, organiser, key(members[0]))
    path = tournament.get_absolute_url()
    pages = [browser_of(organiser).get(path + at, follow=True) for at in ("players/", "settings/")]
    buttons = ("remove", "take-back", "replace", "tell", "settings", "play-on")
    pages += [press(organiser, tournament, b, entrant=key(members[1]), text="Çay") for b in buttons]
    for page in pages:
        told = [str(message) for message in page.context["messages"]]
        assert (page.request["PATH_INFO"], [why in each for each in told]) == (path, [True])


def test_a_line_that_staff_delete_goes_everywhere_and_comes_back_everywhere(
    browser_of, organiser, members, moderator, django_capture_on_commit_callbacks
):
    tournament = started_tournament(organiser, members, mode="gommeli")
    organising.tell_all(tournament.pk, organiser, "Kaba söz")
    path, said = tournament.get_absolute_url(), ChatLine.objects.filter(member=organiser)

    def shown():
        pages = ["Kaba söz" in browser_of(None).get(path + page).text for page in ("", "tv/")]
        return pages + [not line.deleted for line in said.all()]

    version = board_of(tournament).tournament.version
    with django_capture_on_commit_callbacks(execute=True):
        verdicts.delete_line(moderator, said.first(), "Test")
    assert shown() == [False] * 4
    assert board_of(tournament).tournament.version > version
    with django_capture_on_commit_callbacks(execute=True):
        verdicts.restore_line(moderator, said.last())
    assert shown() == [True] * 4


def test_a_later_line_shows_whatever_becomes_of_an_earlier(
    browser_of, organiser, members, moderator, django_capture_on_commit_callbacks, clock
):
    tournament = started_tournament(organiser, members)
    for text in ("Bir", "İki", "Çaylar geldi"):
        organising.tell_all(tournament.pk, organiser, text)
        clock.jump(1)
        if earlier := {"Bir": "Bir", "Çaylar geldi": "İki"}.get(text):
            with django_capture_on_commit_callbacks(execute=True):
                verdicts.delete_line(moderator, organiser.lines.get(text=earlier), "Test")
    assert "Çaylar geldi" in browser_of(None).get(tournament.get_absolute_url()).text


@pytest.fixture
def as_guest(browser_of, organiser, members):
    """A guest's browser, after the first of two rounds."""
    guest = guests.create()
    tournament = started_tournament(organiser, [guest, *members[1:]])
    play_round(tournament)
    return browser_of(guest), tournament


def log_in(browser, member):
    member.set_password("Gizli-parola-1")
    member.email = "oyuncu@example.com"
    member.save()
    member.emailaddress_set.create(email=member.email, verified=True, primary=True)
    browser.post("/accounts/login/", {"login": member.username, "password": "Gizli-parola-1"})


def test_a_guest_who_logs_in_plays_on_under_their_name(as_guest, organiser, members):
    browser, tournament = as_guest
    log_in(browser, members[0])
    rounds.start(tournament.pk, organiser)
    assert {seat.member for seat in tournament.seats_in_play()} == {*members}
    assert missed_by(members[0], tournament) == 0


@pytest.mark.parametrize("how", ["is in already", "is blocked", "logs out"])
def test_a_guest_who_cannot_go_on_is_withdrawn(as_guest, organiser, members, how):
    browser, tournament = as_guest
    chat.set_block(organiser, members[0].username, "block")
    if how == "logs out":
        browser.post("/accounts/logout/")
    else:
        log_in(browser, members[0] if how == "is blocked" else members[1])
    assert [entrant.member for entrant in board_of(tournament).playing] == members[1:]


def test_an_evening_under_way_passes_from_a_banned_organiser_to_a_player_who_is_not(
    press, organiser, members, moderator
):
    tournament = started_tournament(organiser, members)
    verdicts.sanction(moderator, members[0], "ban", "Test", timedelta(hours=1))
    verdicts.sanction(moderator, members[1], "ban", "Test", None)
    page = press(organiser, tournament, "hand-over", entrant=key(members[0]))
    assert "cannot take over" in words(page)
    verdicts.sanction(moderator, organiser, "ban", "Test", timedelta(hours=1))
    board = board_of(tournament)
    assert board.tournament.organiser == members[2]
    assert [entrant.member for entrant in board.playing] == [members[0], *members[2:]]


def test_an_evening_that_nobody_can_run_ends_with_its_round(organiser, moderator):
    running = started_tournament(organiser, [guests.create() for _ in range(3)])
    later = new_tournament(organiser, starts_at=timezone.now() + timedelta(minutes=5))
    verdicts.sanction(moderator, organiser, "ban", "Test", timedelta(hours=1))
    play_round(running)
    assert (len(board_of(running).counted), Tournament.objects.open().get()) == (1, later)
    verdicts.sanction(moderator, organiser, "ban", "Test", None)
    assert not Tournament.objects.open().exists()
