import pytest
from django.test import Client

from accounts.models import Member


@pytest.fixture
def operator(clock, django_capture_on_commit_callbacks):
    """A superuser's browser, whose changes count as committed."""

    class Committing(Client):
        def post(self, *args, **kwargs):
            with django_capture_on_commit_callbacks(execute=True):
                return super().post(*args, **kwargs)

    client = Committing(headers={"accept-language": "en"})
    client.force_login(Member.objects.create_superuser("Kahveci"))
    return client
