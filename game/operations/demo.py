"""Sample members, and matches that bots really play in their names."""

import random
from collections.abc import Iterator, Sequence

from django.utils import timezone

from accounts.models import Member
from game import bots
from game.chat import actions as chat
from game.engine.games import MODES
from game.engine.live.autoplay import play_on
from game.engine.live.state import LiveMatch
from game.engine.match import LENGTHS
from game.engine.moves import Move
from game.engine.standings import STAKES
from game.matches.actions import play
from game.matches.models import Match
from game.moderation.actions import reports
from game.moderation.models import Ground
from game.tables.actions import lobby, seating
from game.tables.models import Kind, Status, Table
from game.times import to_millis
from ledger.models import Reputation

NAME_PREFIX = "Örnek"  # "sample"
MEMBERS = 10
MATCHES = 15 * len(MODES)  # so that most ratings are no longer provisional


def sample_names() -> list[str]:
    return [f"{NAME_PREFIX}{number}" for number in range(1, MEMBERS + 1)]


def fill_site() -> Iterator[Match]:
    """Gives each match as it is finished. The members have no password, so nobody can be them."""
    rng = random.Random()
    members = [Member.objects.create_user(name) for name in sample_names()]
    # They stand for regulars. Matches among new accounts would leave the boards empty.
    Reputation.objects.bulk_create(
        Reputation(member=member, matches=MATCHES, established=True) for member in members
    )
    for number in range(MATCHES):
        # The last two come so seldom that they stay provisional.
        regulars = members if number < len(MODES) * 2 else members[:-2]
        stake = STAKES[1]
        able = list(
            Member.objects.filter(pk__in=[m.pk for m in regulars], wallet__balance__gte=stake)
        )
        mode, game = list(MODES.items())[number % len(MODES)]
        players = rng.sample(able, min(len(able), game.seats - rng.choice([0, 0, 1])))
        match = _play(Table(mode=mode, kind=Kind.PUBLIC, stake=stake, length=LENGTHS[0]), players)
        if number == MATCHES - 1:
            _quarrel(match.table_id, *players[:2])
        for member in players:
            seating.stand_up(match.table_id, member)
        yield match


def _quarrel(table_id: int, slow: Member, impatient: Member) -> None:
    """So that the staff's pages have something to show."""
    chat.send_phrase(table_id, slow, "congratulations")
    chat.say(table_id, impatient, "Örnek mesaj: bu maç biraz uzun sürmedi mi?")
    chat.say(table_id, slow, "Örnek mesaj: çay koymaya gitmiştim.")
    reports.report_player(impatient, table_id, slow.username, Ground.STALLING)


def _play(draft: Table, members: Sequence[Member]) -> Match:
    table = lobby.open_table(members[0], draft)
    for member in members[1:]:
        table = lobby.join(table.pk, member)
    if table.status == Status.WAITING:
        seating.start(table.pk, members[0], table.version)
    while (match := table.matches.get()).finished_at is None:
        now = timezone.now()
        play.commit(match, play_on(match.state, _as_medium, to_millis(now)), now)
    return match


def _as_medium(state: LiveMatch, seat: int) -> Move:
    return bots.choose(state.deal_view(seat), bots.Level.MEDIUM, seed=0)
