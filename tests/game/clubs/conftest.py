import pytest

from tests.support.clubs import new_club


@pytest.fixture
def club(members, clock):
    """Of the four members, and the first manages it."""
    return new_club(members[0], members[1:])


@pytest.fixture
def press(browser_of, club):
    """Gives the page that follows."""

    def post(who, button, **fields):
        return browser_of(who).post(f"{club.get_absolute_url()}{button}/", fields, follow=True)

    return post
