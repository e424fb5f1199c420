"""From the offer to the seat, through a push service on loopback and Chromium's service worker."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.push import PushService
from tests.support.servers import wait_for
from tests.support.timing import patient

# Chromium would subscribe at Google's service, and without a screen it cannot ask for permission.
PHONE = """
const key = () => new Uint8Array(JSON.parse(localStorage.key_used)).buffer;
const subscription = () => ({
    toJSON: () => (%s),
    options: {applicationServerKey: key()},
    unsubscribe: async () => delete localStorage.key_used,
});
PushManager.prototype.getSubscription = async () => localStorage.key_used && subscription();
PushManager.prototype.subscribe = async ({applicationServerKey}) => {
    localStorage.key_used = JSON.stringify([...applicationServerKey]);
    return subscription();
};
Object.defineProperty(Notification, "permission", {get: () => localStorage.allowed ?? "default"});
Notification.requestPermission = async () => (localStorage.allowed = "granted");
"""
IPHONE = "delete window.PushManager; navigator.standalone = false;"
# Nor has it anywhere to show a notification, or to open a window from one.
TAKE_NOTES = """() => {
    self.shown = [];
    registration.showNotification = async (title, details) => shown.push({title, ...details});
    clients.openWindow = async (url) => (self.opened = url);
}"""
TAP = """() => new Promise((waitUntil) => {
    const notification = {...shown[0], close() {}};
    dispatchEvent(Object.assign(new Event("notificationclick"), {notification, waitUntil}));
}).then(() => opened)"""
CONTROLLED = "navigator.serviceWorker.controller !== null"


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def site(browser, start_site, service):
    return start_site(time_scale=1, BATAK_PUSH_SERVICES=service.origin, **patient())


def deliver(page, origin, data):
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("true") and registrations, "the registration")
    push = {"origin": origin, "registrationId": registrations[0]["registrationId"], "data": data}
    tools.send("ServiceWorker.deliverPushMessage", push)


def test_a_member_who_is_not_on_the_site_is_called_to_a_seat(new_player, site, service):
    host, friend = new_player(), new_player(service_workers="allow")
    page, device = friend.page, service.new_device()
    page.add_init_script(PHONE % json.dumps(device.subscription))
    page.goto("/push/")
    page.click('[data-push="turn-on"]')
    expect(page.locator('[data-in="on"]').first).to_be_visible()
    page.select_option('[name="quiet_until"]', "0")  # whenever this test is run
    friend.action("save").click()
    expect(page.locator(".notice.success")).to_be_visible()
    [worker] = page.context.service_workers
    worker.evaluate(TAKE_NOTES)

    site.call(f"{__name__}.invite", host.name, friend.name)
    [push] = wait_for(lambda: device.pushes, "the push")
    deliver(page, friend.visitor.url, json.dumps(push.message))
    [shown] = wait_for(lambda: worker.evaluate("shown.length && shown"), "the notification")
    assert shown["title"].startswith(f"{host.name} seni")

    page.goto(worker.evaluate(TAP))
    friend.expect_phase("waiting")
    expect(page.locator(".seat", has_text=friend.name)).to_be_visible()
    expect(page.locator("push-offer .offer")).to_have_count(0)


def invite(*names):
    """In the site's process."""
    from accounts.models import Member
    from game.friends import actions

    host, friend = (Member.objects.get(username=name) for name in names)
    actions.ask(host, friend)
    actions.accept(friend, host)
    actions.invite(host, friend)


def test_an_iphone_is_told_its_one_step_until_its_owner_says_no(new_player):
    player = new_player()
    player.page.add_init_script(IPHONE)
    player.open_table()
    player.open_menu()
    offer = player.page.locator(".menu push-offer .offer")
    expect(offer.get_by_text("Ana Ekrana Ekle")).to_be_visible()
    expect(offer.locator('[data-push="turn-on"]')).to_be_hidden()
    offer.locator('[data-push="decline"]').click()
    expect(offer).to_have_count(0)
    player.page.reload()
    player.open_menu()
    player.page.evaluate("customElements.whenDefined('push-offer').then(() => {})")
    assert player.page.evaluate("document.querySelector('push-offer').shadowRoot") is None


def test_without_a_network_the_app_shows_a_page_of_its_own(browser, site):
    with browser.new_context(base_url=site.urls[0], locale="tr-TR") as context:
        page = context.new_page()
        page.goto("/")
        wait_for(lambda: page.evaluate(CONTROLLED), "the worker")
        context.set_offline(True)
        page.goto("/rules/")
        expect(page.locator("h1")).to_have_text("Bağlantı yok")
        expect(page.locator("main")).to_have_css("text-align", "center")
        context.set_offline(False)
        expect(page.locator(".site-header")).to_be_visible()
        assert page.url.endswith("/rules/")
