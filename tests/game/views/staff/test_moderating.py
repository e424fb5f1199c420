import json

import pytest
from django.contrib.auth import get_user
from django.db import DatabaseError, connection, transaction

from accounts.models import FilteredWord, StaffAction
from accounts.models.append_only import AppendOnlyError
from game.actions.community import chat, reports
from game.actions.tables import lobby
from game.engine.live.players import Control
from game.models import ChatLine, Report
from tests.support.pages import download, words
from tests.support.tables import refused, state_of

PASSWORD = "demli-çay-77"


def judge(staff, case, verdict, duration="hour", reason="Rude words"):
    form = {"verdict": verdict, "duration": duration, "reason": reason}
    return staff.post(f"/staff/reports/{case.report.pk}/judge/", form, follow=True)


def lift(staff, case):
    staff.post(f"/staff/sanctions/{case.offender.sanctions.first().pk}/lift/")


def test_the_queue_has_the_conversation_the_match_and_the_past(staff, case, members):
    reports.report_line(members[1], case.table.pk, case.line.pk, "abuse")
    response = staff.get("/staff/")
    for expected in ("Güneşli bir gün", "hadi siktir", "ayıp oluyor", "An earlier word"):
        assert expected in words(response)
    assert case.table.code in response.text
    assert len(response.context["cases"]) == 1


@pytest.mark.parametrize("more", [0, 3])
def test_each_report_in_the_queue_costs_two_queries(
    staff, case, members, more, django_assert_num_queries
):
    for member in members[1 : 1 + more]:
        chat.say(case.table.pk, member, "amk")
    with django_assert_num_queries(19 + 2 * more):
        staff.get("/staff/")


@pytest.mark.parametrize(
    ("verdict", "deleted", "sanctions"),
    [("dismiss", False, 1), ("delete", True, 1), ("warn", True, 2), ("ban", True, 2)],
)
def test_one_action_closes_a_report_and_a_second_judge_is_told(
    staff, case, verdict, deleted, sanctions
):
    judge(staff, case, verdict)
    assert "has just closed" in words(judge(staff, case, "mute"))
    assert Report.objects.get().verdict == verdict
    assert ChatLine.objects.get(pk=case.line.pk).deleted == deleted
    assert case.offender.sanctions.count() == sanctions


def test_a_sanction_needs_a_reason(staff, case):
    assert "Reason: This field is required" in words(judge(staff, case, "mute", reason="\u200b"))
    assert Report.objects.get().closed_at is None


@pytest.mark.parametrize("ends_by", ["time", "lifting"])
def test_a_mute_holds_until_it_ends(staff, case, client, clock, ends_by):
    judge(staff, case, "mute")
    with refused("muted"):
        chat.send_emoji(case.table.pk, case.offender, "👍")
    client.force_login(case.offender)
    assert "1 Ocak 2030, 04:00" in words(client.get("/settings/"))
    assert "Rude words" in words(client.get("/settings/"))

    clock.jump(3600) if ends_by == "time" else lift(staff, case)
    chat.say(case.table.pk, case.offender, "özür")
    assert "Rude words" not in words(client.get("/"))


def test_a_ban_ends_the_login_says_why_and_hands_the_seat_to_a_bot(staff, case, client):
    offender = case.offender
    offender.set_password(PASSWORD)
    offender.save()
    login = {"login": offender.username, "password": PASSWORD}
    client.force_login(offender)
    judge(staff, case, "ban", "always")

    assert state_of(case.table).players[0].control is Control.LEFT
    for response in (client.get("/"), client.post("/accounts/login/", login)):
        assert (response.status_code, "Rude words" in words(response)) == (403, True)
        assert get_user(client).is_anonymous
    # A request that was already on its way.
    with refused("logged_out"):
        lobby.quick_play(offender, case.table.mode)

    lift(staff, case)
    client.post("/accounts/login/", login)
    assert get_user(client) == offender


def test_a_warning_shows_until_it_is_read(case, client):
    client.force_login(case.offender)
    assert "An earlier word" in words(client.get("/"))
    client.post(f"/warnings/{case.offender.sanctions.get().pk}/read/")
    assert "An earlier word" not in words(client.get("/"))


def test_search_by_member_table_and_word(staff, case, members):
    def found(**query):
        return [line.member for line in staff.get("/staff/chat/", query).context["lines"]]

    assert found(words="GUNES") == [members[1]]
    assert found(words="siktir") == found(member="oyuncu0") == [case.offender]
    assert len(found(table=f"https://example.com/tables/{case.table.code}/")) == 3
    assert found(member="Oyuncu1", words="ayıp") == []
    assert found(words="%%") == found(words="a\0") == found(member="Kimse") == []


def test_a_change_to_the_word_list_holds_at_once(staff, case, members):
    staff.post("/staff/words/", {"word": "HIYAR", "reach": "start"})
    staff.post(f"/staff/words/{FilteredWord.objects.get(word='aq').pk}/remove/")
    chat.say(case.table.pk, members[3], "hıyarlık aq")
    assert ChatLine.objects.latest("pk").text == "******** aq"
    assert staff.post("/staff/words/", {"word": "(a+)+", "reach": "word"}).context["form"].errors


def test_sign_up_refuses_an_abusive_name(client, moderator):
    form = {"email": "a@example.com", "password1": PASSWORD, "password2": PASSWORD}
    response = client.post("/accounts/signup/", {"username": "S1kt1r_git", **form})
    assert list(response.context["form"].errors) == ["username"]


def test_text_stays_text_on_staff_pages_and_in_the_export(staff, case, client, members):
    text = '<img src=x onerror=alert(1)> {{ 7|add:7 }} {% x %} %(name)s "'
    chat.say(case.table.pk, members[3], text)
    line = ChatLine.objects.latest("pk")
    staff.post(f"/staff/chat/{line.pk}/delete/", {"reason": text})
    for path in ("", "chat/", f"chat/{line.pk}/", f"tables/{case.table.code}/", "log/"):
        response = staff.get(f"/staff/{path}")
        assert text in words(response), path
        assert "<img src=x" not in response.text

    client.force_login(members[3])
    assert json.loads(download(client))["chat"][0]["text"] == text


def test_the_log_is_append_only(case):
    entry = StaffAction.objects.get()
    for change in (entry.save, entry.delete, StaffAction.objects.all().delete):
        with pytest.raises(AppendOnlyError):
            change()


@pytest.mark.postgresql
@pytest.mark.parametrize(
    "sql", ["UPDATE accounts_staffaction SET reason = ''", "DELETE FROM accounts_staffaction"]
)
def test_the_database_keeps_the_log_too(case, sql):
    with pytest.raises(DatabaseError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql)
