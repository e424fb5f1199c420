import pytest
from django.test import Client


@pytest.fixture
def browser_of(db):
    def make(member):
        client = Client(headers={"accept-language": "en"})
        if member:
            client.force_login(member)
        return client

    return make
