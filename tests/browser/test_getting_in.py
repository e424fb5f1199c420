"""The ways in, with Chromium's virtual authenticator and an OpenID provider on loopback."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.support import openid
from tests.support.accounts import PASSWORD

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


@pytest.fixture(scope="module")
def provider():
    with openid.Provider() as running:
        yield running


@pytest.fixture(scope="module")
def mailbox(tmp_path_factory):
    return tmp_path_factory.mktemp("mail")


@pytest.fixture(scope="module")
def mailing_site(browser, start_site, provider, mailbox):
    return start_site(time_scale=1, EMAIL_URL=f"filemail:///{mailbox}", **provider.env)


class Phone:
    """At localhost, since a passkey needs a host's name."""

    def __init__(self, player):
        self.page, self.url = player.page, player.visitor.url.replace("127.0.0.1", "localhost")
        devtools = self.page.context.new_cdp_session(self.page)
        devtools.send("WebAuthn.enable")
        devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})

    def open(self, path):
        self.page.goto(self.url + path)

    def press(self, name):
        """It leads to another page."""
        with self.page.expect_navigation():
            self.page.locator("main .button").get_by_text(name, exact=True).click()

    def begin_sign_up(self, name, address):
        self.open("/accounts/signup/?next=/wallet/")
        self.page.fill("[name=username]", name)
        self.page.fill("[name=email]", address)

    def type_code(self, mailbox):
        newest = max(mailbox.iterdir(), key=lambda mail: mail.stat().st_mtime_ns)
        [code] = re.findall(r"^[A-Z]{4}-[A-Z]{4}", newest.read_text(), re.MULTILINE)
        self.page.fill("[name=code]", code.lower())
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")

    def log_out(self):
        self.page.context.clear_cookies()
        self.open("/accounts/login/?next=/wallet/")

    def expect_member(self, name):
        expect(self.page).to_have_url(f"{self.url}/wallet/")
        expect(self.page.locator("header")).to_contain_text(name)

    def check(self):
        assert_accessible(self.page)


def test_a_passkey_is_made_at_sign_up_and_logs_in_and_a_code_still_does(
    new_player, mailing_site, mailbox
):
    phone = Phone(new_player(member=False, site=mailing_site))
    phone.begin_sign_up("Gökçe", "gokce@example.com")
    phone.check()
    phone.press("Geçiş anahtarıyla üye ol")
    phone.check()
    phone.type_code(mailbox)
    phone.check()
    phone.press("Geçiş anahtarı oluştur")
    phone.expect_member("Gökçe")

    phone.log_out()
    phone.check()
    phone.press("Geçiş anahtarıyla giriş yap")
    phone.expect_member("Gökçe")

    phone.log_out()
    phone.press("E-postama kod gönder")
    phone.page.fill("[name=email]", "gokce@example.com")
    phone.press("E-postama kod gönder")
    phone.check()
    phone.type_code(mailbox)
    phone.expect_member("Gökçe")

    phone.open("/accounts/2fa/webauthn/")
    phone.check()
    phone.press("Kaldır")
    phone.check()
    phone.press("Geçiş anahtarı kullan")
    phone.press("Kaldır")
    phone.log_out()
    phone.press("Geçiş anahtarıyla giriş yap")
    expect(phone.page.locator("main")).to_contain_text("geçiş anahtarı doğru değil")


def test_without_mail_a_name_waits_for_its_passkey_which_then_does_all_that_a_password_does(
    new_player,
):
    phone = Phone(new_player(member=False))
    phone.log_out()
    phone.page.click("#passkey_login")
    expect(phone.page.locator("#passkey-failed")).to_be_visible()
    for way_on in ("Başka bir yolla üye ol", "Geçiş anahtarı oluştur"):
        phone.begin_sign_up("Defne", "defne@example.com")
        phone.press("Geçiş anahtarıyla üye ol")
        expect(phone.page.locator("header")).to_contain_text("Misafir")
        phone.press(way_on)
    phone.expect_member("Defne")

    phone.page.context.clear_cookies()
    phone.open("/")
    with phone.page.expect_navigation():
        phone.page.click("[data-action=practice-ihaleli]")
    phone.open("/accounts/login/?next=/wallet/")
    phone.press("Geçiş anahtarıyla giriş yap")
    phone.expect_member("Defne")

    phone.open("/settings/delete/")
    phone.press("Geçiş anahtarı kullan")
    with phone.page.expect_navigation():
        phone.page.click("main .danger")
    expect(phone.page.locator("main")).to_contain_text("silindi")


def test_a_provider_signs_up_under_the_content_security_policy_and_a_passkey_is_added(
    new_player, mailing_site, provider, mailbox
):
    phone = Phone(new_player(member=False, site=mailing_site))
    provider.seat("hasan@example.com")
    phone.open("/accounts/signup/?next=/wallet/")
    phone.press("Kimlik ile devam et")
    phone.page.fill("[name=username]", "Hasan Usta")
    phone.press("Üye ol")
    phone.check()
    phone.press("Üye ol")
    phone.expect_member("Hasan_Usta")
    phone.open("/accounts/linked/")
    phone.check()

    phone.open("/accounts/2fa/webauthn/add/")
    phone.press("E-postama kod gönder")
    phone.type_code(mailbox)
    phone.check()
    phone.press("Geçiş anahtarı oluştur")
    phone.log_out()
    phone.press("Geçiş anahtarıyla giriş yap")
    phone.expect_member("Hasan_Usta")


def test_a_button_shows_the_password_and_enter_signs_up_with_it(new_player):
    phone = Phone(new_player(member=False))
    phone.begin_sign_up("Tuna", "tuna@example.com")
    box = phone.page.locator("[name=password1]")
    box.fill(PASSWORD)
    phone.page.get_by_role("button", name="Göster").click()
    expect(box).to_have_attribute("type", "text")
    box.press("Enter")
    phone.expect_member("Tuna")
