"""What one seat, or a spectator, may know of a live match."""

from msgspec import Struct
from msgspec.structs import replace

from game.engine import shuffle
from game.engine.live.clock import Millis
from game.engine.live.players import Control
from game.engine.live.state import LiveMatch
from game.engine.match import Match, SheetRow, Terms
from game.engine.moves import Surrender
from game.engine.refusals import IllegalMoveError
from game.engine.seats import SEATS, BySeat, Seat
from game.engine.standings import Standings, standings
from game.engine.views import DealView, deal_view, with_own_hand


class ClockView(Struct, frozen=True):
    """Durations from now, so that a device's own clock may be wrong."""

    ends_in: Millis
    turn: Millis
    extra: Millis


class PlayerView(Struct, frozen=True):
    control: Control
    away: bool
    connected: bool
    takeover_in: Millis | None
    clock: ClockView | None


class ShuffleView(Struct, frozen=True):
    commitments: tuple[str, ...]
    bots: tuple[Seat, ...]
    wants_salt: bool
    salts: BySeat[str] | None  # once they are all in
    secrets: tuple[str, ...]  # of the deals that have ended


class SurrenderCost(Struct, frozen=True):
    points: BySeat[int]
    forfeits: bool


class MatchView(Struct, frozen=True):
    seat: Seat | None
    step: str
    phase: str  # a deal's phase; "waiting" for the salts; "finished" at the end
    terms: Terms
    players: BySeat[PlayerView]
    shuffle: ShuffleView
    next_deal_in: Millis | None
    deal_index: int = 0
    deal: DealView | None = None
    sheet: tuple[SheetRow, ...] = ()
    totals: BySeat[int] = (0,) * len(SEATS)
    standings: Standings | None = None
    surrender: SurrenderCost | None = None  # None while this seat may not


def match_view(state: LiveMatch, seat: Seat | None, now: Millis) -> MatchView:
    public = _public_view(state, now)
    return public if seat is None else from_seat(public, state, seat)


def from_seat(public: MatchView, state: LiveMatch, seat: Seat) -> MatchView:
    """A spectator's view, which all seats share, and what this one alone may see."""
    view = replace(public, seat=seat)
    if state.match is None or public.deal is None:
        return replace(view, shuffle=replace(public.shuffle, wants_salt=state.salts[seat] is None))
    surrender = None if state.players[seat].is_bot else _surrender_cost(state.match, seat)
    return replace(
        view, deal=with_own_hand(public.deal, state.match.deal, seat), surrender=surrender
    )


def _public_view(state: LiveMatch, now: Millis) -> MatchView:
    players = tuple(_player_view(state, other, now) for other in SEATS)
    shuffled = _shuffle_view(state)
    next_deal_in = _until(state.next_deal_at, now)
    match = state.match
    if match is None:
        return MatchView(None, state.step, "waiting", state.terms, players, shuffled, next_deal_in)
    return MatchView(
        seat=None,
        step=state.step,
        phase="finished" if match.finished else match.deal.phase,
        terms=state.terms,
        players=players,
        shuffle=shuffled,
        next_deal_in=next_deal_in,
        deal_index=match.deal_index,
        deal=deal_view(match.deal, None),
        sheet=match.sheet,
        totals=match.totals,
        standings=standings(match) if match.finished else None,
    )


def _player_view(state: LiveMatch, seat: Seat, now: Millis) -> PlayerView:
    player, timing = state.players[seat], state.timing
    clock = None
    if not player.is_bot and seat in state.to_move:
        turn, extra = (timing.away_turn, 0) if player.away else (timing.turn, timing.extra)
        clock = ClockView(max(0, state.turn_ends_at(seat) - now), turn, extra)
    takeover_in = None if state.finished else _until(state.takeover_at(seat), now)
    return PlayerView(player.control, player.away, player.connected, takeover_in, clock)


def _shuffle_view(state: LiveMatch) -> ShuffleView:
    return ShuffleView(
        commitments=tuple(map(shuffle.commitment, state.secrets)),
        bots=state.seats_with(Control.BOT),
        wants_salt=False,
        salts=state.used_salts if state.match else None,
        secrets=state.secrets[: len(state.match.sheet)] if state.match else (),
    )


def _surrender_cost(match: Match, seat: Seat) -> SurrenderCost | None:
    if not match.terms.game.allows_surrender:
        return None
    try:
        surrendered = match.apply(seat, Surrender())
    except IllegalMoveError:
        return None
    return SurrenderCost(surrendered.sheet[-1].points, seat in surrendered.surrendered_for_gold)


def _until(time: Millis | None, now: Millis) -> Millis | None:
    return None if time is None else max(0, time - now)
