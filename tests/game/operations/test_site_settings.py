import pytest
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils.html import escape

from accounts.models import SiteSettings, StaffAction
from tests.support.accounts import sign_up
from tests.support.matches import stored_match
from tests.support.pages import words
from tests.support.tables import waiting_table

MARKUP = "<b>Çay</b> & {{ 1 }}"


def deeds():
    return list(StaffAction.objects.order_by("pk").values_list("deed", flat=True))


def test_only_the_operator_gets_in(client, moderator, operator):
    _, resolver = get_resolver().namespace_dict["operating"]
    urls = [
        reverse(f"operating:{each.name}", kwargs=dict.fromkeys(each.pattern.converters, 1))
        for each in resolver.url_patterns
    ]
    form = {"paused": "on", "name": "X", "announcement_tr": "X", "tr": "X"}
    assert {client.post(url, form).status_code for url in urls} == {302}
    client.force_login(moderator)
    assert {send(url, form).status_code for url in urls for send in (client.get, client.post)} == {
        403
    }
    assert (deeds(), "/staff/site/" in client.get("/staff/").text) == ([], False)
    assert "/staff/site/" in operator.get("/staff/").text
    pages = [url for url in urls if not url.endswith(("/pause/", "/close/"))]
    assert {operator.get(url).status_code for url in pages} == {200}


def test_an_announcement_is_text_on_every_kind_of_page_until_taken_down(
    client, operator, member, new_member
):
    match, table = stored_match([new_member()], length=1), waiting_table([member])
    pages = ["/", "/rules/", "/nowhere/", table.get_absolute_url(), f"/matches/{match}/replay/"]
    for _ in range(2):
        operator.post("/staff/site/notices/", {"announcement_tr": f" {MARKUP}\r\n\u202e"})
    for browser in (client, Client()):
        assert [page for page in pages if f">{escape(MARKUP)}<" not in browser.get(page).text] == []
    assert escape(MARKUP) in operator.get("/staff/log/").text

    operator.post("/staff/site/notices/", {"take_down": "", "announcement_tr": "x" * 999})
    assert not any(escape(MARKUP) in client.get(page).text for page in pages)
    assert deeds() == ["announce", "unannounce"]


def test_each_reads_their_own_language_or_else_the_other(client, operator):
    operator.post("/staff/site/notices/", {"announcement_en": "Back at nine"})
    assert "Back at nine" in words(client.get("/tr/rules/"))
    both = {"announcement_en": "Back at nine", "announcement_tr": "Dokuzda döneriz"}
    operator.post("/staff/site/notices/", both)
    assert "Back at nine" not in words(client.get("/tr/rules/"))
    assert "Back at nine" in words(client.get("/en/rules/"))


@pytest.mark.parametrize(
    ("page", "field", "typed"),
    [
        ("notices", "announcement_tr", "x" * 201),
        ("settings", "name", " "),
        ("settings", "operator_email", "kahveci"),
        ("terms", "tr", "x" * 50_001),
    ],
    ids=lambda value: value[:20],
)
def test_a_form_that_is_wrong_keeps_what_was_typed(operator, page, field, typed):
    response = operator.post(f"/staff/site/{page}/", {"name": "Lokal", field: typed})
    assert (list(response.context["form"].errors), typed in response.text) == ([field], True)
    assert (deeds(), SiteSettings.stored().name) == ([], "Batak")


def test_the_name_is_on_pages_the_home_screen_and_mail(client, operator, mailoutbox):
    operator.post("/staff/site/settings/", {"name": MARKUP})
    assert client.get("/").text.count(escape(MARKUP)) == 3  # title, preview and logo
    assert client.get("/manifest.webmanifest").json()["name"] == MARKUP
    sign_up(client)
    assert mailoutbox[0].subject.startswith(f"{MARKUP}: ")


def test_the_environment_fills_in_what_is_left_blank(client, operator, settings):
    settings.OPERATOR = {"name": "Eski Dernek", "address": "<i>Moda</i>", "email": ""}
    assert escape("<i>Moda</i>") in operator.get("/staff/site/settings/").text
    operator.post("/staff/site/settings/", {"name": "Lokal", "operator_name": "Yeni Dernek"})
    assert "Yeni Dernek <i>Moda</i>" in words(client.get("/terms/"))


def test_own_terms_replace_the_standard_ones_and_privacy_is_added_to(client, operator):
    typed = f"# Kurallar\r\n{MARKUP}\r\nhttps://lokal.example/tuzuk\r\n\r\n\r\n#\r\nSon söz"
    for page in ("terms", "privacy"):
        operator.post(f"/staff/site/{page}/", {"tr": typed})
        html = client.get(f"/en/{page}/").text
        assert "<h2>Kurallar</h2>" in html
        assert f'<p>{escape(MARKUP)}<br><a href="https://lokal.example/tuzuk"' in html
        assert "<p>Son söz</p>" in html
    assert "Gold is not money" not in words(client.get("/en/terms/"))
    assert "What we keep" in words(client.get("/en/privacy/"))

    operator.post("/staff/site/terms/", {"tr": typed, "en": "Be kind"})
    assert "Son söz" not in words(client.get("/en/terms/"))
    operator.post("/staff/site/terms/", {})
    assert "Gold is not money" in words(client.get("/en/terms/"))
