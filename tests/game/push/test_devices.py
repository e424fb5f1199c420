"""What a browser may subscribe with, what ends a subscription, and what a service may answer."""

from concurrent.futures import FIRST_COMPLETED, wait

import pytest
from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from django.utils.http import http_date

from accounts.actions import guests
from accounts.models import Member
from game import signals
from game.friends import actions as friends
from game.moderation.actions import verdicts
from game.push import actions, sending, services
from game.push.models import MOST_DEVICES, CallPreferences, SentCall, Subscription
from game.tables.actions import departure

# These two lists are only ever parsed.
BROWSERS_OWN = [
    "https://fcm.googleapis.com/fcm/send/dA-1_x:APA91b",
    "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-x=",
    "https://web.push.apple.com/QGx-1",
    "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b%3d",
]
OTHERS = [
    "",
    "http://fcm.googleapis.com/x",
    "https://fcm.googleapis.com",
    "https://fcm.googleapis.com:8443/x",
    "https://fcm.googleapis.com.example.org/x",
    "https://fcm.googleapis.com@example.org/x",
    "https://example.org\\@fcm.googleapis.com/x",
    "https://example.org#.push.apple.com/x",
    "https://example.org/.push.apple.com/x",
    "https://notpush.apple.com/x",
    "https://storage.googleapis.com/x",
    "https://fcm.googleapis.com/x\n",
    "https://fcm.googleapis.com/ş",
    "https://push.example.org:1/x",
    "http://push.example.org/x",
    "http://127.0.0.1/x",
]


def post(client, subscription):
    return client.post("/push/subscribe/", subscription, "application/json")


def test_only_the_browsers_services_and_the_operators_are_known(settings):
    settings.PUSH_SERVICES = ["https://push.example.org"]
    assert all(map(services.service_of, [*BROWSERS_OWN, "https://push.example.org/x"]))
    assert [each for each in OTHERS if services.service_of(each)] == []


def test_the_key_follows_from_the_secret_key_alone(client, settings, db):
    settings.SECRET_KEY = "one"
    first = client.get("/push/key/").json()["key"]
    assert (
        first
        == "BAKy1cWvfKY3RPhOKieq46KQH5JMIlIs9hB-WpoXuDmyEmXC9tmi5vFEiBKKLFa3U-8XqcxSzZn2RoV8Qvp5qXY"
    )
    settings.SECRET_KEY = "another"
    assert client.get("/push/key/").json()["key"] != first


def test_a_bad_subscription_is_refused_in_words_and_loses_nothing(member, subscribe, settings):
    phone = subscribe(member)
    good = phone.subscription
    for bad in (
        b"\xff",
        "[" * 4000,
        [],
        {"endpoint": good["endpoint"]},
        good | {"endpoint": 1},
        good | {"endpoint": good["endpoint"] + "x" * 2048},
        good | {"endpoint": good["endpoint"] + "\0"},
        good | {"padding": "x" * 5000},
        good | {"keys": good["keys"] | {"auth": "short"}},
        good | {"keys": good["keys"] | {"p256dh": "B" + "A" * 86}},  # not on the curve
    ):
        response = post(phone.browser, bad)
        assert (response.status_code, bool(response.json()["message"])) == (400, True), bad
    settings.PUSH_SERVICES = []
    assert post(phone.browser, good).status_code == 400
    assert Subscription.objects.get().endpoint == phone.endpoint


def test_subscribing_needs_a_login_and_the_csrf_token(service, new_member):
    subscription, strict = service.new_device().subscription, Client(enforce_csrf_checks=True)
    strict.force_login(new_member())
    assert post(Client(), subscription).status_code == post(strict, subscription).status_code == 403


def test_a_device_has_one_member_and_a_login_one_device(members, subscribe, service):
    shared, other = subscribe(members[0]), subscribe(members[1], "?zone=../nowhere")
    post(other.browser, shared.subscription)
    assert [*Subscription.objects.values_list("member", "endpoint")] == [
        (members[1].pk, shared.endpoint)
    ]


def test_one_device_too_many_pushes_out_the_oldest(member, subscribe):
    devices = [subscribe(member) for _ in range(MOST_DEVICES + 1)]
    kept = Subscription.objects.values_list("endpoint", flat=True)
    assert {*kept} == {device.endpoint for device in devices[1:]}


@pytest.mark.parametrize("road", ["off", "logout", "from_elsewhere", "expiry", "another_logs_in"])
def test_the_end_of_a_login_ends_calls_on_that_device_alone(pair, subscribe, send, road):
    phone, tablet = subscribe(pair[1]), subscribe(pair[1])
    UserSession.objects.create_from_request(phone.browser.get("/inbox/").wsgi_request)
    session = Session.objects.filter(pk=phone.browser.session.session_key)
    {
        "off": lambda: phone.browser.post("/push/unsubscribe/"),
        "logout": lambda: phone.browser.post("/accounts/logout/"),
        "from_elsewhere": lambda: tablet.browser.post("/accounts/sessions/", {"end": "others"}),
        "expiry": lambda: session.update(expire_date=timezone.now()),
        "another_logs_in": lambda: phone.browser.force_login(pair[0]),
    }[road]()
    friends.invite(*pair)
    send()
    assert (len(phone.pushes), len(tablet.pushes)) == (0, 1)
    assert Subscription.objects.get().endpoint == tablet.endpoint


@pytest.mark.parametrize("event", ["password", "ban", "service_dropped"])
def test_what_ends_every_login_ends_every_call(pair, moderator, subscribe, send, settings, event):
    phone = subscribe(pair[1])
    friends.invite(*pair)
    {
        "password": lambda: Member.objects.filter(pk=pair[1].pk).update(password="new"),
        "ban": lambda: verdicts.sanction(moderator, pair[1], "ban", "Hile", None),
        "service_dropped": settings.PUSH_SERVICES.clear,
    }[event]()
    send()
    assert (phone.pushes, Subscription.objects.count()) == ([], 0)


def test_a_members_data_is_in_their_download_and_goes_with_them(pair, subscribe, send):
    phone, guest = subscribe(pair[1]), guests.create()
    subscribe(guest)
    actions.choose(pair[1], ["turn"])
    friends.invite(*pair)
    send()
    answers = signals.ask(signals.download_sections, Member, member=pair[1])
    [own] = [str({k: [*v] for k, v in each.items()}) for each in answers if "push_calls" in each]
    assert all(text in own for text in (phone.endpoint, "turn", "invitation"))
    assert phone.subscription["keys"]["auth"] not in own

    departure.delete_account(pair[1])
    departure.delete_idle_guests(Member.objects.filter(pk=guest.pk))
    assert not any(each.objects.exists() for each in (Subscription, SentCall, CallPreferences))


def test_old_calls_and_dead_logins_are_purged(pair, subscribe, send, clock):
    subscribe(pair[0])
    phone = subscribe(pair[1])
    friends.invite(*pair)
    send()
    Member.objects.filter(pk=pair[0].pk).update(password="new")
    actions.purge()
    assert (Subscription.objects.get().endpoint, SentCall.objects.count()) == (phone.endpoint, 1)
    clock.jump(3 * 24 * 60 * 60)
    actions.purge()
    assert not SentCall.objects.exists()


@pytest.mark.parametrize(("status", "is_kept"), [(404, False), (410, False), (413, True)])
def test_a_final_refusal_is_not_tried_again(pair, subscribe, send, clock, status, is_kept):
    phone = subscribe(pair[1])
    phone.answer = status, {}
    friends.invite(*pair)
    send()
    clock.jump(300)
    send()
    assert (len(phone.pushes), Subscription.objects.exists()) == (1, is_kept)


@pytest.mark.parametrize(
    ("status", "retry_after", "seconds"),
    [(429, "120", 120), (429, "date", 90), (429, "soon", 30), (503, "", 30)],
)
def test_a_busy_service_is_left_alone_for_as_long_as_it_asks(
    pair, subscribe, send, clock, status, retry_after, seconds
):
    phone = subscribe(pair[1])
    date = http_date(timezone.now().timestamp() + seconds)
    phone.answer = status, {"Retry-After": retry_after.replace("date", date)}
    friends.invite(*pair)
    send()
    phone.answer = 201, {}
    clock.jump(seconds - 1)
    send()
    assert len(phone.pushes) == 1
    clock.jump(1)
    send()
    assert [int(push.headers["TTL"]) for push in phone.pushes] == [600, 600 - seconds]


def test_a_call_that_goes_stale_behind_a_429_is_never_sent(pair, subscribe, send, clock):
    phone = subscribe(pair[1])
    phone.answer = 429, {"Retry-After": "9" * 400}
    friends.invite(*pair)
    send()
    clock.jump(services.LONGEST_WAIT)
    send()
    assert len(phone.pushes) == 1


def test_a_redirect_is_not_followed(pair, subscribe, send, service):
    phone, elsewhere = subscribe(pair[1]), service.new_device()
    elsewhere.key, elsewhere.auth = phone.key, phone.auth
    phone.answer = 307, {"Location": elsewhere.endpoint}
    friends.invite(*pair)
    send()
    assert (len(phone.pushes), elsewhere.pushes) == (1, [])


def test_a_service_that_hangs_holds_up_no_round_and_no_other_device(pair, subscribe, monkeypatch):
    monkeypatch.setattr(services, "TIMEOUT", 60)
    hanging, tablet = subscribe(pair[1]), subscribe(pair[1])
    hanging.may_answer.clear()
    friends.invite(*pair)
    sending.send_due()
    wait(sending.under_way, return_when=FIRST_COMPLETED)
    sending.send_due()
    assert (len(tablet.pushes), len(sending.under_way)) == (1, 1)


def test_a_post_that_times_out_is_tried_again_later(pair, subscribe, send, monkeypatch):
    monkeypatch.setattr(services, "TIMEOUT", 0.05)
    subscribe(pair[1]).may_answer.clear()
    friends.invite(*pair)
    send()
    assert Subscription.objects.get().reachable_at > timezone.now()
    assert not SentCall.objects.exists()


def test_only_staff_are_offered_reports_and_a_bad_choice_changes_nothing(client, member, moderator):
    assert 'value="report"' not in client.get("/push/").text
    client.force_login(moderator)
    assert 'value="report"' in client.get("/push/").text
    assert "errorlist" in client.post("/push/", {"topics": "x", "quiet_from": 24}).text
    assert not CallPreferences.objects.exists()
