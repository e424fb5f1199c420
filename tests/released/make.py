"""Made a8f9310/, and runs only with that commit's code. In a checkout of it:

    PYTHONPATH=. python PATH/TO/make.py FOLDER

It needs PostgreSQL and Redis installed, for the second backup file.
The next release gets a folder of its own. What is in a folder never changes.
"""

import json
import os
import random
import sys
import tempfile
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
import time_machine

scratch = tempfile.TemporaryDirectory()
os.environ.update(
    DJANGO_SETTINGS_MODULE="batak_site.settings",
    BATAK_DATA_DIR=scratch.name,
    ALLOWED_HOSTS="testserver",
)
django.setup()

import answers
from allauth.account.models import EmailAddress
from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.utils import timezone
from game.actions.clocks import days
from game.actions.clubs import evenings, managing, memberships
from game.actions.community import (
    appeals,
    chat,
    friends,
    invitations,
    moderation,
    programs,
    reports,
)
from game.actions.daily import attempts, upkeep
from game.actions.daily.days import matches_of
from game.actions.farming import cases, search
from game.actions.matches import bot_moves, play, reviews, settle
from game.actions.tables import challenges, departure, lobby, rematch, seating
from game.actions.tables.programs import invite
from game.actions.tournaments import entrants, organising, rounds
from game.models.daily import ONE_DAY, today
from game.models.reports import MODERATORS
from game.models.times import from_millis, to_millis

from accounts.actions import guests
from accounts.models import Appeal, Member
from game import bots
from game.engine.live.commands import AddSalt, ConnectionLost, MemberMove, Tick
from game.engine.moves import parse_move
from game.models import Match, Review, Table, Tournament
from game.wording import sayings
from ledger.actions import wallets
from tests.support import servers
from tests.support.commands import manage

(settings.DATA_DIR / "secret_key").write_text(answers.SECRET_KEY)
settings.SECRET_KEY = answers.SECRET_KEY
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
clock = time_machine.travel(datetime(2026, 12, 20, 12, tzinfo=UTC), tick=False).start()
rng = random.Random(0)
tables, sessions = {}, {}


def member(name):
    address = f"member{len(sessions)}@mail.example"
    made = Member.objects.create_user(name, address, "kozlar-elimde")
    EmailAddress.objects.create(user=made, email=address, primary=True, verified=True)
    return logged_in(made)


def logged_in(made):
    client = Client()
    client.force_login(made)
    sessions[made.username] = client.session.session_key
    return made


def guest():
    made = guests.create("en")
    Member.objects.filter(pk=made.pk).update(seen_at=timezone.now())
    return logged_in(made)


def newcomers(count):
    return [member(f"Oyuncu{len(sessions)}") for _ in range(count)]


def seat(label, members, **chosen):
    table = lobby.open_table(members[0], Table(**{"kind": "private", "length": 3, **chosen}))
    for position, each in enumerate(members[1:], start=1):
        table = lobby.join(table.pk, each, position)
    tables[label] = table
    return table


def begin(label, members, salted=None, **chosen):
    table = seat(label, members, **chosen)
    if table.match_id is None:
        seating.start(table.pk, members[0], table.version)
    for position in range(len(members) if salted is None else salted):
        play.submit(latest(table).pk, AddSalt(position, rng.randbytes(16).hex()))
    return table


def latest(table):
    return Match.objects.select_related("table").filter(table=table).latest("pk")


def move(table, position, text):
    match = latest(table)
    play.submit(match.pk, MemberMove(position, match.state.step, parse_move(text)))


def let_time_run_out(table):
    match = latest(table)
    clock.move_to(max(timezone.now(), from_millis(match.state.due_at)))
    play.submit(match.pk, Tick())


def play_on(table, until=None, *, careless=False):
    """To the first step that starts with `until`, or else to the end."""
    while not (state := (match := latest(table)).state).finished:
        if until and state.step.startswith(until):
            return
        clock.shift(timedelta(milliseconds=1250))
        if not state.to_move:
            let_time_run_out(table)
        elif state.bots_to_move:
            bot_moves.move_at_once(match)
        else:
            view = state.deal_view(state.to_choose[0])
            good = str(bots.choose(view, bots.Level.MEDIUM, seed=0))
            move(table, state.to_choose[0], rng.choice(view.legal) if careless else good)
    assert until is None


def everyone_stands_up(table):
    for taken in table.seats.of_members():
        seating.stand_up(table.pk, taken.member)


def say(table, speaker, text):
    clock.shift(timedelta(seconds=4))
    chat.say(table.pk, speaker, text)
    return speaker.lines.latest("pk")


def declare(table, position, bid):
    play_on(table, "0.bid")
    while position not in latest(table).state.to_move:
        clock.shift(timedelta(seconds=1))
        bot_moves.move_at_once(latest(table))
    move(table, position, bid)


def review(player, table):
    reviews.request_review(player, latest(table))
    while Review.objects.under_way().exists():
        reviews.advance_reviews()
    assert player.reviews.get().mistakes


def finished_matches(regulars):
    cagri, ipek, isik, gone = regulars
    table = begin("ihaleli for gold, with a timeout", regulars, kind="public", stake=100)
    say(table, gone, "Herkese merhaba")
    play_on(table, "0.play.12")
    let_time_run_out(table)
    let_time_run_out(table)
    play_on(table)
    reports.report_player(cagri, table.pk, isik.username, "stalling")
    everyone_stands_up(table)

    chosen = {
        "mode": "kozmaca-partners",
        "kind": "public",
        "stake": 250,
        "options": {"strict": True},
    }
    table = begin("pairs for gold, surrendered", regulars[:3], speed="calm", **chosen)
    play_on(table, "1.play.6")
    move(table, 1, "surrender")
    play_on(table)
    everyone_stands_up(table)

    table = begin("classic for gold, left", regulars, mode="kozmaca", kind="public", stake=500)
    play_on(table, "1.play.9")
    move(table, 2, "leave")
    play_on(table)
    everyone_stands_up(table)

    table = begin("cancelled", [ipek, isik], kind="public", stake=100)
    play_on(table, "0.play.9")
    settle.cancel(latest(table).pk)
    everyone_stands_up(table)

    table = begin("practice, reviewed", [cagri], kind="practice", length=1, bot_level="easy")
    play_on(table, careless=True)
    review(cagri, table)

    table = begin("gommeli for gold", regulars[:3], mode="gommeli", kind="public", stake=100)
    play_on(table)
    everyone_stands_up(table)

    table = begin("open hand for gold", regulars, mode="ihaleli-partners", kind="public", stake=100)
    play_on(table)
    everyone_stands_up(table)

    table = begin("gommeli, reviewed", [isik], mode="gommeli", kind="practice", length=1)
    declare(table, 0, "bid 16")
    play_on(table, careless=True)
    review(isik, table)

    wallets.claim_daily(ipek)
    wallets.adjust(isik, -40, "Yanlış ödeme", uuid.uuid4())
    departure.delete_account(gone)


def quarrel(table, calm, rude, watcher, staff):
    chat.send_phrase(table.pk, calm, "congratulations")
    chat.send_emoji(table.pk, rude, next(iter(sayings.EMOJIS)))
    say(table, calm, "Çayı koydum, <b>geliyorum</b> ♠")
    say(table, watcher, "Güzel el")
    say(table, rude, "siktir git")
    line = say(table, rude, "Sen bu oyunu bilmiyorsun")
    reports.report_line(calm, table.pk, line.pk, "abuse")
    moderation.judge(staff, line.member.reports.get(line=line), "warn", "Kibar ol")
    moderation.sanction(staff, rude, "mute", "Küfür", timedelta(days=1))
    chat.set_block(watcher, rude.username, "block")


def open_tables(regulars, watcher, staff):
    _, ipek, isik, _ = regulars
    table = begin("ihaleli rematch, in play", [ipek, isik], options={"break_trumps": False})
    play_on(table, "0.play.5")
    move(table, 1, "leave")
    play_on(table)
    rematch.accept(table.pk, ipek)
    table.refresh_from_db()
    if table.status == "waiting":
        table = lobby.join(table.pk, isik)
        seating.start(table.pk, ipek, table.version)
    play_on(table, "1.play.30")
    quarrel(table, ipek, isik, watcher, staff)

    table = begin("ihaleli for gold, in bidding", newcomers(4), kind="public", stake=1000)
    for call in ("bid 5", "pass"):
        move(table, latest(table).state.to_move[0], call)

    table = begin("ihaleli, naming trumps", newcomers(1), kind="practice", length=1)
    play_on(table, "0.trump")

    table = begin("classic, in bidding", newcomers(2), mode="kozmaca", speed="fast")
    move(table, 1, "bid 0")

    chosen = {"mode": "kozmaca", "options": {"strict": True}, "spectators": False}
    table = begin("classic, with a stand-in", newcomers(2), **chosen)
    play_on(table, "2.play.7")
    long_ago = to_millis(timezone.now()) - 60_000
    play.submit(latest(table).pk, ConnectionLost(1, since=long_ago))
    play.submit(latest(table).pk, Tick())

    chosen = {"mode": "kozmaca-partners", "kind": "public", "stake": 100}
    table = begin("pairs for gold, left, between deals", newcomers(3), **chosen)
    play_on(table, "0.play.20")
    move(table, 2, "surrender")
    play_on(table, "1.play.10")
    move(table, 1, "leave")
    play_on(table, "1.done")

    begin("awaiting a salt", newcomers(2), salted=1)

    host, removed = newcomers(2)
    table = seat(
        "waiting", [host, removed], mode="kozmaca-partners", options={"strict": True}, length=7
    )
    seating.clear_seat(table.pk, host, 1, table.version)
    seating.add_bot(table.pk, host, 2)
    ban = moderation.sanction(staff, removed, "ban", "Hile", None)
    appeals.appeal(removed, ban.pk, "Kardeşim oynamış.\nBir daha olmaz.")

    table = begin("gommeli, half buried", newcomers(3), mode="gommeli", options={"blind": True})
    play_on(table, "0.bury")
    for _ in range(2):
        declarer = latest(table).state.to_move[0]
        move(table, declarer, latest(table).state.deal_view(declarer).legal[0])

    table = begin("open hand, with guests", [guest(), guest()], mode="ihaleli-partners")
    play_on(table, "0.play.6")


def daily_and_challenge(regulars):
    cagri, ipek, isik, _ = regulars
    for label, player, day in (
        ("daily, ranked", cagri, today()),
        ("daily, also ranked", ipek, today()),
        ("daily of yesterday, by a guest", guest(), today() - ONE_DAY),
    ):
        tables[label] = attempts.play(player, matches_of(day)["ihaleli"])
        play_on(tables[label], careless=player == ipek)
    tables["daily, put down"] = table = attempts.play(isik, matches_of(today())["kozmaca"])
    play_on(table, "1.play.4")
    seating.stand_up(table.pk, isik)
    upkeep.tend()

    offered = latest(tables["practice, reviewed"])
    tables["challenge, played"] = challenges.take_up(ipek, offered)
    play_on(tables["challenge, played"])
    everyone_stands_up(tables["challenge, played"])
    tables["challenge, under way"] = challenges.take_up(guest(), offered)
    play_on(tables["challenge, under way"], "0.play.8")


def befriend(regulars, watcher):
    cagri, ipek, isik, _ = regulars
    friends.ask(cagri, ipek)
    friends.accept(ipek, cagri)
    friends.ask(isik, cagri)
    friends.ask(cagri, watcher)
    friends.accept(watcher, cagri)
    tables["waiting for a friend"] = table = invitations.invite(cagri, watcher)
    program, token = programs.create(cagri, "Kalfa")
    invite(table.pk, cagri, program.member.username)
    return token


def ring(staff):
    """Three give a fourth their gold, by bids that cannot be made."""
    accounts = newcomers(4)
    for number in range(3):
        table = begin(f"thrown {number}", accounts, mode="kozmaca", kind="public", stake=100)
        for deal in range(3):
            play_on(table, f"{deal}.bid")
            for position in (1, 2, 3):
                move(table, position, "bid 13")
        play_on(table)
        everyone_stands_up(table)
    while search.advance():
        pass
    assert cases.investigate(staff, accounts)


def club():
    """One season is closed. In the next, a round with the same cards has one table left."""
    manager, *others = players = [member("Başkan"), *newcomers(6)]
    founded = managing.found(manager, "Moda Lokali")
    for other in others:
        memberships.join(founded.pk, other)

    def evening(name, entering, **chosen):
        planned = evenings.plan(founded.pk, manager, Tournament(name=name, deal_count=1, **chosen))
        for each in entering:
            entrants.join(planned.pk, each)
        return planned

    def start_round(planned):
        rounds.start(planned.pk, manager)
        opened = Table.objects.filter(occasion_url=planned.get_absolute_url(), status="playing")
        return list(opened.order_by("pk"))

    first = evening("Açılış", [*players, guest()], round_count=1)
    for table in start_round(first):
        play_on(table)
    evenings.end_season(founded.pk, manager)

    second = evening("Cuma akşamı", [*players, guest()], round_count=3, same_cards=True)
    for table in start_round(second):
        play_on(table, careless=True)
    tables["round, over"], tables["round, in play"] = over, in_play = start_round(second)
    play_on(over)
    play_on(in_play, "0.play.10")
    organising.tell_all(second.pk, manager, "Çaylar benden")
    rounds.see_to_all()
    return founded, [first, second]


def back_up(folder):
    """From SQLite, and the same site from PostgreSQL."""
    call_command("backup", folder / "backup-sqlite.zip")
    with servers.throwaway_servers() as running, tempfile.TemporaryDirectory() as data:
        env = {"BATAK_DATA_DIR": data, "DATABASE_URL": running.urls["DATABASE_URL"]}
        for command, name in (("restore", "sqlite"), ("backup", "postgresql")):
            done = manage(command, folder / f"backup-{name}.zip", **env)
            assert done.returncode == 0, done.stderr


def database():
    """Each model's columns, and then its rows."""
    dump = {}
    for model in apps.get_models(include_auto_created=True):
        columns = [field.attname for field in model._meta.concrete_fields]
        if rows := list(model._base_manager.order_by("pk").values_list(*columns)):
            dump[model._meta.label] = [columns, *rows]
    return dump


def write(path, sections):
    """One row, or one answer, to a line."""

    def line(value):
        return json.dumps(value, ensure_ascii=False, default=str, separators=(",", ":"))

    def section(rows):
        if isinstance(rows, list):
            return "[\n" + ",\n".join(map(line, rows)) + "\n]"
        return "{\n" + ",\n".join(f"{line(key)}: {line(row)}" for key, row in rows.items()) + "\n}"

    body = ",\n".join(f"{line(name)}: {section(rows)}" for name, rows in sections.items())
    path.write_text("{\n" + body + "\n}\n")


def main(folder):
    call_command("migrate", verbosity=0)
    regulars = [member(name) for name in ("Çağrı", "İpek", "Işık", "Giden")]
    watcher, staff = member("İzleyen"), member("Nöbetçi")
    staff.groups.add(Group.objects.get(name=MODERATORS))
    bots.warm_up(settings.CACHE_DIR)
    finished_matches(regulars)
    ring(staff)
    daily_and_challenge(regulars)
    token = befriend(regulars, watcher)
    founded, held = club()
    open_tables(regulars, watcher, staff)
    days.store_past_days()
    assert Appeal.objects.waiting().exists()
    call_command("audit")

    folder.mkdir(exist_ok=True)
    site = {
        "facts": {"now": timezone.now(), "club": founded.code, "bot_token": token},
        "standings": {each.code: answers.standings(each.code) for each in held},
        "migrations": MigrationLoader(connection).graph.leaf_nodes(),
        "tables": {label: table.code for label, table in tables.items()},
        "sessions": sessions,
    }
    write(folder / "site.json", site)
    write(folder / "database.json", database())
    back_up(folder)
    ended = Match.objects.filter(finished_at__isnull=False).select_related("table__deals")
    shown = [each.code for each in ended if not (each.table.deals and each.table.deals.is_hidden)]
    given = {
        "records": {code: answers.record(code) for code in shown},
        "downloads": {
            name: answers.download(sessions[name]) for name in ("Çağrı", "İpek", "Işık", "Başkan")
        },
    }
    write(folder / "answers.json", given)
    frames = {}
    for label, table in tables.items():
        table.refresh_from_db()
        seated = [taken.member for taken in table.seats.of_members()]
        viewers = [*(seated or regulars[1:2]), watcher]
        frames[label] = {v.username: answers.frames(table.code, v.username) for v in viewers}
    write(folder / "frames.json", frames)


main(Path(sys.argv[1]).resolve())
