import json
import re

import pytest
from django.core import serializers
from django.core.exceptions import ValidationError
from django.test import Client

from accounts import names
from accounts.actions import guests
from accounts.models import BotAccount
from accounts.models.bot_accounts import digest_of
from game.bot_accounts import actions as bot_accounts
from game.bot_accounts.actions import invite
from game.moderation.actions import appeals, verdicts
from game.profiles import download
from tests.support.pages import words
from tests.support.tables import sitters, waiting_table

PAGE = "/settings/bots/"


@pytest.fixture
def bot_account(member):
    return bot_accounts.create(member, "Şahin")[0]


def test_a_token_is_shown_once_and_kept_only_as_a_hash(client, member):
    answer = client.post(PAGE, {"name": " bot Zeki "})
    token, bot_account = answer.context["token"], BotAccount.objects.get()
    assert (str(bot_account), bot_account.token_digest) == ("Bot-Zeki", digest_of(token))
    assert "no-store" in answer["Cache-Control"]
    kept = serializers.serialize("json", [bot_account, bot_account.member]) + str(
        dict(client.session)
    )
    assert token not in kept + client.get(PAGE).text

    renewed = client.post(f"{PAGE}{bot_account.pk}/token/").context["token"]
    assert BotAccount.objects.get().token_digest == digest_of(renewed) != digest_of(token)
    client.post(f"{PAGE}{bot_account.pk}/revoke/")
    assert not BotAccount.objects.allowed_to_play().exists()


@pytest.mark.parametrize(
    "name", ["sahin", "Şah_in", "Simit", "Admin", "Yönetici7", "x", "a" * 17, "a b", "<b>", "Bot-"]
)
def test_a_name_that_is_taken_misleading_or_misspelt_is_refused(client, bot_account, name):
    form = client.post(PAGE, {"name": name}).context["form"]
    assert (list(form.errors), form["name"].value(), BotAccount.objects.count()) == (
        ["name"],
        name,
        1,
    )


@pytest.mark.parametrize("name", ["ZekiBot", "Robot", "BatakBot", "Anka"])
def test_no_person_can_have_a_bots_name(client, member, name):
    client.post(PAGE, {"name": name})
    with pytest.raises(ValidationError):
        names.validate_not_reserved(str(BotAccount.objects.get()))


def test_a_member_has_three_at_most_and_a_guest_none(client, member):
    answers = [client.post(PAGE, {"name": f"Zeki{letter}"}) for letter in "abcd"]
    assert "3" in answers[-1].context["form"].errors["name"][0]
    client.force_login(guests.create())
    assert client.post(PAGE, {"name": "Konuk"}).url == "/accounts/signup/"
    assert BotAccount.objects.count() == 3


@pytest.mark.parametrize("button", ["token", "revoke", "name", "leave", "delete"])
def test_only_its_owner_manages_it(client, bot_account, new_member, button):
    client.force_login(new_member())
    assert client.post(f"{PAGE}{bot_account.pk}/{button}/").status_code == 404


def test_reloading_a_tokens_page_changes_nothing(client, member):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    first = client.post(PAGE, {"name": "Zeki"}).context["token"]
    assert "token has not changed" in words(client.post(PAGE, {"name": "Zeki"}))
    bot_account = BotAccount.objects.get(token_digest=digest_of(first))

    fields = {"replaces": re.search('name="replaces" value="(.*?)"', client.get(PAGE).text)[1]}
    token = client.post(f"{PAGE}{bot_account.pk}/token/", fields).context["token"]
    assert "nothing changed" in words(
        client.post(f"{PAGE}{bot_account.pk}/token/", fields, follow=True)
    )
    assert BotAccount.objects.get().token_digest == digest_of(token)


@pytest.mark.parametrize("kind", ["warn", "ban", "rename"])
def test_its_owner_is_told_of_a_sanction_and_appeals(client, bot_account, moderator, kind):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    sanction = verdicts.sanction(moderator, bot_account.member, kind, "It stalls", None)
    assert f"{bot_account}: Staff have given your bot a sanction" in words(client.get("/inbox/"))
    assert "It stalls" in words(client.get(PAGE))
    page = words(client.post(f"/sanctions/{sanction.pk}/appeal/", {"text": "Fixed"}, follow=True))
    assert all(each in page for each in (f"{bot_account}:", "It stalls", "waiting for an answer"))
    assert (
        json.loads(b"".join(download.document(bot_account.owner)))["appeals"][0]["text"] == "Fixed"
    )
    appeals.answer(moderator, sanction.appeal, "Good", granted=True)
    assert "Bot-Şahin: Your appeal was granted" in words(client.get("/inbox/"))
    assert BotAccount.objects.allowed_to_play().contains(bot_account)


def test_its_owner_reads_a_warning_away(client, bot_account, moderator):
    warning = verdicts.sanction(moderator, bot_account.member, "warn", "Oyalıyor", None)
    client.post(f"/warnings/{warning.pk}/read/")
    assert "Oyalıyor" not in client.get(PAGE).text


def test_its_owner_replaces_a_name_that_was_taken_once(client, bot_account, member, moderator):
    bot_accounts.create(member, "Doğan")
    verdicts.sanction(moderator, bot_account.member, "rename", "Kaba", None)
    path = f"{PAGE}{bot_account.pk}/name/"
    assert path in client.get(PAGE).text
    for name in ("Şahin", "dogan", "Admin"):
        assert "errorlist" in client.post(path, {"name": name}).text
    for name in ("bot Kartal", "Atmaca"):
        client.post(path, {"name": name})
    assert str(BotAccount.objects.named("kartal").get()) == "Bot-Kartal"
    assert path not in client.get(PAGE).text


def test_a_banned_one_can_be_deleted_but_not_made_anew(client, bot_account, moderator):
    verdicts.sanction(moderator, bot_account.member, "ban", "Oyalıyor", None)
    client.post(f"{PAGE}{bot_account.pk}/delete/")
    assert client.post(PAGE, {"name": "Şahin"}).context["form"].errors
    assert not BotAccount.objects.exists()


def test_a_moderator_does_not_judge_their_own(moderator, bot_account):
    own = bot_accounts.create(moderator, "Doğan")[0]
    assert [moderator.may_judge(each.member) for each in (own, bot_account)] == [False, True]


def test_its_owner_is_not_given_the_link_of_a_private_table(client, bot_account, new_member):
    table = waiting_table([new_member()])
    invite(table.pk, table.host, "Şahin")
    assert table.code not in client.get(PAGE).text
    client.post(f"{PAGE}{bot_account.pk}/leave/")
    assert sitters(table)[1] is None


def test_its_profile_names_its_owner_whose_download_has_it(member, bot_account):
    assert member.get_absolute_url() in Client().get("/players/bot-şahin/").text
    [bot] = json.loads(b"".join(download.document(member)))["bots"]
    assert (bot["username"], bot["match_codes"]) == ("Bot-Şahin", [])


def test_the_invitation_keeps_a_mistyped_name_and_is_the_hosts_alone(client, member, bot_account):
    table = waiting_table([member])
    page = f"{table.get_absolute_url()}invite-bot/"
    assert 'value="Bot-Şahin"' in client.get(page).text
    assert 'value="Şahn"' in client.post(page, {"name": "Şahn"}).text
    assert client.post(page, {"name": "şahin"}).url == table.get_absolute_url()
    client.force_login(guests.create())
    assert client.get(page).url == table.get_absolute_url()
