from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client

from accounts.rate_limits import RateLimit, by_address
from tests.support.accounts import sign_up

THREE = RateLimit("test", 3, 60)


def test_each_time_counts_for_as_long_as_the_limit_lasts(time_machine):
    allowed = {}
    for second in (0, 20, 40, 59, 61, 62, 81):
        time_machine.move_to(1_800_000_000 + second, tick=False)
        allowed[second] = THREE.take("key")
    assert [second for second, was in allowed.items() if not was] == [59, 62]


def test_requests_that_come_together_get_no_more():
    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(THREE.take, ["key"] * 24)) == 3


def test_sign_ups_with_a_members_address_send_it_one_mail_in_three_minutes(
    db, settings, mailoutbox, time_machine
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    sent = []
    for second in (0, 179, 181, 182):
        time_machine.move_to(1_800_000_000 + second, tick=False)
        sign_up(Client(), f"Oyuncu{second}", "ipek@example.com")
        sent.append(len(mailoutbox))
    assert sent == [1, 1, 2, 2]


def test_what_is_given_back_can_be_taken_once_more():
    assert all(THREE.take("key") for _ in range(3))
    THREE.give_back("key")
    assert [THREE.take("key"), THREE.take("key"), THREE.take("other")] == [True, False, True]


@pytest.mark.parametrize(
    ("one", "other", "are_one"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_an_address_is_one_customers(rf, one, other, are_one):
    keys = {str(by_address(rf.post("/", REMOTE_ADDR=each))) for each in (one, other)}
    assert (len(keys) == 1) == are_one
