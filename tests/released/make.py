"""Made c9c2e70/, and runs only with that commit's code. In a checkout of it:

    PYTHONPATH=. python PATH/TO/make.py FOLDER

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
from game.times import from_millis, to_millis

from accounts.actions import blocks
from accounts.models import Member
from game import bots, sayings
from game.actions import (
    bot_moves,
    chat,
    departure,
    lobby,
    moderation,
    play,
    rematch,
    reports,
    reviews,
    seating,
    settle,
)
from game.engine.live.commands import AddSalt, ConnectionLost, MemberMove, Tick
from game.engine.moves import parse_move
from game.engine.views import deal_view
from game.models import Match, Review, Table
from game.models.reports import MODERATORS
from ledger.actions import wallets

settings.SECRET_KEY = answers.SECRET_KEY
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
clock = time_machine.travel(datetime(2026, 12, 20, 12, tzinfo=UTC), tick=False).start()
rng = random.Random(0)
tables, sessions = {}, {}


def member(name):
    address = f"member{len(sessions)}@mail.example"
    made = Member.objects.create_user(name, address, "kozlar-elimde")
    EmailAddress.objects.create(user=made, email=address, primary=True, verified=True)
    client = Client()
    client.force_login(made)
    sessions[name] = client.session.session_key
    return made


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
            view = deal_view(state.match.deal, state.to_move[0])
            good = str(bots.choose(view, bots.Level.MEDIUM, seed=0))
            move(table, state.to_move[0], rng.choice(view.legal) if careless else good)
    assert until is None


def everyone_stands_up(table):
    for taken in table.seats.of_members():
        seating.stand_up(table.pk, taken.member)


def say(table, speaker, text):
    clock.shift(timedelta(seconds=4))
    chat.say(table.pk, speaker, text)
    return speaker.lines.latest("pk")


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

    chosen = {"mode": "kozmaca-partners", "kind": "public", "stake": 250, "strict": True}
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
    bots.warm_up(settings.CACHE_DIR)
    reviews.request_review(cagri, latest(table))
    while Review.objects.under_way().exists():
        reviews.advance_reviews()
    assert Review.objects.get().mistakes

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
    blocks.set_block(watcher, rude, "block")


def open_tables(regulars, watcher, staff):
    _, ipek, isik, _ = regulars
    table = begin("ihaleli rematch, in play", [ipek, isik], break_trumps=False)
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

    chosen = {"mode": "kozmaca", "strict": True, "spectators": False}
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
    table = seat("waiting", [host, removed], mode="kozmaca-partners", strict=True, length=7)
    seating.clear_seat(table.pk, host, 1, table.version)
    seating.add_bot(table.pk, host, 2)
    moderation.sanction(staff, removed, "ban", "Hile", None)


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
    finished_matches(regulars)
    open_tables(regulars, watcher, staff)
    call_command("audit")

    folder.mkdir(exist_ok=True)
    site = {
        "facts": {"now": timezone.now()},
        "migrations": MigrationLoader(connection).graph.leaf_nodes(),
        "tables": {label: table.code for label, table in tables.items()},
        "sessions": sessions,
    }
    write(folder / "site.json", site)
    write(folder / "database.json", database())
    ended = Match.objects.filter(finished_at__isnull=False).values_list("code", flat=True)
    given = {
        "records": {code: answers.record(code) for code in ended},
        "downloads": {
            each.username: answers.download(sessions[each.username]) for each in regulars[:3]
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


main(Path(sys.argv[1]))
