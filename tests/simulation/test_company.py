import pytest

from tests.bench.company import WILLING, simulate


@pytest.mark.embedded  # The same queries meet PostgreSQL in tests/game/tables.
@pytest.mark.django_db
def test_offers_bring_people_together_and_nobody_waits_long():
    """Nobody looks at the lobby here, so those whose tastes differ meet by the offers alone."""
    stubborn, willing = (simulate(16, 1, each, looking=0) for each in (0, WILLING))
    assert willing["matches_with_company"] >= 2 * stubborn["matches_with_company"] > 0
    assert max(stubborn["longest_wait_s"], willing["longest_wait_s"]) <= 20
