"""Bot accounts at tables, and what befalls them with their owner."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actions import guests, members
from accounts.models import BotAccount, Member
from accounts.models.bot_accounts import digest_of
from game.bot_accounts import actions as bot_accounts
from game.bot_accounts.consumers import TokenLogin, holder_of
from game.chat import actions as chat
from game.engine.live.commands import AddSalt
from game.matches.actions import play
from game.moderation.actions import verdicts
from game.sockets import logins
from game.tables.actions import departure, matchmaking, rematch, seating
from game.tables.models import Kind, Seat, Status
from tests.support.tables import fresh, play_deal, refused, sitters, waiting_table


@pytest.fixture
def owner(new_member, clock):
    return new_member()


@pytest.fixture
def token(owner):
    return bot_accounts.create(owner, "Şahin")[1]


@pytest.fixture
def bot(token):
    members.note_online([BotAccount.objects.get().pk])
    return BotAccount.objects.get().member


@pytest.fixture
def host(new_member):
    return new_member()


def table_with_the_bot(*people, **settings):
    table = waiting_table(people, **settings)
    bot_accounts.invite(table.pk, people[0], "Şahin")
    return fresh(table)


def started(table):
    seating.start(table.pk, table.host, table.version)
    table = fresh(table)
    for seat in table.seats.of_members():
        play.submit(table.match_id, AddSalt(seat.position, "0" * 32))
    return table


@pytest.mark.parametrize("typed", ["Bot-Şahin", " sahin ", "BOT ŞAHİN", "bot_SAHIN"])
def test_a_host_invites_it_by_name_however_typed(bot, typed):
    guest = guests.create()
    table = waiting_table([guest])
    for _ in range(2):  # a double tap
        bot_accounts.invite(table.pk, guest, typed)
    assert sitters(table) == [guest, bot, None, None]


def test_only_the_host_of_a_waiting_table_without_gold_invites(bot, new_member):
    host, other = new_member(), new_member()
    table = waiting_table([host, other])
    with refused("not_host"):
        bot_accounts.invite(table.pk, other, "Şahin")
    with refused("no_such_program"):
        bot_accounts.invite(table.pk, host, other.username)
    with refused("already_started"):
        bot_accounts.invite(started(table).pk, host, "Şahin")
    with refused("program_no_gold"):
        table_with_the_bot(new_member(), stake=100)
    with refused("table_full"):
        table_with_the_bot(*(new_member() for _ in range(3)), mode="gommeli")
    assert not Seat.objects.filter(member=bot).exists()


def test_it_is_busy_until_its_match_is_over(bot, host, new_member):
    first = started(table_with_the_bot(host, length=1))
    second = waiting_table([new_member()])
    with refused("program_busy"):
        bot_accounts.invite(second.pk, second.host, "Şahin")
    play_deal(first)
    bot_accounts.invite(second.pk, second.host, "Şahin")
    assert sitters(second)[1] == bot


def test_a_block_on_or_by_its_owner_keeps_it_away(bot, owner, host):
    table = waiting_table([host])
    for blocker, other in ((host, owner), (owner, host), (host, bot)):
        chat.set_block(blocker, other.username, "block")
        with refused("program_unavailable"):
            bot_accounts.invite(table.pk, host, "Şahin")
        chat.set_block(blocker, other.username, None)


def test_a_public_table_does_not_start_with_one_that_is_not_running(token, new_member, clock):
    clock.silent.add(bot := BotAccount.objects.get().member)
    table = table_with_the_bot(new_member(), new_member(), mode="gommeli", kind=Kind.PUBLIC)
    clock.run(4)
    assert (fresh(table).status, Seat.objects.get(member=bot).absent) == (Status.WAITING, True)
    clock.silent.clear()
    clock.run(2)
    assert fresh(table).status == Status.PLAYING


def test_it_is_never_host_and_keeps_no_table_open(bot, host):
    table = table_with_the_bot(host)
    Seat.objects.filter(member=host).update(seen_at=timezone.now() - 2 * matchmaking.HOST_KEPT)
    matchmaking.tidy(table.pk)
    assert fresh(table).host == host
    assert not matchmaking.tables_to_tidy().exists()
    seating.stand_up(table.pk, host)
    assert (fresh(table).status, Seat.objects.count()) == (Status.CLOSED, 0)


def test_it_stays_for_a_rematch_without_being_asked(bot, host):
    table = started(table_with_the_bot(host, length=1))
    play_deal(table)
    rematch.accept(table.pk, host)
    assert (fresh(table).status, sitters(table)[1]) == (Status.PLAYING, bot)


def test_its_table_is_not_merged_with_another(bot, host, new_member):
    own = table_with_the_bot(host, kind=Kind.PUBLIC)
    other = waiting_table([new_member()], kind=Kind.PUBLIC)
    matchmaking.merge(own.pk, other.pk)
    matchmaking.merge(other.pk, own.pk)
    assert sitters(own) == [host, bot, None, None]


def test_a_ban_on_its_owner_stops_it_while_it_lasts(
    bot, token, owner, host, moderator, clock, django_capture_on_commit_callbacks
):
    table, login = table_with_the_bot(host), TokenLogin(digest_of(token))
    with django_capture_on_commit_callbacks(execute=True):
        verdicts.sanction(moderator, owner, "ban", "Hile", timedelta(hours=1))
    assert (sitters(table)[1], logins.ended([login])) == (None, {login})
    with refused("banned"):
        holder_of(login.digest)
    with refused("program_unavailable"):
        bot_accounts.invite(table.pk, host, "Şahin")
    clock.jump(3601)
    assert (holder_of(login.digest).member, logins.ended([login])) == (bot, set())


def test_it_keeps_its_label_when_staff_take_its_name_away(bot, owner, moderator):
    verdicts.sanction(moderator, bot, "rename", "Kaba", None)
    assert bot.username.startswith("Bot-Oyuncu")
    assert BotAccount.objects.named(bot.username).get().member == bot
    with refused("program_name_taken"):
        bot_accounts.create(owner, "Şahin")


def test_it_goes_with_its_owner_even_from_a_match(bot, owner, host):
    table = started(table_with_the_bot(host))
    departure.delete_account(owner)
    assert list(Member.objects.all()) == [host]
    assert fresh(table).match.players.get(seat=1).name == ""


def test_it_has_no_gold_and_is_not_counted_as_online(bot):
    assert not hasattr(bot, "wallet")
    assert (bot.is_online, Member.objects.online().count()) == (True, 0)
