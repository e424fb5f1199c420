"""What one seat, or a spectator, may know of a live match."""

from msgspec import Struct
from msgspec.structs import replace

from game.engine import claims, shuffle, views
from game.engine.games.base import minuses
from game.engine.live.clock import Millis, Pace
from game.engine.live.players import Control
from game.engine.live.recording import Result
from game.engine.live.state import LiveMatch
from game.engine.match import MatchState, SheetRow, Terms
from game.engine.refusals import Reason
from game.engine.scoring import Minus
from game.engine.seats import BySeat, Seat, Side
from game.engine.standings import Standings, forfeits, standings
from game.engine.views import DealView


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
    timeouts: int
    deserted: bool  # counted as having left, for not coming back


class ShuffleView(Struct, frozen=True):
    commitments: tuple[str, ...]
    bots: tuple[Seat, ...]
    wants_salt: bool
    salts: BySeat[str] | None  # once they are all in
    secrets: tuple[str, ...]  # of the deals that have ended
    withheld: bool  # No secret is shown here, since others have yet to play these cards.


class SurrenderCost(Struct, frozen=True):
    points: BySeat[int]
    forfeits: bool
    forfeiting: Side  # the seats that would
    minuses: BySeat[Minus | None]


class PracticeView(Struct, frozen=True):
    clock: bool
    can_undo: bool
    takebacks: int


class MatchView(Struct, frozen=True, kw_only=True):
    seat: Seat | None = None
    step: str
    phase: str  # a deal's phase; "waiting" for the salts; "finished" at the end
    terms: Terms
    seats: int
    sides: tuple[Side, ...]
    hand_size: int
    pair_points_shared: bool
    players: BySeat[PlayerView]
    shuffle: ShuffleView
    paused: bool
    unwatched: bool  # No member is connected, so it waits.
    pace: Pace
    next_deal_in: Millis | None
    practice: PracticeView | None = None
    deal_index: int = 0
    deal: DealView | None = None
    sheet: tuple[SheetRow, ...] = ()
    minuses: tuple[BySeat[Minus | None], ...] = ()  # for each row of the sheet
    running_totals: tuple[BySeat[int], ...] = ()
    totals: BySeat[int]
    forfeits: tuple[Seat, ...] = ()
    standings: Standings | None = None
    surrender: SurrenderCost | None = None  # None while this seat may not
    phrases_only: bool = False  # for one who sees two hands and plays neither


def match_view(state: LiveMatch, seat: Seat | None, now: Millis) -> MatchView:
    public = _public_view(state, now)
    return public if seat is None else from_seat(public, state, seat)


def from_seat(public: MatchView, state: LiveMatch, seat: Seat) -> MatchView:
    """A spectator's view, which all seats share, and what this one alone may see."""
    view = replace(public, seat=seat)
    if state.match is None or public.deal is None:
        return replace(view, shuffle=replace(public.shuffle, wants_salt=state.salts[seat] is None))
    deal, is_bot = views.from_seat(public.deal, state.match.deal, seat), state.players[seat].is_bot
    if state.claim:
        deal = replace(deal, legal=(), forbidden=dict.fromkeys(deal.hand, Reason.WRONG_PHASE))
    elif not is_bot and claims.winning_order(deal):
        deal = replace(deal, can_claim=True)
    surrender = None if is_bot or state.untimed else _surrender_cost(state.match, seat)
    return replace(view, deal=deal, surrender=surrender, phrases_only=seat == deal.open_hand)


def final_view(state: LiveMatch, result: Result) -> MatchView:
    """A spectator's view of a finished match, with the figures of its own day."""
    final = result.standings
    return replace(
        _public_view(state, now=0),
        sheet=result.sheet,
        minuses=tuple(row.minuses(state.terms.game) for row in result.sheet),
        running_totals=result.running_totals,
        totals=final.totals,
        forfeits=final.forfeits,
        standings=final,
    )


def _public_view(state: LiveMatch, now: Millis) -> MatchView:
    game, match = state.terms.game, state.match
    on_the_clock = state.to_choose if state.has_clock and not state.stopped else ()
    waiting = MatchView(
        step=state.step,
        phase="waiting",
        terms=state.terms,
        seats=game.seats,
        sides=game.sides,
        hand_size=game.hand_size,
        pair_points_shared=game.pair_points_shared,
        players=tuple(_player_view(state, s, s in on_the_clock, now) for s in game.every_seat),
        shuffle=_shuffle_view(state),
        paused=state.paused_until is not None,
        unwatched=state.unwatched,
        pace=state.pace,
        next_deal_in=None if state.stopped else _until(state.next_deal_at, now),
        practice=_practice_view(state),
        totals=(0,) * game.seats,
    )
    if match is None:
        return waiting
    deal, running_totals = state.deal_view(None), match.running_totals
    return replace(
        waiting,
        phase="finished" if match.finished else match.deal.phase,
        deal_index=match.deal_index,
        deal=replace(deal, claimed_by=state.claim.seat, chooser=None) if state.claim else deal,
        sheet=match.sheet,
        minuses=tuple(row.minuses(game) for row in match.sheet),
        running_totals=running_totals,
        totals=running_totals[-1] if running_totals else waiting.totals,
        forfeits=forfeits(match),
        standings=standings(match) if match.finished else None,
    )


def _player_view(state: LiveMatch, seat: Seat, on_the_clock: bool, now: Millis) -> PlayerView:
    player, clock = state.players[seat], None
    if on_the_clock and not player.is_bot:
        clock = ClockView(max(0, state.turn_ends_at(seat) - now), *state.time_for(seat))
    stopped = state.finished or state.stopped
    takeover_in = None if stopped else _until(state.takeover_at(seat), now)
    return PlayerView(
        control=player.control,
        away=player.away,
        connected=player.connected,
        takeover_in=takeover_in,
        clock=clock,
        timeouts=player.timeouts,
        deserted=player.counted_as_left,
    )


def _practice_view(state: LiveMatch) -> PracticeView | None:
    if state.practice is None:
        return None
    return PracticeView(state.has_clock, state.can_take_back, state.takebacks)


def _shuffle_view(state: LiveMatch) -> ShuffleView:
    ended = len(state.match.sheet) if state.match else 0
    return ShuffleView(
        commitments=tuple(map(shuffle.commitment, state.secrets)),
        bots=state.began_as_bots,
        wants_salt=False,
        salts=state.used_salts if state.match else None,
        secrets=() if state.secrets_withheld else state.secrets[:ended],
        withheld=state.secrets_withheld,
    )


def _surrender_cost(match: MatchState, seat: Seat) -> SurrenderCost | None:
    if not match.may_surrender(seat):
        return None
    game, points = match.terms.game, match.deal.points_if(surrendered_by=seat)
    forfeiting = game.side_of(seat) if match.terms.stake else ()
    reasons = minuses(game, match.deal.tally_if(surrendered_by=seat), points)
    return SurrenderCost(points, bool(forfeiting), forfeiting, reasons)


def _until(time: Millis | None, now: Millis) -> Millis | None:
    return None if time is None else max(0, time - now)
