"""The end of a match: prizes, ratings and each player's result, or else every stake returned."""

from django.db import transaction
from django.utils import timezone

from game import signals
from game.engine import standings
from game.engine.live.recording import result_of
from game.engine.seats import BySeat
from game.engine.standings import Standings
from game.matches.models import Match, Player
from game.refusals import RefusedError, TableReason
from game.tables.actions import lifecycle
from game.tables.models import Table
from ledger.actions import escrow, results
from ledger.actions.results import Finisher, Team

_RESULT = ("place", "points", "forfeited", "gold", "contracts", "contracts_made", "quit_at")


@transaction.atomic
def settle(match: Match, table: Table) -> None:
    """For the transaction that makes the last move. To settle again changes nothing."""
    played, stake = match.state.match, match.state.terms.stake
    assert played is not None
    _store_result(match)
    final = match.result.standings
    players = match.players_by_seat()
    present = [player for player in players if player]
    for player in present:
        seat = player.seat
        player.place, player.points = final.places[seat], final.totals[seat]
        player.forfeited = seat in final.forfeits
        player.gold = final.prizes[seat] - stake
        player.contracts, player.contracts_made = standings.contracts(played, seat)
        if seat in played.surrendered_for_gold:  # Their wait starts when they are free to play.
            player.quit_at = player.quit_at or match.finished_at
        player.save(update_fields=_RESULT)

    if stake:
        prizes = {p.member_id: final.prizes[p.seat] for p in present if p.member_id}
        escrow.pay_out(match.code, prizes)
    if table.rated:
        results.record(match.code, table.mode, _teams(table, players, final))
    signals.match_ended.send(Match, match=match, table=table)


def _store_result(match: Match) -> None:
    """The result holds all that the log did, and so takes its place."""
    if not match.result_json:
        log = match.moves.order_by("pk").values_list("deal_index", "seat", "text", "source")
        match.set_result(result_of(match.state, list(log)))
        match.save(update_fields=["result_json"])
        match.moves.all().delete()


def _teams(table: Table, players: BySeat[Player | None], final: Standings) -> list[Team]:
    def finisher(seat: int) -> Finisher:
        if (player := players[seat]) is None:
            return Finisher(None, is_bot=True, gold=final.prizes[seat] - table.stake)
        return Finisher(
            player.member_id, won=player.won, gold=player.gold or 0, forfeited=player.forfeited
        )

    return [Team(final.places[side[0]], list(map(finisher, side))) for side in table.game.sides]


@transaction.atomic
def cancel(match_id: int) -> None:
    """Ends a match that is under way, without a result, and closes its table."""
    match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
    if match.finished_at or match.cancelled_at:
        raise RefusedError(TableReason.MATCH_OVER)
    match.cancelled_at = timezone.now()
    match.due_at = match.alarm_at = None
    match.version += 1  # A move that is being made now loses its compare-and-swap.
    match.save()
    with lifecycle.changing(match.table_id) as table:
        lifecycle.close(table)
        if table.stake:
            escrow.refund(match.code)
