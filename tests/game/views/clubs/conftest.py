import pytest
from django.test import Client

from tests.support.clubs import new_club


@pytest.fixture
def club(members, clock):
    """Of the four members, and the first manages it."""
    return new_club(members[0], members[1:])


@pytest.fixture
def browser_of(db):
    def make(member):
        client = Client(headers={"accept-language": "en"})
        if member:
            client.force_login(member)
        return client

    return make


@pytest.fixture
def press(browser_of, club):
    """Gives the page that follows."""

    def post(who, button, **fields):
        return browser_of(who).post(f"{club.get_absolute_url()}{button}/", fields, follow=True)

    return post
