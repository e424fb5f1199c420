import pytest
from django.core.management import CommandError, call_command

from accounts.models import Member
from game.engine.games import MODES
from game.engine.records.referee import judge
from game.matches.models import Match
from game.operations import demo
from game.tables.models import Seat
from tests.support.gold import assert_books_balance, played_match


def test_its_matches_are_real_and_its_members_plainly_samples(db, client, monkeypatch):
    monkeypatch.setattr(demo, "MATCHES", len(MODES))
    call_command("demo")
    assert [judge(match.result.record).clean for match in Match.objects.all()] == [True] * len(
        MODES
    )
    assert not Seat.objects.exists()
    assert not any(member.has_usable_password() for member in Member.objects.all())
    assert_books_balance()
    for board in (*MODES, "gold", "wins"):
        assert "Örnek" in client.get(f"/leaderboard/?board={board}").text


def test_it_leaves_a_site_in_use_alone(members, clock):
    played_match(members)
    with pytest.raises(CommandError, match="already has rated matches"):
        call_command("demo")
    assert Member.objects.count() == 4
