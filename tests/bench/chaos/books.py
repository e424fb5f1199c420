"""The run's hands in the scratch site's database, through `Site.call`."""

import io
from collections import Counter
from contextlib import suppress
from typing import Any

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import Sum

from game.chat.models import ChatLine
from game.engine.live.events import Happening
from game.engine.live.transitions import Source
from game.engine.records.record import RecordError
from game.engine.records.referee import Verdict, judge
from game.matches.clocks.models import Uptime
from game.matches.models import Match, Move, Player
from game.tables.models import Table
from ledger import amounts, audit
from ledger.models import Account


def poison(code: str) -> None:
    """From now on, every move at this table raises an error."""
    match_id = Table.objects.get(code=code).match_id
    with connection.cursor() as cursor:
        cursor.execute(
            f"ALTER TABLE {Move._meta.db_table} "
            f"ADD CONSTRAINT poison CHECK (match_id <> {match_id}) NOT VALID"
        )


def tables_at_two_processes() -> int:
    served = Counter(table for pulse in Uptime.objects.all() for table in pulse.tables)
    return sum(processes > 1 for processes in served.values())


def read() -> dict[str, Any]:
    finished = Match.objects.filter(finished_at__isnull=False)
    log = _every_move()
    return {
        "log": [move[:-1] for move in log],
        "gold_drift": _gold_drift(),
        "audit_passed": _audit_passes(),
        "records": finished.count(),
        "records_rejected": sum(not _passes_the_referee(match) for match in finished),
        "turns_lost": sum(move[-1] == Source.CLOCK for move in log),
        "seats_lost": ChatLine.objects.filter(text=Happening.TAKEN_OVER).count(),
        "tables_cancelled": Match.objects.filter(cancelled_at__isnull=False).count(),
    }


def _every_move() -> list[tuple[str, int, int, str, str]]:
    """From the log while a match is under way, and afterwards from its result."""
    log = list(Move.objects.values_list("match__code", "deal_index", "seat", "text", "source"))
    for match in Match.objects.filter(finished_at__isnull=False):
        for index, deal in enumerate(match.result.record.deals):
            moves = zip(deal.moves, match.result.sources[index], strict=True)
            log += [(match.code, index, *move, source) for move, source in moves]
    return log


def _gold_drift() -> int:
    """How far each wallet is from its welcome gold and its results, and the books from zero."""
    drift = abs(Account.objects.aggregate(sum=Sum("balance"))["sum"])
    running = Match.objects.filter(finished_at=None, cancelled_at=None)
    for member_id, balance in Account.objects.exclude(member=None).values_list("member", "balance"):
        played = Player.objects.filter(member=member_id)
        won = played.aggregate(sum=Sum("gold", default=0))["sum"]
        staked = played.filter(match__in=running).aggregate(
            sum=Sum("match__table__stake", default=0)
        )["sum"]
        drift += abs(amounts.WELCOME + won - staked - balance)
    ended = audit.escrows().exclude(match_code__in=running.values("code"))  # type: ignore[misc]
    return int(drift + ended.aggregate(sum=Sum("balance", default=0))["sum"])


def _audit_passes() -> bool:
    with suppress(CommandError):
        call_command("audit", stdout=io.StringIO())
        return True
    return False


def _passes_the_referee(match: Match) -> bool:
    """The record comes from the move log, and must end where the stored state does."""
    assert match.state.match is not None
    with suppress(RecordError):
        verdict = judge(match.result.record)
        if isinstance(verdict, Verdict):
            return verdict.clean and verdict.totals == match.state.match.totals
    return False
