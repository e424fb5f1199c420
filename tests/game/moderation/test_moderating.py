import json

import pytest
from django.contrib.auth import get_user
from django.db import DatabaseError, connection, transaction

from accounts.models import FilteredWord, Member, StaffAction
from accounts.models.append_only import AppendOnlyError
from game.chat import actions as chat
from game.chat.models import ChatLine
from game.engine.live.players import Control
from game.moderation.actions import reports
from game.moderation.models import Report
from game.tables.actions import lobby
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
    staff.get("/staff/")  # Their first page notes in the session that they moderate.
    with django_assert_num_queries(23 + 2 * more):
        staff.get("/staff/")


@pytest.mark.parametrize(
    ("verdict", "deleted", "sanctions"),
    [("dismiss", False, 1), ("delete", True, 2), ("warn", True, 2), ("ban", True, 2)],
)
def test_one_action_closes_a_report_and_a_second_judge_is_told(
    staff, case, verdict, deleted, sanctions
):
    judge(staff, case, verdict)
    assert "has just closed" in words(judge(staff, case, "mute"))
    assert Report.objects.get().verdict == verdict
    assert ChatLine.objects.get(pk=case.line.pk).deleted == deleted
    assert case.offender.sanctions.count() == sanctions


def test_a_ban_leaves_the_members_other_reports_to_be_read(staff, case):
    chat.say(case.table.pk, case.offender, "evini biliyorum amk")
    judge(staff, case, "ban")
    assert "evini biliyorum amk" in words(staff.get("/staff/"))
    assert Report.objects.filter(closed_at=None).count() == 1


@pytest.mark.parametrize("by_report", [True, False])
def test_the_reason_for_a_deletion_reaches_the_member(staff, case, client, by_report):
    if by_report:
        judge(staff, case, "delete")
    else:
        staff.post(f"/staff/chat/{case.line.pk}/delete/", {"reason": "Rude words"})
    client.force_login(case.offender)
    assert "Rude words" in words(client.get("/"))
    chat.say(case.table.pk, case.offender, "özür")
    client.post(f"/warnings/{case.offender.sanctions.first().pk}/read/")
    assert "Rude words" not in words(client.get("/"))


@pytest.mark.parametrize(("language", "reason"), [("", "Hakaret"), ("en", "Abuse")])
def test_a_prefilled_reason_is_in_the_members_language(staff, case, language, reason):
    Member.objects.filter(pk=case.offender.pk).update(language=language)
    assert f'name="reason" value="{reason}"' in staff.get("/staff/").text


def test_a_dismissed_line_is_filed_again_only_on_another_ground(staff, case, members):
    def report(ground):
        reports.report_line(members[1], case.table.pk, case.line.pk, ground)

    report("abuse")
    judge(staff, case, "dismiss")
    with refused("already_reviewed"):
        report("abuse")
    report("cheating")
    assert Report.objects.get(closed_at=None).complaints.get().ground == "cheating"
    told = words(staff.post(f"/staff/reports/{case.report.pk}/reopen/", follow=True))
    assert ("already open" in told, "Done." in told) == (True, False)


def test_a_deed_that_changes_nothing_does_not_say_done(staff, case):
    line, sanction = f"chat/{case.line.pk}", f"sanctions/{case.offender.sanctions.get().pk}"
    for path in (f"{line}/delete", f"{line}/restore", f"{sanction}/lift"):
        told = [words(staff.post(f"/staff/{path}/", {"reason": "x"}, follow=True)) for _ in "12"]
        assert ["Done." in text for text in told] == [True, False], path
        assert "nothing changed" in told[1]


def test_the_log_names_and_links_what_was_done(staff, case):
    judge(staff, case, "dismiss")
    staff.post(f"/staff/reports/{case.report.pk}/reopen/")
    judge(staff, case, "mute")
    lift(staff, case)
    matters = {deed.deed: matter for deed, matter in staff.get("/staff/log/").context["entries"]}
    mute = case.offender.sanctions.first()
    assert matters["lift"].text == f"Chat ban #{mute.pk}"
    assert f'id="sanction-{mute.pk}"' in staff.get(matters["lift"].url).text
    for deed in ("dismiss", "reopen", "delete"):
        assert "hadi siktir" in words(staff.get(matters[deed].url))


def test_staff_can_open_a_guest(client, clock):
    client.force_login(Member.objects.create_superuser("Kahveci"))
    guest = Member.objects.create_user("Misafir1", is_guest=True)
    assert client.get(f"/staff/members/{guest}/").status_code == 200
    assert client.post(f"/staff/members/{guest}/adjust/").status_code == 404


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


def test_adding_a_listed_word_never_narrows_it(staff):
    def add(reach):
        response = staff.post("/staff/words/", {"word": "Idiot", "reach": reach}, follow=True)
        return "listed already" in words(response), FilteredWord.objects.get(word="idiot").reach

    assert [add(reach) for reach in ("start", "word", "allowed", "start", "anywhere")] == [
        *((False, "start"), (True, "start"), (True, "start"), (True, "start"), (False, "anywhere"))
    ]


def test_a_removed_word_is_named_and_can_be_put_back(staff):
    listed = FilteredWord.objects.get(word="orospu")
    response = staff.post(f"/staff/words/{listed.pk}/remove/", follow=True)
    assert "“orospu” is off the list. Undo" in words(response)
    removed = response.context["removed"]
    staff.post("/staff/words/", {"word": removed.word, "reach": removed.reach})
    assert FilteredWord.objects.get(word="orospu").reach == "anywhere"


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
