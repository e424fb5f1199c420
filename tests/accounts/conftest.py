import pytest


@pytest.fixture
def with_mail(settings):
    """As on a site that has an EMAIL_URL."""
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
