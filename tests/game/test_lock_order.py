"""Every pair of actions that take more than one lock, on the same members, tables and wallets.

A new action needs one line in one of the scenes. A deadlock takes two rows, so pairs that share
fewer are raced only under `--seed`, which takes minutes and also picks other moments to meet.
"""

import random
import uuid
from contextlib import closing
from copy import copy
from datetime import date
from itertools import combinations, combinations_with_replacement

import pytest
from django.db import connection
from django.utils import timezone
from msgspec.structs import replace

from accounts.actions import former, guests
from accounts.models import Appeal, Member
from game.bot_accounts import actions as bot_accounts
from game.bot_accounts.actions import invite
from game.challenges import actions as challenges
from game.chat import actions as chat
from game.clubs import actions as clubs
from game.daily import actions as daily_actions
from game.engine.live.autoplay import play_on
from game.engine.live.commands import MemberMove
from game.engine.moves import Leave
from game.farming import actions as farming
from game.friends import actions as friends
from game.friends import links
from game.matches.actions import play
from game.matches.clocks import presence, uptime
from game.matches.models import Move
from game.moderation.actions import appeals, names, reports, verdicts
from game.moderation.models import Ground, Report, Verdict
from game.tables.actions import departure, lobby, matchmaking, offers, rematch, seating
from game.tables.models import Kind, Table
from game.tournaments.actions import entrants, organising, rounds
from game.tournaments.models import Tournament
from ledger.actions import wallets
from tests.support import daily
from tests.support.clubs import new_club, past_evening, planned_evening
from tests.support.gold import assert_books_balance, balance
from tests.support.locks import SavedDatabase, interleave, locks_taken
from tests.support.matches import stored_match
from tests.support.rings import reported_ring
from tests.support.tables import finished_table, make_move, next_move, running_table, waiting_table
from tests.support.tournaments import play_round, running_matches, started_tournament

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]

FOR_GOLD = {"kind": Kind.PUBLIC, "stake": 100}


@pytest.fixture
def at_tables(new_member, moderator, clock):
    """One has left a match that is at its last card, and waits at a table that another chose."""
    players = [new_member() for _ in range(4)]
    host, keen, slow, newcomer = (new_member() for _ in range(4))
    ring = reported_ring(players, players[1:])
    ending = running_table(players, kind=Kind.PUBLIC, stake=100, length=1)
    while Move.objects.filter(text__startswith="play").count() < 51:
        play.submit(ending.match_id, next_move(ending))
    last_card = next_move(ending)
    left_seat, other_seat = (last_card.seat + 1) % 4, (last_card.seat + 2) % 4
    leaver, stayer = players[left_seat], players[other_seat]
    Table.objects.update(chosen_by=leaver)
    for speaker, hearer in [(leaver, stayer), (stayer, leaver)]:
        chat.say(ending.pk, speaker, "Çay!")
        reports.report_line(hearer, ending.pk, speaker.lines.get().pk, Ground.ABUSE)
        chat.set_block(hearer, speaker.username, "mute")
    make_move(ending, left_seat, "leave")
    seating.wait_for_seat(ending.pk, newcomer)
    waiting = waiting_table([host, leaver], stake=100, chosen_by=stayer)
    over = finished_table([keen, slow], stake=100, chosen_by=leaver)
    rematch.accept(over.pk, keen)
    with_bots = running_table([new_member()], kind=Kind.PUBLIC)
    bots_host = with_bots.host
    lobby.quick_play(asker := new_member(), "gommeli")
    halves = [waiting_table([new_member(), new_member()], **FOR_GOLD) for _ in range(2)]
    report = Report.objects.get(subject=stayer, line__isnull=False)
    guest, forgotten = guests.create(), guests.create()
    free = waiting_table([guest], chosen_by=leaver)
    program, _ = bot_accounts.create(leaver, "Zeki")
    chat.set_block(leaver, forgotten.username, "block")
    Member.objects.filter(pk=guest.pk).update(wanted_name="Defne")
    Member.objects.filter(pk=forgotten.pk).update(seen_at=timezone.now() - 2 * guests.KEPT_FOR)
    gone = Member.objects.create_user("Giden", "giden@example.com")
    chat.set_block(stayer, gone.username, "block")
    reports.report_member(leaver, gone, Ground.ABUSE)
    ban = verdicts.sanction(moderator, gone, "ban", "Test", None)
    appeals.appeal(gone, ban.pk, "Test")
    departure.delete_account(gone)
    leaver.email, appeal = gone.email, Appeal.objects.select_related("sanction__former").get()

    for friend in (stayer, slow):
        friends.ask(leaver, friend)
    friends.accept(slow, leaver)
    friends.invite(leaver, slow)
    taken = verdicts.sanction(moderator, slow, "rename", "Test", None)
    warning = verdicts.sanction(moderator, program.member, "warn", "Test", None)

    return {
        "last card": lambda: play.submit(ending.match_id, last_card),
        "leave": lambda: play.submit(ending.match_id, MemberMove(other_seat, "", Leave())),
        "cancel": lambda: verdicts.cancel_match(moderator, ending.match, "Test"),
        "delete the leaver": lambda: departure.delete_account(leaver),
        "delete a player": lambda: departure.delete_account(stayer),
        "delete the newcomer": lambda: departure.delete_account(newcomer),
        "ban a player": lambda: verdicts.judge(moderator, report, Verdict.BAN, "Test"),
        "ban the leaver": lambda: verdicts.sanction(moderator, leaver, "ban", "Test", None),
        "rename": lambda: verdicts.sanction(moderator, stayer, "rename", "Test", None),
        "choose a name": lambda: names.choose(copy(slow), "Kibar"),
        "give a name back": lambda: verdicts.lift(moderator, taken),
        "appeal for a program": lambda: appeals.appeal(program.owner, warning.pk, "Test"),
        "come back": lambda: former.take_back(leaver),
        "answer an appeal": lambda: appeals.answer(moderator, appeal, "Test", granted=True),
        "report": lambda: reports.report_member(leaver, stayer, Ground.CHEATING),
        "block": lambda: chat.set_block(stayer, leaver.username, "block"),
        "ask to be friends": lambda: friends.ask(stayer, leaver),
        "invite": lambda: friends.invite(slow, leaver),
        "take an invitation": lambda: friends.accept_invitation(keen, waiting.code),
        "follow a friend's link": lambda: links.follow(keen, links.link_of(leaver)),
        "replace a friend's link": lambda: links.replace(leaver),
        "part": lambda: friends.remove(slow, leaver),
        "set a ring right": lambda: farming.remedy(moderator, ring, players[:2], "Test"),
        "take off the boards": lambda: farming.set_off_boards(moderator, leaver, "Test", off=True),
        "claim": lambda: wallets.claim_daily(leaver),
        "adjust": lambda: verdicts.adjust_wallet(moderator, stayer, 5, "Test", uuid.uuid4()),
        "sit": lambda: lobby.join(waiting.pk, newcomer),
        "change tables": lambda: lobby.join(waiting.pk, slow),
        "quick play": lambda: lobby.quick_play(newcomer, "ihaleli"),
        "take a bot's seat": lambda: lobby.join(with_bots.pk, newcomer),
        "leave the bots": lambda: departure.vacate_seat(bots_host),
        "wait for a seat": lambda: seating.wait_for_seat(with_bots.pk, newcomer),
        "quick play for gold": lambda: lobby.quick_play(slow, "ihaleli", 100),
        "merge": lambda: matchmaking.merge(halves[1].pk, halves[0].pk),
        "go over": lambda: offers.take(halves[0].pk, halves[1].host),
        "go over the other way": lambda: offers.take(halves[1].pk, halves[0].host),
        "go over to a match": lambda: offers.take(with_bots.pk, asker),
        "go solo": lambda: lobby.go_solo(waiting, leaver),
        "remove": lambda: seating.clear_seat(waiting.pk, host, 1, waiting.version),
        "start": lambda: seating.start(waiting.pk, host, waiting.version),
        "rematch": lambda: rematch.accept(over.pk, slow),
        "sign up": lambda: guests.make_member(guest.pk),
        "keep a guest's seat": lambda: seating.keep_seat(guest),
        "start as a guest": lambda: seating.start(free.pk, guest, free.version),
        "invite a program": lambda: invite(free.pk, guest, "Zeki"),
        "make a program": lambda: bot_accounts.create(leaver, "Çaylak"),
        "revoke a token": lambda: bot_accounts.revoke_token(program),
        "purge guests": departure.purge,
        "start afresh": uptime.start_afresh,
    }


def finishing(match):
    """The action that commits the rest of the match, unless another has changed it."""
    rest = play_on(match.state, lambda state, seat: daily.first_legal(state.deal_view(seat)))
    return lambda: play.commit(copy(match), rest, timezone.now())


@pytest.fixture
def at_evenings(new_member, moderator, clock):
    """A club's evening is between rounds. Its manager and a player have gone on to another."""
    manager, regular, soloist, busy, third, newcomer = (new_member() for _ in range(6))
    offered = stored_match([busy], kind=Kind.PRACTICE, length=1)
    today, yesterday = daily.daily_match(), daily.daily_match(day=date(2029, 12, 31))
    for each in (regular, busy):
        daily.finish_with(each, today, 10)
    daily.expert_makes(today, 10)
    club = new_club(manager, [regular, busy])
    past, resting = past_evening(club, [regular]), planned_evening(club, round_count=2)
    for each in (manager, regular, soloist, busy):
        entrants.join(resting.pk, each)
    rounds.start(resting.pk, manager)
    play_round(resting)
    running = started_tournament(manager, [manager, busy, third], mode="gommeli")
    entered = running.entrants.get(member=busy).pk
    daily_actions.play(soloist, yesterday)
    draft = Tournament(name="Yeni", round_count=1, deal_count=1)
    entrants.join(resting.pk, guest := guests.create())
    organising.tell_all(running.pk, manager, "Çay?")
    line = manager.lines.get()
    put_down = lobby.practise(loner := new_member(), "ihaleli")
    forgotten = lobby.practise(loner, "kozmaca").match
    forgotten.set_state(replace(forgotten.state, unwatched_since=0))
    forgotten.save()

    return {
        "last card": finishing(*running_matches(running)),
        "delete the leaver": lambda: departure.delete_account(manager),
        "delete a player": lambda: departure.delete_account(regular),
        "ban a player": lambda: verdicts.sanction(moderator, busy, "ban", "Test", None),
        "ban the manager": lambda: verdicts.sanction(moderator, manager, "ban", "Test", None),
        "log in as a player": lambda: guests.log_in_as(guest, third),
        "delete the organiser's line": lambda: verdicts.delete_line(moderator, line, "Test"),
        "start a round": lambda: rounds.start(resting.pk, manager),
        "enter": lambda: entrants.join(resting.pk, newcomer),
        "remove an entrant": lambda: entrants.remove(running.pk, manager, entered),
        "tell all tables": lambda: organising.tell_all(running.pk, manager, "Çay!"),
        "hand an evening over": lambda: organising.hand_over(running.pk, manager, entered),
        "end an evening": lambda: organising.end(running.pk, manager),
        "list an evening": lambda: organising.set_listed(running.pk, manager, is_listed=True),
        "list a club": lambda: clubs.change_settings(club.pk, manager, "Lokal", True, True),
        "join a club": lambda: clubs.join(club.pk, soloist),
        "plan an evening": lambda: clubs.plan(club.pk, manager, draft),
        "again next week": lambda: clubs.again_next_week(past, manager),
        "count an evening": lambda: clubs.take_in(club.pk, manager, running),
        "hand a club over": lambda: clubs.hand_over(club.pk, manager, regular),
        "close a club": lambda: clubs.close(club.pk, manager),
        "take up a challenge": lambda: challenges.take_up(regular, offered),
        "go back to a solo match": lambda: lobby.join(put_down.pk, loner),
        "drop a solo match": lambda: presence.cancel_if_void(forgotten.pk),
        "begin a daily match": lambda: daily_actions.play(soloist, today),
        "finish a daily match": finishing(daily.begin(newcomer, today)),
        "add up the week": daily_actions.tally,
    }


def crossings(own, other):
    """After which of its own locks an action has yet to take one that the other takes earlier."""
    firsts = list(dict.fromkeys(own))
    return {
        own.index(held) + 1
        for held, wanted in combinations(firsts, 2)
        if {held, wanted} <= set(other) and other.index(wanted) < other.index(held)
    }


@pytest.mark.parametrize("scene", ["at_tables", "at_evenings"])
def test_no_two_actions_deadlock_or_fail(scene, request, caplog):
    actions = request.getfixturevalue(scene)
    seed = request.config.getoption("--seed")
    rng, database, locks, rows = random.Random(str(seed)), SavedDatabase(), {}, {}
    for name, action in actions.items():
        locks[name] = locks_taken(action)  # Alone, none is refused.
        rows[name] = database.rows_touched()
        database.restore()

    races = []
    for pair in combinations_with_replacement(actions, 2):
        first, second = rng.sample(pair, 2)
        if not seed and len(rows[first] & rows[second]) < 2:
            continue
        risky = {(a, at, b) for a, b in (pair, pair[::-1]) for at in crossings(locks[a], locks[b])}
        races += sorted(risky) or [(first, rng.randint(1, len(locks[first])), second)]
    assert {"last card", "delete the leaver"} in [{first, second} for first, _, second in races]
    failures = []
    for first, at, second in races:
        try:
            interleave(actions[first], at, actions[second])
            assert_books_balance()
        except Exception as error:
            failures.append(f"{second!r} after lock {at} of {first!r}: {error!r}")
        database.restore()
    assert failures == []
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


def test_a_stalled_process_loses_its_locks_before_those_who_wait_give_up(member, request):
    as_the_site = connection.copy("stalled")
    del as_the_site.settings_dict["OPTIONS"]["options"]  # the tests' own
    request.addfinalizer(as_the_site.close_pool)
    with closing(as_the_site):
        as_the_site.ensure_connection()
        stalled = as_the_site.connection
        stalled.execute("BEGIN")
        assert stalled.execute("SHOW lock_timeout").fetchone() == ("15s",)
        stalled.execute("SELECT 1 FROM ledger_account FOR UPDATE")
        wallets.claim_daily(member)
    assert balance(member) == 2700
