import pytest

from game.engine.games import MODES
from game.tables.models import Table

pytestmark = pytest.mark.django_db


def rules_at(client, mode, speed="", **options):
    table = Table.objects.create(mode=mode, options=options, speed=speed)
    return client.get(f"/tables/{table.code}/rules/", headers={"Accept-Language": "en"}).text


@pytest.mark.parametrize("mode", MODES)
def test_a_table_has_its_own_games_rules_without_the_examples(client, mode):
    text = rules_at(client, mode)
    assert "This table plays by the usual rules." in text
    assert f'id="{mode.replace("kozmaca-partners", "kozmaca")}"' in text
    assert ('id="auction"' in text) != ('id="sealed-bids"' in text)
    assert "<figure" not in text


def test_house_rules_come_first_with_what_they_mean(client):
    house, _ = rules_at(client, "kozmaca", "fast", overtrick_limit=2).split('id="kozmaca"')
    assert "<b>Yan batar 2.</b> Whoever takes this many tricks over their bid" in house
    assert "<b>Fast.</b>" in house


@pytest.mark.parametrize(
    ("mode", "options", "section"),
    [
        ("gommeli", {"break_trumps": False}, "breaking-trumps"),
        ("ihaleli-partners", {"open_hand": False}, "open-hand"),
        ("kozmaca", {"strict": True}, "free-play"),
    ],
)
def test_a_rule_that_the_host_has_turned_off_is_left_out(client, mode, options, section):
    assert f'id="{section}"' in rules_at(client, mode)
    assert f'id="{section}"' not in rules_at(client, mode, **options)


def test_open_bids_are_not_said_to_be_sealed(client):
    assert "nobody sees another" in rules_at(client, "kozmaca")
    assert "nobody sees another" not in rules_at(client, "kozmaca", open_bids=True)
