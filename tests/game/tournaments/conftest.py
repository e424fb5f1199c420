import pytest


@pytest.fixture
def organiser(new_member, clock):
    return new_member()


@pytest.fixture
def press(browser_of):
    """Gives the page that follows."""

    def post(who, tournament, button, **fields):
        path = f"{tournament.get_absolute_url()}{button}/"
        return browser_of(who).post(path, fields, follow=True)

    return post
