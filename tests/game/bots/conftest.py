import pytest

from game import bots


@pytest.fixture(params=bots.Level)
def level(request):
    if request.param is bots.Level.EXPERT:
        request.getfixturevalue("expert_ready")
    return request.param
