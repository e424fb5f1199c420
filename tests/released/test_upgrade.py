"""A site that a release stored is upgraded, and must answer as that release did."""

import json
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import pytest
import time_machine
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import override_settings
from django.utils import timezone

from accounts.models import BotAccount, Member
from accounts.models.bot_accounts import digest_of
from game.engine.live.commands import MemberMove, Tick
from game.engine.moves import parse_move
from game.matches.actions import bot_moves, play
from game.matches.models import Match, Player, SharedDeals
from game.reviews.models import Review
from game.reviews.report import positions_in
from ledger.models import RatingChange
from tests.released import answers
from tests.support.gold import assert_books_balance


class Release:
    def __init__(self, commit, running_matches):
        self.folder, self.running_matches = Path(__file__).parent / commit, running_matches
        self.site, self.database, self.answers, self.frames = (
            json.loads((self.folder / f"{name}.json").read_bytes())
            for name in ("site", "database", "answers", "frames")
        )
        self.now = datetime.fromisoformat(self.site["facts"]["now"])

    def rows(self, label):
        columns, *rows = self.database[label]
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def browser(self, name):
        return answers.browser(self.site["sessions"][name])


RELEASES = {"c9c2e70": Release("c9c2e70", 7), "a8f9310": Release("a8f9310", 12)}
since_a8f9310 = pytest.mark.parametrize("release", ["a8f9310"], indirect=True, scope="module")


@contextmanager
def empty_database(folder):
    """In place of the suite's own, which is already at today's schema."""

    def switch_to(name):
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()
        connection.settings_dict["NAME"] = name
        ContentType.objects.clear_cache()

    usual = connection.settings_dict["NAME"]
    if connection.vendor == "postgresql":
        name = f"{usual}_released"
        with connection.cursor() as cursor:
            cursor.execute(f'DROP DATABASE IF EXISTS "{name}"')
            cursor.execute(f'CREATE DATABASE "{name}"')
    else:
        name = folder / "released.sqlite3"
    switch_to(name)
    try:
        yield
    finally:
        switch_to(usual)


def restore(release):
    """With the release's own models, which its migrations describe."""
    apps = MigrationExecutor(connection).migrate(list(map(tuple, release.site["migrations"]))).apps
    models = {label: apps.get_model(label) for label in release.database}
    tables = [model._meta.db_table for model in models.values()]
    with transaction.atomic(), connection.cursor() as cursor:
        flush = connection.ops.sql_flush(no_style(), tables, allow_cascade=True)
        connection.ops.execute_sql_flush(flush)  # Migrations make some rows themselves.
        for label, model in models.items():
            model._base_manager.bulk_create(model(**row) for row in release.rows(label))
        for statement in connection.ops.sequence_reset_sql(no_style(), models.values()):
            cursor.execute(statement)


@pytest.fixture(scope="module", params=RELEASES)
def release(request, django_db_setup, django_db_blocker, tmp_path_factory):
    """Its site is in the database, upgraded."""
    release = RELEASES[request.param]
    with (
        django_db_blocker.unblock(),
        override_settings(SECRET_KEY=answers.SECRET_KEY),
        empty_database(tmp_path_factory.mktemp("released")),
    ):
        with time_machine.travel(release.now, tick=False):
            restore(release)
            call_command("migrate", verbosity=0)
        yield release


@pytest.fixture(autouse=True)
def _at_the_upgrade(release, db, time_machine):
    time_machine.move_to(release.now, tick=False)


def without_new_keys(today, released):
    if isinstance(today, dict) and isinstance(released, dict) and released:
        return {k: without_new_keys(v, released[k]) for k, v in today.items() if k in released}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(without_new_keys, today, released))
    return today


def assert_kept(today, released):
    assert without_new_keys(today, released) == released


def test_records_are_the_same_and_the_referee_accepts_them(release, tmp_path, capsys):
    for code, released in release.answers["records"].items():
        assert_kept(answers.record(code), released)
        assert_referee_agrees(released, code, tmp_path, capsys)


def assert_referee_agrees(record, code, folder, capsys):
    (path := folder / "record.json").write_text(json.dumps(record))
    capsys.readouterr()
    call_command("referee", str(path))
    verdict = json.loads(capsys.readouterr().out)
    assert all(deal["fair"] for deal in verdict["deals"])
    for player in Match.objects.get(code=code).players.all():
        assert (player.points, player.place) == (
            verdict["totals"][player.seat],
            verdict["places"][player.seat],
        )


def test_members_are_still_logged_in_and_download_the_same(release):
    unordered = ("ratings", "leaderboard_totals", "reports_received", "reports_made", "friendships")

    def in_any_order(download):
        return {
            key: sorted(part, key=lambda row: str([row[k] for k in released[key][0]]))
            if key in unordered
            else part
            for key, part in download.items()
        }

    for name, released in release.answers["downloads"].items():
        today = answers.download(release.site["sessions"][name])
        # a8f9310 left matches among close company out of a rating's count.
        rated = Match.objects.filter(
            players__member__username=name,
            finished_at__isnull=False,
            table__kind="public",
            table__stake__gt=0,
        )
        for rating in released["ratings"]:
            rating["matches"] = rated.filter(table__mode=rating["game"]).count()
        # It also counted each of a burial's four cards as a decision.
        for review in released["reviews"]:
            record = answers.record(review["match_code"])
            moves = (move for deal in record["deals"] for move in deal["moves"])
            buriers = [record["names"][seat] for seat, move in moves if move.startswith("bury")]
            review["decisions"] -= buriers.count(name) * 3 // 4
        assert_kept(in_any_order(today), in_any_order(released))


def test_tables_send_the_same_frames(release):
    for label, code in release.site["tables"].items():
        for name, released in release.frames[label].items():
            assert_kept({label: answers.frames(code, name)}, {label: released})


def test_the_pages_of_what_was_stored_open(release):
    member, staff = map(release.browser, ("Çağrı", "Nöbetçi"))
    reviewed = Match.objects.get(table__code=release.site["tables"]["practice, reviewed"])
    paths = [
        *("/", "/wallet/", "/settings/", "/leaderboard/", "/players/İpek/"),
        *(f"/tables/{code}/" for code in release.site["tables"].values()),
        *(
            f"/matches/{code}/{page}"
            for code in release.answers["records"]
            for page in ("", "replay/")
        ),
        f"/matches/{reviewed.code}/review/",
    ]
    assert {path: member.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)
    assert "Işık" in staff.get("/staff/").text


def test_each_rated_match_knows_what_it_added_to_the_gold_board(release):
    assert release.rows("ledger.RatingChange")
    for row in release.rows("ledger.RatingChange"):
        change, due = RatingChange.objects.get(pk=row["id"]), row.get("board_gold", "all of it")
        if due == "all of it":
            own = Player.objects.filter(member=change.rating.member_id)
            due = own.get(match__code=change.match_code).gold
        assert change.board_gold == (due or 0)


def test_a_mistake_is_tried_again_at_its_cost(release):
    review = Review.objects.get(pk=1)
    position, browser = positions_in(review)[0], release.browser("Çağrı")
    made = browser.get(f"{position.url}&choice={position.decision().move}")
    assert f'data-cost="{position.mistake.loss:.0f}"' in made.text
    assert 'data-cost="0"' in browser.get(f"{position.url}&choice=pass").text


@since_a8f9310
def test_what_members_keep_together_opens(release):
    club, day = f"/clubs/{release.site['facts']['club']}/", release.now.date()
    offered = Match.objects.get(table__code=release.site["tables"]["practice, reviewed"])
    burial = Match.objects.get(table__code=release.site["tables"]["gommeli, reviewed"])
    [ring] = release.rows("game.Ring")
    shown = [
        ("Çağrı", "/friends/", "İpek"),
        ("Çağrı", "/inbox/", "took up your challenge"),
        ("Çağrı", "/settings/bots/", "Kalfa"),
        ("Çağrı", f"/daily/{day}/ihaleli/", "İpek"),
        ("Çağrı", f"/matches/{offered.code}/challenge/", "İpek"),
        ("Işık", f"/matches/{burial.code}/review/", "See it in the replay"),
        ("Başkan", club, "Cuma akşamı"),
        *(("Başkan", f"/tournaments/{code}/", "Başkan") for code in release.site["standings"]),
        ("Nöbetçi", f"/staff/rings/{ring['id']}/", "Oyuncu6"),
        ("Nöbetçi", "/staff/appeals/", "Kardeşim oynamış."),
    ]
    for name, path, text in shown:
        page = release.browser(name).get(path)
        assert (path, page.status_code, text in page.text) == (path, 200, True)
    for code, released in release.site["standings"].items():
        assert_kept(answers.standings(code), released)


@since_a8f9310
def test_a_bot_accounts_token_still_works(release):
    account = BotAccount.objects.get(token_digest=digest_of(release.site["facts"]["bot_token"]))
    assert account.owner.username == "Çağrı"


def test_a_password_still_logs_in(client):
    client.post("/accounts/login/", {"login": "Çağrı", "password": "kozlar-elimde"})
    assert client.get("/wallet/").status_code == 200


def test_the_open_matches_are_played_to_their_end(release, time_machine, tmp_path, capsys):
    assert_books_balance()
    running = [row for row in release.rows("game.Match") if row["due_at"]]
    assert len(running) == release.running_matches
    for stored in running:
        while (match := Match.objects.get(pk=stored["id"])).finished_at is None:
            state = match.state
            if state.bots_to_move:
                bot_moves.move_at_once(match)
            elif state.to_move:
                seat = state.to_choose[0]
                move = parse_move(state.deal_view(seat).legal[0])
                play.submit(match.pk, MemberMove(seat, state.step, move))
            else:
                time_machine.move_to(max(timezone.now(), match.due_at), tick=False)
                play.submit(match.pk, Tick())

        SharedDeals.objects.update(hidden_until=timezone.now())
        record = answers.record(match.code)
        assert_referee_agrees(record, match.code, tmp_path, capsys)
        before = [row for row in release.rows("game.Move") if row["match_id"] == match.pk]
        moves = [move for deal in record["deals"] for move in deal["moves"]]
        assert moves[: len(before)] == [[row["seat"], row["text"]] for row in before]
    Member.objects.create_user("Yenigelen")
    assert_books_balance()
