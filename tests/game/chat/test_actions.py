from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone, translation

from game.chat import actions as chat
from game.chat.models import ChatLine
from game.moderation.actions import reports, verdicts
from game.moderation.models import Complaint, Report
from game.refusals import RefusedError
from game.sockets.updates.chat import Listener, histories
from game.tables.actions import departure, lobby
from tests.support.gold import finish
from tests.support.tables import make_move, refused, running_table, state_of, waiting_table

pytestmark = pytest.mark.usefixtures("clock", "moderator")


def history(table_id, member):
    [found] = histories([Listener(table_id, member.pk)]).values()
    return found.chat


def heard(table, member, *, events=False):
    lines = [line.view_for(member.pk) for line in history(table.pk, member).lines]
    return [line.text for line in lines if (line.name is None) == events]


def test_three_messages_in_ten_seconds_of_any_kind_at_any_table(members, new_member, clock):
    table, other = waiting_table(members[:2]), waiting_table([new_member()])
    chat.say(table.pk, members[0], "bir")
    clock.jump(4)
    chat.send_emoji(other.pk, members[0], "👍")
    chat.send_phrase(table.pk, members[0], "good_game")
    with pytest.raises(RefusedError) as refusal:
        chat.say(table.pk, members[0], "dört")
    assert (refusal.value.reason, refusal.value.numbers) == ("too_fast", {"seconds": 6})
    chat.say(table.pk, members[1], "başkası")

    clock.jump(6)
    chat.say(table.pk, members[0], "dört")
    with refused("too_fast"):
        chat.say(table.pk, members[0], "beş")
    assert heard(table, members[1]) == ["bir", "İyi oyunlar", "başkası", "dört"]


@pytest.mark.django_db(transaction=True)
def test_tabs_that_race_share_the_three(members, race):
    table = waiting_table(members[:1])
    outcomes = race(*[partial(chat.say, table.pk, members[0], "selam")] * 6)
    assert sorted(outcomes) == ["ok"] * 3 + ["too_fast"] * 3


@pytest.mark.parametrize(("typed", "reason"), [("x" * 201, "too_long"), (" \0\u200b", "empty")])
def test_a_message_is_refused_with_the_reason(members, typed, reason):
    table = waiting_table(members[:1])
    with refused(reason):
        chat.say(table.pk, members[0], typed)
    chat.say(table.pk, members[0], "😀" * 200)
    assert heard(table, members[0]) == ["😀" * 200]


def test_the_table_tells_the_auction_in_each_readers_language(members):
    table = running_table(members)
    first = state_of(table).to_move[0]
    for step, move in enumerate(["bid 5", "pass", "pass", "pass", "trump H"]):
        make_move(table, (first + step) % 4, move)
    name = members[first].username
    with translation.override("en"):
        lines = heard(table, members[0], events=True)
    assert lines[:3] == ["Deal 1", f"{name} bid 5.", f"{members[(first + 1) % 4]} passed."]
    assert lines[-2:] == [f"{name} won the auction with 5.", "Trump: Hearts"]
    assert heard(table, members[0], events=True)[-1] == "Koz: Kupa"

    departure.delete_account(members[first])
    assert name not in str(heard(table, members[(first + 1) % 4], events=True))


def test_sealed_bids_are_not_told(members):
    table = running_table(members, mode="kozmaca")
    make_move(table, 0, "bid 7")
    assert heard(table, members[1], events=True) == ["1. dağıtım"]


def test_spectators_talk_among_themselves_while_the_match_runs(members, new_member):
    table, watcher, other = running_table(members, length=1), new_member(), new_member()
    chat.say(table.pk, members[0], "oyuncu")
    chat.say(table.pk, watcher, "elinde as var")
    assert heard(table, members[0]) == ["oyuncu"]
    assert heard(table, other) == ["oyuncu", "elinde as var"]
    finish(table, (40, 30, 20, 10))
    chat.say(table.pk, watcher, "tebrikler")
    assert heard(table, members[0]) == ["oyuncu", "tebrikler"]


def test_without_spectators_only_the_seated_speak_and_hear(members, new_member):
    table, outsider = running_table(members, spectators=False), new_member()
    chat.say(table.pk, members[0], "aramızda")
    with refused("seated_only"):
        chat.say(table.pk, outsider, "selam")
    assert history(table.pk, outsider).lines == []


@pytest.mark.parametrize(("kind", "seated_together"), [("mute", True), ("block", False)])
@pytest.mark.parametrize("blocker", [0, 1])
def test_neither_is_heard_and_a_block_keeps_quick_play_apart(
    members, kind, seated_together, blocker
):
    table = lobby.quick_play(members[0], "ihaleli")
    deaf, loud = members[blocker], members[1 - blocker]
    chat.set_block(deaf, loud.username, kind)
    chat.say(table.pk, loud, "selam")
    assert (heard(table, deaf), heard(table, members[2])) == ([], ["selam"])
    assert (lobby.quick_play(members[1], "ihaleli") == table) == seated_together
    chat.set_block(deaf, loud.username, None)
    assert heard(table, deaf) == ["selam"]


def test_only_another_member_can_be_blocked(members):
    for name in ("Kimse", members[0].username, "\0"):
        with refused("no_such_member"):
            chat.set_block(members[0], name, "block")


def test_the_filter_masks_and_reports_and_people_add_to_that_report(members):
    table = waiting_table(members[:3])
    chat.say(table.pk, members[0], "hadi s.i.k.t.i.r")
    assert heard(table, members[1]) == ["hadi ***********"]
    line = ChatLine.objects.get()
    for reporter in (members[1], members[1], members[2]):
        reports.report_line(reporter, table.pk, line.pk, "abuse")
    report = Report.objects.get()
    assert (report.subject, report.line.unmasked) == (members[0], "hadi s.i.k.t.i.r")
    assert report.complaints.count() == 3


def test_only_another_member_at_this_table_can_be_reported(members):
    table, elsewhere = waiting_table(members[:2]), waiting_table(members[2:])
    chat.say(elsewhere.pk, members[2], "selam")
    with refused("nothing_to_report"):
        reports.report_line(members[0], table.pk, ChatLine.objects.get().pk, "abuse")
    for name in (members[0].username, members[2].username, "Bot Simit", "\0"):
        with refused("nothing_to_report"):
            reports.report_player(members[0], table.pk, name, "stalling")
    reports.report_player(members[0], table.pk, members[1].username, "stalling")
    assert Report.objects.get().subject == members[1]


def test_reporting_is_limited_by_the_hour(new_member, clock):
    reporter = new_member()
    for _ in range(reports.COMPLAINTS_IN_AN_HOUR):
        reports.report_member(reporter, new_member(), "cheating")
    last = new_member()
    with refused("too_many_reports"):
        reports.report_member(reporter, last, "cheating")
    clock.jump(3601)
    reports.report_member(reporter, last, "cheating")
    assert last.reports.count() == 1


@pytest.mark.django_db(transaction=True)
def test_reports_that_race_merge(members, race):
    filings = [partial(reports.report_member, m, members[0], "cheating") for m in members[1:]]
    assert race(*filings) == ["ok"] * 3
    assert (Report.objects.count(), Complaint.objects.count()) == (1, 3)


def test_a_name_that_may_be_abuse_is_reported(django_user_model):
    django_user_model.objects.create_user("Klasikçi")
    suspect = django_user_model.objects.create_user("alisiktir")
    assert Complaint.objects.get(by_filter=True).report.subject == suspect


def test_old_chat_is_purged_except_what_an_open_report_needs(members, moderator, settings):
    settings.CHAT_RETENTION_DAYS = 30
    calm, reported = waiting_table(members[:1]), waiting_table(members[1:3])
    chat.say(calm.pk, members[0], "eski")
    chat.say(reported.pk, members[1], "öncesi")
    chat.say(reported.pk, members[2], "amk")
    ChatLine.objects.update(said_at=timezone.now() - timedelta(days=31))
    chat.say(calm.pk, members[0], "yeni")

    chat.purge()
    assert {line.text for line in ChatLine.objects.all()} == {"öncesi", "***", "yeni"}
    verdicts.judge(moderator, Report.objects.get(), "dismiss", "")
    chat.purge()
    assert ChatLine.objects.get().text == "yeni"
