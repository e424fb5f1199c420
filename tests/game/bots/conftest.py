import pytest
from django.conf import settings

from game import bots


@pytest.fixture
def expert_ready():
    bots.warm_up(settings.CACHE_DIR)


@pytest.fixture(params=bots.Level)
def level(request):
    if request.param is bots.Level.EXPERT:
        request.getfixturevalue("expert_ready")
    return request.param
