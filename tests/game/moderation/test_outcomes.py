"""What staff and a member are told of a sanction's end is true, and nothing they write is lost."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.actions import guests
from accounts.models import Member
from game.bot_accounts import actions as bot_accounts
from game.moderation.actions import appeals, names, reports, verdicts
from game.moderation.models import Report
from tests.support.accounts import link_in, log_in, sign_up
from tests.support.pages import words

HOUR, WEEK = timedelta(hours=1), timedelta(weeks=1)
MAY_LOG_IN = "You can log in, as İpek or with your e-mail address."
FOR_GOOD = "Staff have closed your account for good. Reason: Cheating"


@pytest.fixture
def client(clock):
    return Client(headers={"accept-language": "en"})


@pytest.fixture
def ipek(client, mailoutbox):
    """Her browser asks for English, and she has never chosen a language."""
    sign_up(client)
    client.post(link_in(mailoutbox.pop()))
    return get_user(client)


def told(mailoutbox):
    [mail] = mailoutbox
    return [line for line in mail.body.splitlines() if line]


def press(staff, member, path, **fields):
    """A button on the staff's page about the member."""
    page = f"http://testserver/staff/members/{member}/"
    return staff.post(path, fields, follow=True, headers={"referer": page})


def give(staff, member, kind, duration="day"):
    path = f"/staff/members/{member}/sanction/"
    return press(staff, member, path, kind=kind, duration=duration, reason="Rude")


def lift(staff, sanction):
    return press(
        staff, Member.objects.get(pk=sanction.member_id), f"/staff/sanctions/{sanction.pk}/lift/"
    )


@pytest.mark.parametrize(
    ("granted", "meanwhile", "standing"),
    [
        ("yes", "nothing", MAY_LOG_IN),
        ("yes", "a longer ban", f"Another ban still holds. {FOR_GOOD}"),
        ("no", "nothing", "You are banned until"),
        ("no", "a longer ban", f"Another ban still holds. {FOR_GOOD}"),
        ("no", "its end", MAY_LOG_IN),
    ],
)
def test_an_answer_says_how_the_member_stands_now(
    staff, ipek, moderator, clock, mailoutbox, granted, meanwhile, standing
):
    ban = verdicts.sanction(moderator, ipek, "ban", "Stalling", HOUR)
    appeals.appeal(ipek, ban.pk, "It was the tunnel")
    if meanwhile == "a longer ban":
        verdicts.sanction(moderator, ipek, "ban", "Cheating", None)
    if meanwhile == "its end":
        clock.jump(HOUR.total_seconds())
    staff.post(f"/staff/appeals/{ban.appeal.pk}/answer/", {"granted": granted, "reason": "So"})

    verdict, answer, now = told(mailoutbox)
    assert verdict == f"Your appeal was {'granted' if granted == 'yes' else 'rejected'}."
    assert (answer, now[: len(standing)]) == ("So", standing)
    [notice] = ipek.notices.all()
    assert notice.content.another_holds == (granted == "yes" and meanwhile == "a longer ban")


@pytest.mark.parametrize(
    ("kind", "label", "is_mailed"),
    [
        ("ban", "Ban", True),
        ("rename", "Name taken away", True),
        ("mute", "Chat ban", False),
        ("warn", "Warning", False),
    ],
)
def test_whatever_is_lifted_is_told(
    client, staff, ipek, moderator, mailoutbox, kind, label, is_mailed
):
    sanction = verdicts.sanction(moderator, ipek, kind, "Rude", None)
    mailoutbox.clear()
    lift(staff, sanction)
    news = f"Staff have lifted a sanction ({label})."
    assert (told(mailoutbox) if mailoutbox else []) == ([news, MAY_LOG_IN] if is_mailed else [])
    log_in(client, "İpek")
    assert news in words(client.get("/inbox/"))


@pytest.mark.parametrize("kind", ["mute", "ban"])
def test_staff_are_told_that_a_shorter_sanction_changes_nothing(staff, members, kind):
    assert "Done." in words(give(staff, members[0], kind, "week"))
    reports.report_member(members[1], members[0], "abuse")
    verdict = {"verdict": kind, "duration": "hour", "reason": "Rude"}
    judged = staff.post(f"/staff/reports/{Report.objects.get().pk}/judge/", verdict, follow=True)
    for said in map(words, (judged, give(staff, members[0], kind, "hour"))):
        assert ("changes nothing" in said, "Done." in said) == (True, False)
    assert "Done." in words(give(staff, members[0], kind, "always"))


def test_staff_see_the_language_of_the_members_browser_until_one_is_chosen(client, staff, ipek):
    bot = bot_accounts.create(ipek, "Şahin")[0].member

    def languages():
        pages = [words(staff.get(f"/staff/members/{each}/")) for each in (ipek, bot)]
        return {each.split(".")[0] for page in pages for each in page.split("Their language: ")[1:]}

    assert languages() == {"English"}
    client.post("/settings/", headers={"accept-language": "tr"})
    assert languages() == {"Türkçe"}
    client.post("/language/", {"language": "en"})
    client.cookies.pop("django_language")
    client.post("/settings/", headers={"accept-language": "tr"})
    assert languages() == {"English"}


def test_taking_a_name_and_lifting_that_lead_back_to_the_member(staff, ipek):
    taken = give(staff, ipek, "rename")
    assert (taken.context["member"], "Done." in words(taken)) == (ipek, True)
    stand_in = taken.context["member"]
    assert "name has changed" in words(give(staff, ipek, "rename"))
    assert "no name of their own" in words(give(staff, stand_in, "rename"))
    assert lift(staff, ipek.sanctions.get()).context["member"].username == "İpek"


def test_lifting_leaves_a_name_chosen_since_and_offers_the_old_one(client, staff, ipek, moderator):
    taken = verdicts.sanction(moderator, ipek, "rename", "Rude", None)
    names.choose(ipek, "Kibar")
    assert lift(staff, taken).context["member"].username == "Kibar"
    assert 'value="İpek"' in client.get("/sanctions/").text
    for name in ("İpek", "Üçüncü"):
        client.post("/sanctions/name/", {"username": name})
    assert get_user(client).username == "İpek"


def test_a_name_may_be_longer_than_a_bots(client, ipek, moderator):
    verdicts.sanction(moderator, ipek, "rename", "Rude", None)
    client.post("/sanctions/name/", {"username": "Kupa" * 5})
    assert get_user(client).username == "Kupa" * 5


def test_a_name_that_is_anothers_by_now_does_not_stop_the_lifting(client, staff, ipek, moderator):
    taken = verdicts.sanction(moderator, ipek, "rename", "Rude", None)
    Member.objects.create_user("İpek")
    assert "Done." in words(lift(staff, taken))
    client.post("/sanctions/name/", {"username": "Kibar"})
    assert get_user(client).username == "Kibar"


@pytest.mark.parametrize("looked", [True, False], ids=["saw the ban", "was away"])
@pytest.mark.parametrize("end", ["granted", "lifted", "ran out"])
def test_a_guest_is_back_once_the_ban_is_over(client, moderator, clock, end, looked):
    guest = guests.create()
    client.force_login(guest)
    ban = verdicts.sanction(moderator, guest, "ban", "Stalling", WEEK)
    if looked:
        assert client.get("/").status_code == 403
        verdicts.sanction(moderator, guest, "ban", "A shorter one", HOUR)
        assert "Stalling" in words(client.get("/sanctions/"))
        assert get_user(client).is_anonymous
    if end == "granted":
        appeals.appeal(guest, ban.pk, "It was the tunnel")
        appeals.answer(moderator, ban.appeal, "So it was", granted=True)
    elif end == "lifted":
        verdicts.lift(moderator, ban)
    else:
        clock.jump(WEEK.total_seconds())
    assert client.get("/").context["user"] == guest
    assert get_user(client) == guest


def test_a_member_whose_ban_is_over_still_needs_their_password(client, ipek, moderator):
    ban = verdicts.sanction(moderator, ipek, "ban", "Stalling", None)
    client.get("/")
    verdicts.lift(moderator, ban)
    assert "Your ban is over. Log in" in words(client.get("/sanctions/"))
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("kind", ["ban", "mute"])
def test_an_appeal_outlasts_the_pass_or_the_login(client, ipek, moderator, clock, kind):
    sanction = verdicts.sanction(moderator, ipek, kind, "Rude", None)
    client.get("/")
    clock.jump(15 * 24 * 60 * 60 if kind == "mute" else 31 * 60)
    path, fields = f"/sanctions/{sanction.pk}/appeal/", {"text": "It was <my> cousin"}
    assert "not sent yet" in words(client.post(path, fields, follow=True))
    log_in(client, "İpek")
    assert "It was &lt;my&gt; cousin</textarea>" in client.get("/sanctions/").text
    assert "waiting for an answer" in words(client.post(path, fields, follow=True))


def test_an_appeal_is_taken_though_a_ban_came_while_it_was_written(client, ipek, moderator):
    mute = verdicts.sanction(moderator, ipek, "mute", "Rude", None)
    verdicts.sanction(moderator, ipek, "ban", "Cheating", None)
    page = words(client.post(f"/sanctions/{mute.pk}/appeal/", {"text": "Sorry"}, follow=True))
    assert (mute.appeal.text, "Cheating" in page) == ("Sorry", True)
